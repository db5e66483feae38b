"""Age, verification and second approvers, judged by the settings that the staff log then had."""

from datetime import UTC, date, datetime

import pytest

from casino.payments import second_person
from casino.players.models import Player
from casino.players.privacy import erasure
from casino.players.protection import house_rules, suspension
from casino.players.registration import change_details
from casino.staff import log
from casino.staff.models import StaffLog
from casino.tables.rummy import matcher
from tests.support.protections import deposit, told

VERIFY_ALL = "UPDATE players_player SET verification = 'verified'"
MONEY = {"amount": 100, "currency": "INR"}


@pytest.fixture
def rule(db, settings):
    def in_force(**values):
        for name, value in values.items():
            setattr(settings, f"CASINO_{name.upper()}", value)
        house_rules.enter_in_log()

    return in_force


@pytest.fixture
def change(cashier):
    def changed(person, **details):
        change_details(player=Player.objects.get(pk=person.id), by=cashier.user, **details)

    return changed


@pytest.fixture
def asha(asha, change):
    """The log says nothing of who a player is whom the ORM made, until they are changed."""
    change(asha, country="IN")
    return asha


def briefly():
    return [(one.partition(" at ")[0], one.rpartition("UTC, ")[2]) for one in told()]


def asked(person, amount):
    id = person.post("me/withdrawal-requests", amount=amount, currency="INR")["id"]
    return f"withdrawal-requests/{id}"


def test_the_rules_are_logged_only_when_they_change(rule, settings):
    rule()
    rule()
    rule(least_age=21, large_withdrawal=settings.CASINO_LARGE_WITHDRAWAL | {"JPY": 150_000})
    first, second = StaffLog.objects.filter(action="house_rules_set").order_by("at", "id")
    assert first.after == second.before
    assert second.after == {
        "least_age": 21,
        "time_zone": "UTC",
        "verified_to_play": False,
        "verified_to_withdraw": False,
        "large_withdrawal": "10000.00",
        "large_withdrawal_in": {"JPY": "150000"},
        "edition": 2,
        "barred_countries": [],
    }


def test_play_while_unverified_is_a_fault_from_the_row_that_forbids_it(
    asha, cashier, baccarat, new_rummy, tier, rule, change, meanwhile, clock
):
    baccarat.wager(asha, player=100)
    rule(verified_to_play=True)
    deposit(cashier, asha, 100)
    assert told() == []
    with meanwhile("players_player", VERIFY_ALL):
        baccarat.wager(asha, player=200)
        new_rummy(entry_fee=0).do(asha, "join")
        tier.queue(asha)
    change(asha, verification="verified")
    baccarat.wager(asha, player=300)
    assert briefly() == [
        (f"A {what} INR was taken", "while the player was unverified.")
        for what in ("stake of 2.00", "seat of 0.00", "ticket of 10.00")
    ]


def test_a_machine_may_keep_the_old_settings_for_minutes_only(
    asha, new_rummy, rule, settings, clock
):
    rule()
    rule(verified_to_play=True)
    settings.CASINO_VERIFIED_TO_PLAY = False
    for minutes, count in ((14, 0), (2, 1)):
        clock.advance(minutes=minutes)
        new_rummy(entry_fee=100).do(asha, "join")
        assert len(told()) == count
    rule()
    new_rummy(entry_fee=100).do(asha, "join")
    assert len(told()) == 1


def test_a_free_ticket_is_given_back_when_its_player_is_rejected(asha, ravi, manager, rule, change):
    rule(verified_to_play=True)
    free = manager.post("rummy/tiers", name="Free", currency="INR", rules={"entry_fee": 0})
    for player in (asha, ravi):
        change(player, verification="verified")
        ticket = player.post("rummy/queue", tier_id=free["id"])
    change(asha, verification="rejected")
    matcher.run_once()
    assert ravi.get(f"rummy/queue/{ticket['id']}")["status"] == "waiting"
    assert [one["status"] for one in asha.all("rummy/queue")] == ["cancelled"]
    assert told() == []


