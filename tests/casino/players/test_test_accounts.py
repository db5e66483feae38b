"""A test account is one for good, moves no real money, and is shown apart in the books."""

import pytest
from django.db import IntegrityError, connection, transaction

from casino.audit.checks.runs import run_audit
from casino.books.months import figures
from casino.books.reports import overview
from casino.players import cashier as desk
from casino.players.models import Player
from casino.tables.rummy import matcher, separations
from games.core.books import AccountKind
from tests.support.people import Punter
from tests.support.trading import BANKER_WINS, PLAYER_WINS, adjust, correct, lose_match

MONEY = {"amount": 100, "currency": "INR"}
DETAILS = {"password": "seven green parrots", "reason": "For the release's checks"}


@pytest.fixture
def new_tester(manager, cashier, clock):
    def register(username):
        made = manager.post("players/test-accounts", username=username, **DETAILS)
        person = Punter(Player.objects.get(pk=made["id"]).user)
        adjust(person, 50_000, "To test with", by=cashier, approver=manager)
        return person

    return register


@pytest.fixture
def tess(new_tester):
    return new_tester("tess")


def found_by_the_audit():
    return " ".join(one["detail"] for one in run_audit().findings)


def test_only_a_managers_registration_makes_one(tess, asha, cashier):
    assert [one["username"] for one in cashier.all("players", is_test="true")] == ["tess"]
    assert (tess.get("me")["is_test"], asha.get("me")["is_test"]) == (True, False)
    assert cashier.refusal("players/test-accounts", username="tom", **DETAILS)[0] == 403
    for route in ("players", f"players/{asha.id}/profile"):
        assert cashier.refusal(route, external_id="x", is_test=True) == (400, "unknown_field")


def test_the_database_keeps_the_mark_and_the_audit_sees_past_it(tess, asha):
    for person, mark in ((tess, False), (asha, True)):
        with pytest.raises(IntegrityError, match="never edited"), transaction.atomic():
            Player.objects.filter(pk=person.id).update(is_test=mark)
    with connection.cursor() as cursor:
        cursor.execute(
            "SET CONSTRAINTS ALL IMMEDIATE; DROP TRIGGER test_for_good ON players_player"
        )
    Player.objects.filter(pk=asha.id).update(is_test=True)
    assert "They are a test account, against the log." in found_by_the_audit()


def test_no_money_goes_in_or_out(tess, cashier, upi):
    own = f"players/{tess.id}"
    tries = [
        *((cashier, f"{own}/{way}", {}) for way in ("deposits", "withdrawals")),
        *((cashier, f"{own}/{way}", upi.under(way)) for way in ("deposits", "withdrawals")),
        *((cashier, f"{own}/transfers", {"direction": d, "reference": d}) for d in ("in", "out")),
        (cashier, f"{own}/withdrawal-requests", {}),
        (tess, "me/withdrawal-requests", {}),
    ]
    for person, route, more in tries:
        assert person.refusal(route, **MONEY, **more) == (409, "test_account"), route
    assert tess.post("me/play-money")["balance"]


def test_it_never_sits_with_a_player(tess, new_tester, asha, rummy, tier):
    rummy.do(asha, "join")
    assert rummy.refusal(tess, "join") == (409, "match_unavailable")
    for host, guest in ((asha, tess), (tess, asha)):
        code = host.post("rummy/invitations", tier_id=tier.id)["code"]
        assert guest.refusal("rummy/queue", code=code) == (409, "match_unavailable")
    tickets = tier.queue(tess, asha, new_tester("tom"))
    matcher.run_once()
    assert [one.status for one in tickets] == ["matched", "waiting", "matched"]


def test_the_audit_finds_what_a_missing_control_lets_through(
    tess, asha, rummy, cashier, monkeypatch
):
    monkeypatch.setattr(desk, "OPEN_TO_TESTS", tuple(AccountKind))
    monkeypatch.setattr(separations, "among", lambda players: set())
    cashier.post(f"players/{tess.id}/withdrawals", **MONEY)
    rummy.seat(tess, asha)
    found = found_by_the_audit()
    assert "paid in or out of a test account" in found
    assert "A test account sat with a player" in found


def test_the_books_show_it_apart(
    tess, new_tester, asha, baccarat, new_rummy, auditor, clock, settings, monkeypatch
):
    monkeypatch.setattr(overview, "ENTRIES_PER_MARK", 1)
    settings.CASINO_LARGE_WIN, start = {"INR": 1}, clock.time
    baccarat.wager(asha, player=1000)
    baccarat.wager(tess, player=2000, banker=4000)
    correct(baccarat, baccarat.deal(PLAYER_WINS), BANKER_WINS)
    lose_match(new_rummy(deals=1), tess, new_tester("tom"))
    baccarat.wager(asha, tie=100)
    baccarat.wager(tess, tie=700)
    clock.advance(microseconds=5)
    midway = clock.time
    clock.advance(microseconds=5)

    def total(slug, names, **filters):
        page = auditor.get(f"reports/{slug}", **filters)
        for row in page["results"] + page["totals"]:
            for name, link in row["links"].items():
                assert sum(entry["amount"] for entry in auditor.all(link)) == row[name], link
        return [page["totals"][0][name] for name in names.split()]

    revenue = "turnover gross_revenue commission rake test_turnover test_gross_revenue"
    assert total("games", revenue) == [1000, 1000, 0, 0, 8000, -1600]
    owed = "wallets in_play liability test_liability"
    assert total("liability", owed) == [98_900, 100, 99_000, 101_600]
    assert {row["player"] for row in auditor.all("reports/large-wins")} == {"asha"}
    assert [row["player"] for row in auditor.all("reports/dormant-balances")] == ["asha"]
    assert auditor.all("reports/pair-deals", player="tess", rival="tom") == []
    lines = auditor.all("reports/general-journal")
    assert sum(one["amount"] for one in lines) == 0
    assert sum(one["amount"] for one in lines if one["account_kind"] == "house") == 1000
    assert "adjustments" not in {one["account_kind"] for one in lines}
    for _ in ("without marks", "with them"):
        today = overview.takings_by_day(start.date())["INR"][-1]
        assert (today.turnover, today.gross_revenue, today.commission) == (1000, 1000, 0)
    [now] = overview.player_liability()
    assert (now.wallets, now.in_play, now.total, now.test) == (98_900, 100, 99_000, 101_600)

    month = figures.compute(start, midway)
    assert [(one.game, one.gross_revenue) for one in month.revenue] == [("baccarat", 1000)]
    assert [one.gross_revenue for one in month.test_revenue] == [-1800, 200]
    assert [one.closing for one in month.liability + month.test_liability] == [99_000, 101_600]

    baccarat.deal(BANKER_WINS)
    clock.advance(microseconds=5)
    assert figures.compute(start, midway) == month
    assert total("liability", "in_play", until=midway.isoformat()) == [100]
    later = figures.compute(midway, clock.time)
    for one in later.liability + later.test_liability:
        assert one.opening + sum(one.moves.values()) == one.closing != one.opening
    assert run_audit().sound
