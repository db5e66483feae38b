"""Records a release's stored formats: pytest -m "" tests/formats/record.py

It plays every kind of event through the product, then writes a dump and a bundle into a folder
named for the version, and the version's names into names/. Neither is ever written again.
"""

import gzip
import json
import subprocess
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import pytest
from django.core.management import call_command

from casino.audit.checks.runs import run_audit
from casino.audit.seals import store
from casino.demo.bots import strategy
from casino.runtime.postgres import program_path
from casino.tables import execution, heartbeats
from casino.tables.models import Event, Heartbeat
from casino.tables.registry import all_games
from games.baccarat.commands import CorrectDeal
from games.core import codec
from tests.formats import survey
from tests.support.people import PASSWORD

FOLDER = Path(__file__).with_name(version("casino-back-office"))


@pytest.fixture
def real_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]


def play_dealt_baccarat(table, asha, manager, dealer):
    [wager] = table.wager(asha, tie=100)["state"]["wagers"]
    table.do(asha, "cancel-wager", wager_id=wager["id"])
    table.wager(asha, banker=1000, player_pair=100)
    deal_id = table.deal("2S 9H 3D KC")
    cards = ("9H", "2S", "KC", "3D")
    correction = CorrectDeal(cards=cards, deal_id=deal_id, reason="Misread", requested_by=dealer.id)
    execution.execute(table.id, correction, actor=manager.actor)
    table.wager(asha, player=200)
    table.do(manager, "void", reason="A card fell")
    table.do(manager, "rules", tie_pays=7)
    table.do(dealer, "new-shoe")
    for action in ("pause", "resume", "close"):
        table.do(manager, action)


def play_rummy(new_rummy, asha, ravi, meera, manager, clock):
    tied = new_rummy(name="Tied")
    tied.seat(asha, ravi)
    for loser in (asha, ravi):
        tied.lose_deal(loser)
        tied.expire()
    while not Event.objects.filter(type="deck_reshuffled").exists():
        tied.pass_turn()
    while tied.seen_by()["deal_id"]:
        person = tied.on_turn
        card, valid = strategy.choose_discard(
            tied.draw(person), tied.seen_by()["state"]["wild_rank"]
        )
        tied.do(person, "declare" if valid else "discard", card=card)

    voided = new_rummy(name="Voided", seats=3)
    voided.seat(asha, ravi, meera)
    voided.do(voided.on_turn, "drop")
    voided.expire()
    heartbeats.beat(heartbeats.Process.WEB)
    voided.expire()
    Heartbeat.objects.all().delete()
    voided.do(manager, "void", reason="A complaint")


@pytest.mark.django_db(transaction=True)
def test_record(
    real_hashing,
    new_baccarat,
    new_rummy,
    new_player,
    manager,
    dealer,
    cashier,
    auditor,
    clock,
    settings,
):
    clock.time = datetime(2026, 12, 1, 12, tzinfo=UTC)
    asha, ravi, meera = (new_player(name) for name in ("asha", "ravi", "meera"))
    cashier.post(f"players/{meera.id}/withdrawals", amount=500, currency="INR")
    play_dealt_baccarat(new_baccarat(name="Dealt"), asha, manager, dealer)
    automatic = new_baccarat(name="Automatic", dealing="automatic")
    automatic.do(asha, "seed", client_seed="naïve ♠")
    automatic.wager(ravi, banker=500)
    automatic.expire()
    automatic.expire()
    automatic.do(manager, "pause")
    play_rummy(new_rummy, asha, ravi, meera, manager, clock)
    automatic.do(manager, "resume")
    unfinished = new_rummy(name="Unfinished", deals=1)
    match_id = unfinished.seat(asha, ravi)
    unfinished.pass_turn()
    deal_id = automatic.wager(meera, player=700)["deal_id"]

    every_type = {e.type_name() for game in all_games().values() for e in codec.event_types(game)}
    assert set(Event.objects.values_list("type", flat=True)) == every_type
    store.seal_waiting_rows()
    assert run_audit().sound

    FOLDER.mkdir()
    call_command("export", "--from=2026-12-01", "--to=2026-12-01", FOLDER / "bundle.jsonl.gz")
    dump = [program_path("pg_dump"), "--no-owner", "--no-privileges", settings.CASINO_DATABASE_URL]
    (FOLDER / "dump.sql.gz").write_bytes(gzip.compress(subprocess.check_output(dump), mtime=0))
    facts = {
        "keys": {
            "SECRET_KEY": settings.SECRET_KEY,
            "CASINO_SHUFFLE_KEY": settings.CASINO_SHUFFLE_KEY.hex(),
            "CASINO_SEAL_KEY": settings.CASINO_SEAL_KEY.hex(),
        },
        "public_key": store.public_key(),
        "password": PASSWORD,
        "balances": {one.user.username: one.balance for one in (asha, ravi, meera)},
        "baccarat_deal": deal_id,
        "rummy_table": unfinished.id,
        "rummy_match": match_id,
    }
    (FOLDER / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


def test_record_names():
    with (FOLDER.with_name("names") / f"{FOLDER.name}.json").open("x") as file:
        print(json.dumps(survey.everything(survey.modules()), indent=0), file=file)
