"""An operator's file, held against our movements."""

import csv
import io
import json
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from casino import days
from casino.jobs.running import run_queued_jobs
from casino.players.seamless.models import Movement
from examples.wallet.server import statement
from tests.support.evidence import faults
from tests.support.wallets import assert_settled, send_outbox

BANKER_WINS, PLAYER_WINS = "2S 9H 3D KC", "9S 2H KC 3D"
HEADER = "transaction_uuid,type,currency,amount\n"


@pytest.fixture
def day(clock):
    """The clock stands at its noon."""
    tomorrow = days.today() + days.ONE_DAY
    move(clock, days.start_of(tomorrow) + timedelta(hours=12))
    return tomorrow


def move(clock, to):
    clock.advance(seconds=(to - clock.time).total_seconds())


@pytest.fixture
def reconcile(day, clock, tmp_path, cashier):
    def run(text, *flags, on=day, unit="major", is_over=True):
        if is_over and clock.time < days.end_of(on):
            move(clock, days.end_of(on) + timedelta(hours=1))
        (path := tmp_path / "day.csv").write_text(text)
        terms = ["--operator=hub", f"--day={on}", f"--unit={unit}", f"--by={cashier.user}"]
        with suppress(SystemExit):
            call_command(
                "reconcile_wallet", path, *terms, "--json", *flags, stdout=(out := io.StringIO())
            )
        result = json.loads(out.getvalue())
        found = {kind: ids for kind, ids in result["findings"].items() if ids}
        return result["errors"] or (result["matched"], found)

    return run


@pytest.fixture
def play(day, hub, sam, baccarat):
    def deal(cards=BANKER_WINS):
        """The ids of a bet of 10.00, and of its win."""
        baccarat.wager(sam, banker=1000)
        baccarat.deal(cards)
        send_outbox()
        return [str(one.id) for one in Movement.objects.order_by("id")][-2:]

    return deal


def test_the_example_wallets_statement_agrees_after_faults(
    play, hub, sam, baccarat, clock, reconcile
):
    play(), play(PLAYER_WINS)
    for fault in ("lose_answer", "lose_call", "RS_ERROR_NOT_ENOUGH_MONEY"):
        hub.misbehave("bet", fault)
        baccarat.refusal(sam, "wagers", **baccarat.slip(banker=1000))
    assert_settled(clock)
    taken = str(Movement.objects.filter(state="given_up").earliest("id").id)
    text = statement(hub.wallet)
    assert reconcile(text) == (6, {"given_up": [taken]})
    undone = str(Movement.objects.get(bet_id=taken).id)
    lines = [line for line in text.splitlines(True) if undone not in line]
    assert reconcile("".join(lines))[1]["only_ours"] == [undone]
    assert reconcile("".join([*lines, f"{undone},rollback,sam,INR,0,\n"]))[1]["different"] == [
        undone
    ]
    assert faults() == []


def test_each_kind_of_break_is_named(play, reconcile):
    (amount, currency), (kind, missing), (twice, good), stray = play(), play(), play(), uuid4()
    text = HEADER + (
        f"{amount},bet,INR,10.01\n{currency},win,USD,19.50\n{kind},win,INR,10\n"
        f"{twice},bet,INR,-10\n{twice},bet,INR,10\n{good.upper()},Win,INR,19.5\n{stray},bet,INR,1\n"
    )
    assert reconcile(text) == (
        2,
        {
            "different": [amount, currency, kind],
            "only_theirs": [twice, str(stray)],
            "only_ours": [missing],
        },
    )


def test_amounts_are_in_the_unit_that_is_given(play, reconcile):
    bet, win = play()
    for unit, factor in (("major", 1), ("minor", 100), ("hub88", 100_000)):
        text = f"{HEADER}{bet},bet,INR,{10 * factor}\n{win},win,INR,{Decimal('19.5') * factor}\n"
        assert reconcile(text, unit=unit) == (2, {})
    assert reconcile(text, unit="minor") == (0, {"different": [bet, win]})
    text = f"{HEADER}{bet},bet,INR,1000001\n{win},win,INR,1950000\n"
    assert reconcile(text, unit="hub88") == (1, {"different": [bet]})
    [error] = reconcile(f"{HEADER}{win},win,INR,19.50\n", unit="hub88")
    assert "not a whole number" in error["detail"] and "--unit" in error["detail"]