def test_age_is_judged_to_the_day_in_the_houses_zone_and_no_row_holds_the_birth(
    clock, new_player, cashier, manager, rule, change, meanwhile, settings
):
    clock.time = datetime(2027, 2, 28, 18, 29, tzinfo=UTC)
    rule(least_age=21, day_time_zone="Asia/Kolkata")
    asha = new_player(balance=100)
    change(asha, date_of_birth=date(2006, 3, 1))
    with meanwhile("players_player", "UPDATE players_player SET date_of_birth = NULL"):
        deposit(cashier, asha, 200)
    clock.advance(minutes=1)
    deposit(cashier, asha, 300)
    assert briefly() == [("A deposit of 2.00 INR was taken", "while the player was under age.")]
    assert not StaffLog.objects.extra(where=["after::text LIKE '%%2006-03%%'"]).exists()

    settings.CASINO_RETAIN_DAYS = 0
    cashier.post(f"players/{asha.id}/withdrawals", amount=600, currency="INR")
    for step in (suspension.close, erasure.erase):
        step(player=Player.objects.get(pk=asha.id), reason="Asked to", by=manager.user)
    assert told() == []


@pytest.mark.parametrize("bar", ["unverified", "suspended"])
def test_each_way_out_is_faulted_though_the_row_is_back(
    bar, asha, cashier, manager, rule, meanwhile
):
    cashier.post(f"players/{asha.id}/withdrawals", **MONEY)
    rule(verified_to_withdraw=bar == "unverified")
    if bar == "suspended":
        manager.post(f"players/{asha.id}/suspend", reason="Checks")
    with meanwhile("players_player", f"{VERIFY_ALL}, suspended = false"):
        cashier.post(f"players/{asha.id}/withdrawals", **MONEY)
        cashier.post(f"players/{asha.id}/transfers", reference="r", direction="out", **MONEY)
        cashier.post(f"{asked(asha, 100)}/approve")
    assert briefly() == [
        (what.format("1.00 INR"), f"while the player was {bar}.")
        for what in (
            "A withdrawal of {} was paid",
            "A transfer out of {} was made",
            "A request to withdraw {} was taken",
            "A withdrawal of {} was approved",
        )
    ]


def test_a_large_withdrawal_takes_two_and_any_takes_one(
    asha, cashier, manager, rule, settings, monkeypatch, as_owner, clock
):
    manager.post("providers", code="upi", name="UPI")
    earlier = asked(asha, 900)
    cashier.post(f"{earlier}/approve")
    rule(large_withdrawal=settings.CASINO_LARGE_WITHDRAWAL | {"INR": 500})
    clock.advance(days=1)
    cashier.post(f"{asked(asha, 500)}/approve")
    seconded = asked(asha, 501)
    for approver in (cashier, manager):
        approver.post(f"{seconded}/approve")
    for route in (earlier, seconded):
        cashier.post(f"{route}/sent", provider="upi", provider_reference=route[-12:])
        cashier.post(f"{route}/paid")
    assert told() == []

    monkeypatch.setattr(second_person, "needs_two", lambda request: False)
    cashier.post(f"{asked(asha, 502)}/approve")
    skipped = asked(asha, 503)
    as_owner("UPDATE payments_withdrawalrequest SET status = 'approved' WHERE amount = 503")
    cashier.post(f"{skipped}/sent", provider="upi", provider_reference="x")
    cashier.post(f"{skipped}/paid")
    assert briefly() == [
        ("A withdrawal of 5.02 INR was approved", "by one person, where the house rules took two."),
        ("A withdrawal of 5.03 INR was sent", "and nobody had approved it."),
    ]


@pytest.mark.parametrize(
    "forged", [{"time_zone": "Nowhere"}, {"large_withdrawal": "NaN"}, {"least_age": "18"}]
)
def test_forged_rules_are_a_fault_and_stop_no_audit(forged, rule):
    rule()
    after = StaffLog.objects.get(action="house_rules_set").after | forged
    log.record(actor_id=None, action="house_rules_set", subject_type="", subject_id="", after=after)
    assert told() == ["These house rules cannot be read."]
