"""Records a release's stored formats: pytest -m "" tests/formats/record.py

To try it, name a scratch folder in RECORD_INTO.

It makes every kind of event, transaction and row through the product, then writes a dump, a bundle
and receipts into a folder named for the version, and the version's names into names/. Neither is
ever written again.
"""

import gzip
import json
import os
import subprocess
from datetime import UTC, date, datetime
from pathlib import Path
from unittest import mock

import pytest
from django.apps import apps
from django.core.management import call_command

from casino.audit.checks.runs import run_audit
from casino.demo.bots import strategy
from casino.evidence.seals import store
from casino.fairness import watch
from casino.players.seamless.models import Movement
from casino.runtime.processes.postgres import program_path
from casino.tables import execution, heartbeats
from casino.tables.models import Event, Heartbeat
from casino.tables.registry import all_games
from casino.tables.storage import keyframes
from games.baccarat.commands import CorrectDeal
from games.core import codec
from games.core.books import TransactionKind
from ledger.models import Transaction
from tests.formats import office, survey
from tests.support.operators import Site
from tests.support.people import PASSWORD, accepted
from tests.support.receipts import every_kind
from tests.support.wallets import send_outbox

FOLDER = Path(os.environ.get("RECORD_INTO", Path(__file__).parent), survey.VERSION)
LEFT_EMPTY = {
    "fairness_stray",  # it takes a rigged table
    "ledger_unsealedrow",  # a queue
    "operations_bucket",  # a running site's timings
    "players_floorstop",  # it would stop the play that goes on from the dump
    "runtime_withheldsecret",  # only while a restore is unconfirmed, which would stop that too
    "tables_heartbeat",  # a running site's pulse
}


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
    table.do(manager, "rename", name="Dealt by hand")
    for action in ("pause", "resume", "close"):
        table.do(manager, action)


def play_with_operators(new_baccarat, hub, acme, dev, manager, second_manager, clock):
    """Its outbox is left empty, so that a site on the dump calls no wallet."""
    limits = {"min_stake": 100, "max_stake": 10_000}
    table = new_baccarat(name="World", currencies={"USD": limits, "FUN": limits})
    table.do(manager, "operators", operators=["operator", hub.code, acme.code])
    manager.post(f"operators/{acme.code}/branding", name="Acme Live")
    sam, yui = hub.player(table, "sam", currency="USD"), acme.player("yui")
    for person, currency in ((sam, "USD"), (yui, "INR"), (dev, "FUN")):
        table.do(person, "wagers", currency=currency, **table.slip(banker=1000))
    table.deal("2S 9H 3D KC")
    table.do(sam, "wagers", currency="USD", **table.slip(tie=100))
    table.do(manager, "void", reason="A card fell")
    send_outbox()
    table.do(sam, "wagers", currency="USD", **table.slip(banker=200))
    table.deal("2S 9H 3D KC")
    table.do(manager, "close")
    office.settle_a_refused_win(hub, manager, second_manager, clock)
    assert set(Movement.objects.values_list("state", flat=True)) == {"done", "settled"}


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


def assert_nothing_is_left_out():
    every_type = {e.type_name() for game in all_games().values() for e in codec.event_types(game)}
    assert set(Event.objects.values_list("type", flat=True)) == every_type
    assert set(Transaction.objects.values_list("kind", flat=True)) == set(TransactionKind)
    ours = filter(survey.is_ours, apps.get_models())
    tables = (model._meta.concrete_model for model in ours)
    empty = {one._meta.db_table for one in tables if not one.objects.exists()} - LEFT_EMPTY
    assert not empty, ", ".join(sorted(empty))


@pytest.fixture
def last_hour_of_november(clock):
    clock.time = datetime(2026, 11, 30, 23, tzinfo=UTC)


@pytest.mark.django_db(transaction=True)
def test_record(
    real_hashing,
    last_hour_of_november,
    new_baccarat,
    new_rummy,
    new_player,
    new_seamless,
    tier,
    upi,
    debtor,
    manager,
    second_manager,
    dealer,
    cashier,
    auditor,
    clock,
    settings,
    tmp_path,
):
    first_key, dev, nila = store.public_key(), new_player("dev"), new_player("nila")
    office.win_a_dispute_after_a_write_off(
        upi, new_player(balance=0), cashier, manager, second_manager
    )
    office.take_payments(upi, cashier, manager, dev)
    office.write_off(debtor, manager, second_manager)
    office.repay_a_debt(debtor, cashier, manager)
    dev.post("me/play-money")
    manager.post("players/test-accounts", username="tess", password=PASSWORD, reason="Checks")
    office.import_players(cashier, manager)
    office.serve_an_operator(cashier, manager, settings)
    office.look_after_players(new_player, tier, cashier, manager, settings)
    office.lift_an_exclusion(new_player(), new_player(), cashier, manager)
    store.seal_waiting_rows()
    office.change_keys()
    office.restore(clock, manager, second_manager, dealer, cashier, auditor, dev, nila)
    sites = new_seamless("hub"), Site(manager, "acme")
    play_with_operators(new_baccarat, *sites, dev, manager, second_manager, clock)
    receipts = every_kind(new_baccarat, new_rummy, manager, dev, nila)
    clock.time = datetime(2026, 12, 1, 1, tzinfo=UTC)
    office.close_month(date(2026, 11, 1), manager, second_manager)
    office.leave_work_waiting(upi, dev, cashier, auditor)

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
    wager = {"route": f"{automatic.route}/wagers", "body": automatic.slip(player=700), "key": "1"}
    answer = accepted(meera.request("POST", **wager))

    office.enrol(second_manager)
    office.mark_turnover()
    office.raise_and_mail_alerts(manager)
    watch.catch_up()
    with mock.patch.object(keyframes, "EVERY_EVENTS", 25):
        while keyframes.catch_up():
            pass
    store.seal_waiting_rows()
    office.have_witnessed(tmp_path / "witness", settings)
    assert run_audit().sound
    assert_nothing_is_left_out()

    (FOLDER / "receipts").mkdir(parents=True)
    for kind, receipt in receipts.items():
        (FOLDER / "receipts" / f"{kind.replace(' ', '-')}.json").write_text(json.dumps(receipt))
    call_command("export", "--from=2026-11-30", "--to=2026-12-01", FOLDER / "bundle.jsonl.gz")
    dump = [program_path("pg_dump"), "--no-owner", "--no-privileges", settings.CASINO_DATABASE_URL]
    (FOLDER / "dump.sql.gz").write_bytes(gzip.compress(subprocess.check_output(dump), mtime=0))
    facts = {
        "keys": {
            "SECRET_KEY": settings.SECRET_KEY,
            "CASINO_SHUFFLE_KEY": settings.CASINO_SHUFFLE_KEY.hex(),
            "CASINO_SEAL_KEY": store.private_key().hex(),
        },
        "public_key": first_key,
        "password": PASSWORD,
        "balances": {one.user.username: one.balance for one in (asha, ravi, meera)},
        "baccarat_deal": answer["deal_id"],
        "rummy_table": unfinished.id,
        "rummy_match": match_id,
        "retries": [{"request": wager, "answer": answer}],
        "closed_months": ["2026-11"],
    }
    (FOLDER / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


def test_record_names():
    FOLDER.with_name("names").mkdir(parents=True, exist_ok=True)
    with (FOLDER.with_name("names") / f"{FOLDER.name}.json").open("x") as file:
        print(json.dumps(survey.everything(), indent=0), file=file)