def test_what_waits_or_was_settled_outside_is_no_break(
    play, hub, cashier, manager, clock, reconcile
):
    hub.misbehave("win", "RS_ERROR_USER_DISABLED", times=99)
    (_, settled), (_, waiting) = play(), play()
    for _ in range(2):
        clock.advance(seconds=40)
        send_outbox()
    asked = cashier.post(f"movements/{settled}/settle", reason="Paid by bank")["id"]
    manager.post(f"approvals/{asked}/approve")
    text = statement(hub.wallet)
    assert reconcile(text) == (2, {"in_outbox": [waiting], "settled": [settled]})
    assert reconcile(f"{text}{settled},win,sam,INR,19.5,\n")[1]["different"] == [settled]


def test_one_near_midnight_is_a_break_only_if_both_days_lack_it(play, day, clock, reconcile):
    move(clock, days.end_of(day) - timedelta(seconds=1))
    bet, win = play()
    assert reconcile(HEADER) == (0, {"other_day": [bet, win]})
    after = day + days.ONE_DAY
    assert reconcile(f"{HEADER}{bet},bet,INR,10\n", on=after) == (1, {"only_ours": [win]})
    assert reconcile(f"{HEADER}{win},win,INR,19.5\n") == (1, {"other_day": [bet]})
    assert reconcile(f"{HEADER}{bet},bet,INR,10\n", on=after) == (1, {"other_day": [win]})


def test_a_win_that_waited_overnight_is_looked_for_on_both_days(play, hub, day, clock, reconcile):
    hub.misbehave("win", "lose_call")
    bet, win = play()
    assert reconcile(f"{HEADER}{bet},bet,INR,10\n") == (1, {"in_outbox": [win]})
    send_outbox()
    assert reconcile(HEADER, on=day + days.ONE_DAY) == (0, {"only_ours": [win]})


def test_a_file_covers_its_own_zones_day_its_hours_or_what_has_passed(play, clock, reconcile):
    bet, win = play()
    text = f"{HEADER}{bet},bet,INR,10\n{win},win,INR,19.5\n"
    clock.advance(hours=1)
    later = play()
    assert reconcile(text, is_over=False) == (2, {})
    assert reconcile(text) == (2, {"only_ours": later})
    assert reconcile(HEADER, "--to-hour=11") == reconcile(HEADER, "--from-hour=14") == (0, {})
    assert reconcile(HEADER, "--zone=+14:00") == (0, {})


def test_a_file_with_no_movement_never_passes_for_a_day_that_had_some(play, reconcile):
    ids = play()
    [error] = reconcile(HEADER, is_over=False)
    assert "has no movement" in error["detail"]
    assert reconcile(HEADER) == (0, {"only_ours": ids})


def test_an_upload_asks_once_what_the_operators_words_mean(play, day, clock, cashier, auditor):
    bet, win = play()
    move(clock, days.end_of(day) + timedelta(hours=1))
    cashier, file = type(cashier)(cashier.user), io.StringIO()
    rows = [[bet, "Einsatz", "INR", 1000, "OK"], [uuid4(), "Einsatz", "INR", 5, "TS_DECLINED"]]
    csv.writer(file).writerows([["Nummer", "type", "currency", "amount", "status"], *rows])

    def upload(**fields):
        sent = {"file": SimpleUploadedFile("day.csv", file.getvalue().encode()), "day": day}
        headers = {"Authorization": f"Bearer {cashier.token}"}
        return Client().post("/api/v1/reconciliations", sent | fields, headers=headers).json()

    def outcome(id):
        run_queued_jobs()
        return cashier.get(f"reconciliations/{id}")

    assert upload(operator="hub")["errors"][0]["attr"] == "unit"
    assert upload(operator="operator", unit="minor")["errors"][0]["code"] == "not_seamless"
    id = upload(operator="hub", unit="minor")["id"]
    assert outcome(id)["status"] == "faulty"
    cashier.post(f"reconciliations/{id}/choices", columns={"Nummer": "transaction_uuid"})
    assert outcome(id)["file"]["words"]["types"] == {"Einsatz": ""}
    cashier.post(f"reconciliations/{id}/choices", types={"Einsatz": "bet"})
    for done in outcome(id), outcome(upload(operator="hub", unit="minor")["id"]):
        assert (done["counts"]["matched"], done["breaks"], done["file"]) == (1, 1, None)
    assert [one["movement_id"] for one in cashier.all(f"reconciliations/{id}/findings")] == [win]
    (browser := Client()).force_login(auditor.user)
    assert win in browser.get(f"/admin/reconciliations/{id}/").content.decode()
