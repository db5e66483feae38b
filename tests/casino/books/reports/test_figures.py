"""The reports' figures, against amounts worked out from tests/support/trading.py."""

from datetime import date

import pytest

from casino.books.reports import overview
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.models import TurnoverMark
from tests.support.trading import BANKER_WINS, BOTH, FIRST, PLAYER_WINS, SECOND, correct, taken_by

REVENUE = "turnover payouts commission rake voids gross_revenue"


def cells(rows, names):
    return [tuple(row[name] for name in names.split()) for row in rows]


def test_revenue_is_reported_per_table_and_a_correction_belongs_to_its_own_day(trading, auditor):
    first = auditor.get("reports/tables", **FIRST)
    assert cells(first["results"], f"table {REVENUE}") == [
        ("Salon", 3600, 2500, 50, 0, 700, 1150),
        ("Rummy", 2000, 1800, 0, 200, 0, 200),
        ("Tokyo", 1000, 2000, 0, 0, 0, -1000),
    ]
    assert cells(first["totals"], f"currency {REVENUE}") == [
        ("INR", 5600, 4300, 50, 200, 700, 1350),
        ("JPY", 1000, 2000, 0, 0, 0, -1000),
    ]
    assert cells(auditor.all("reports/games", **SECOND), f"game {REVENUE}") == [
        ("baccarat", 0, 2000, -50, 0, 0, -2050),
        ("rummy", 0, 0, 0, 0, 2000, 0),
    ]


def test_a_past_day_reads_the_same_after_a_correction(baccarat, asha, auditor, clock, settings):
    settings.CASINO_LARGE_WIN = {"INR": 1000}
    baccarat.wager(asha, banker=1000)
    deal_id = baccarat.deal(BANKER_WINS)
    day = str(clock.time.date())
    clock.advance(days=1)

    def everything():
        slugs = REPORTS.keys() - {"pair-deals", "dealers"}  # which counts the deals corrected since
        slugs -= {"deals", "wagers"}  # records as they stand, and not sums of the ledger
        asked = {"last_day": day, "player": "asha"}
        return {one: auditor.get(f"reports/{one}", **taken_by(one, **asked)) for one in slugs}

    before = everything()
    correct(baccarat, deal_id, PLAYER_WINS)
    assert everything() == before
    assert cells(before["large-wins"]["results"], "player amount") == [("asha", 1000)]
    assert cells(auditor.all("reports/large-wins"), "transaction_kind amount") == [
        ("correction", -1000)
    ]


def test_each_pay_table_has_its_own_theoretical_return(baccarat, asha, auditor, manager, dealer):
    for change in ({}, {"max_stake": 50_000}, {"tie_pays": 9}):
        if change:
            baccarat.do(manager, "rules", **change)
            baccarat.do(dealer, "new-shoe")
        baccarat.wager(asha, tie=10_000, banker=10_000)
        baccarat.deal(BANKER_WINS)
    rows = sorted(auditor.all("reports/tables"), key=lambda row: row["pay_table"])
    # The well-known edges over eight decks: Banker 1.058%, tie 14.360% at 8:1 and 4.844% at 9:1.
    assert cells(rows, "pay_table turnover theoretical_revenue") == [
        ("8-deck, standard, commission 5%, tie 8:1, pair 11:1", 40_000, 3084),
        ("8-deck, standard, commission 5%, tie 9:1, pair 11:1", 20_000, 590),
    ]
    assert rows[1]["actual_return"] == pytest.approx(0.975)
    assert rows[1]["theoretical_return"] == pytest.approx(0.9705)
    assert [entry["amount"] for entry in auditor.all(rows[1]["links"]["turnover"])] == [10_000] * 2


def test_every_figure_is_the_sum_of_the_entries_that_it_links_to(trading, auditor):
    asked = [(slug, BOTH) for slug in ("tables", "large-wins", "player-days", "interventions")]
    asked += [("games", SECOND), ("liability", {}), ("liability", {"until": "2025-03-11T12:04:00"})]
    asked += [
        ("trial-balance", {"last_day": FIRST["last_day"]}),
        ("trial-balance", {"deal": trading.misread}),
    ]
    for slug, filters in asked:
        page = auditor.get(f"reports/{slug}", **filters)
        assert page["results"], slug
        for row in page["results"] + page["totals"]:
            assert row["links"]
            for name, link in row["links"].items():
                entries = auditor.all(link)
                sign = -1 if name == "debit" else 1
                assert sign * sum(entry["amount"] for entry in entries) == row[name], link


def test_a_drill_down_from_today_leaves_out_what_came_after_the_report(
    baccarat, asha, auditor, clock
):
    baccarat.wager(asha, player=100)
    baccarat.deal(BANKER_WINS)
    [row] = auditor.all("reports/tables")
    clock.advance(microseconds=1)
    baccarat.wager(asha, player=200)
    baccarat.deal(BANKER_WINS)
    assert cells(auditor.all(row["links"]["turnover"]), "amount") == [(100,)]


def test_balances_are_as_of_any_moment(trading, auditor):
    early = auditor.get("ledger/trial-balance", until="2025-03-10T12:00:30Z", currency="inr")
    assert sorted(cells(early["results"], "account_kind owner debit credit")) == [
        ("clearing", None, 200_000, 0),
        ("commission", "Salon", 0, 50),
        ("house", "Salon", 0, 1100),
        ("wallet", "asha", 0, 100_850),
        ("wallet", "ravi", 0, 98_000),
    ]
    assert cells(early["totals"], "debit credit") == [(200_000, 200_000)]
    match = auditor.all("ledger/trial-balance", match=trading.match)
    assert sorted(cells(match, "owner balance")) == [("Rummy", 200), ("asha", 800), ("ravi", -1000)]

    owing = auditor.get("reports/liability", until="2025-03-11T12:04:00Z", currency="INR")
    assert cells(owing["totals"], "wallets in_play owed") == [(101_000, 0, -1300)]
    now = auditor.get("reports/liability", currency="INR")
    assert cells(now["totals"], "wallets in_play liability owed") == [(102_750, 400, 103_150, 0)]


def test_a_players_day_adds_up_from_opening_to_closing(trading, auditor):
    names = "opening deposits withdrawals staked payouts commission_paid adjustments closing"
    assert cells(auditor.all("reports/player-days", player="ASHA", **BOTH), names) == [
        (0, 100_000, -101_000, -2600, 4300, -50, 0, 650),
        (650, 3200, 0, 0, -2000, 50, 0, 1900),
    ]
    statement = auditor.get("reports/statement", player="asha", **SECOND)
    assert cells([statement["balances"]], "opening closing") == [(650, 1900)]
    assert statement["totals"][0]["amount"] == 1250
    assert statement["results"][-1]["balance"] == 1900
    quiet = auditor.get("reports/statement", player="kenji", **SECOND)
    assert (quiet["note"], quiet["balances"]["opening"]) == ("No activity", 6000)


def test_adjustments_corrections_and_voids_name_their_approvers(trading, auditor):
    names = "kind reason requested_by approved_by to_players unpaid"
    assert cells(auditor.all("reports/interventions", **BOTH), names) == [
        ("void", "Power cut", None, "manager", 2000, 0),
        ("adjustment", "Goodwill", "cashier", "supervisor", 250, 0),
        ("correction", "Misread", "dealer", "manager", 2050, 1300),
        ("void", "=1+1", None, "manager", 700, 0),
    ]


def test_a_void_shows_even_if_it_moved_no_money_or_nobody_ordered_it(
    baccarat, rummy, asha, ravi, auditor, manager, clock
):
    baccarat.betting_deal()
    baccarat.do(manager, "void", reason="Card on the floor")
    start = clock.time.date()
    rummy.seat(ravi)
    rummy.do(ravi, "leave")
    rummy.seat(asha)
    rummy.expire()
    rows = auditor.all("reports/interventions", first_day=start)
    assert cells(rows, "reason approved_by to_players") == [
        ("waited too long", None, 1000),
        ("Card on the floor", "manager", 0),
    ]


def test_pages_of_any_size_hold_each_row_once(trading, auditor):
    for slug in REPORTS.keys() - {"chip-dumping", "pair-deals"}:
        filters = taken_by(slug, **BOTH) | ({"player": "ravi"} if slug == "statement" else {})
        whole = auditor.get(f"reports/{slug}", limit=1000, **filters)["results"]
        limit = len(whole) // 4 + 1
        assert auditor.all(f"reports/{slug}", limit=limit, **filters) == whole


def test_the_home_page_agrees_with_the_reports_with_marks_or_without(trading, monkeypatch):
    first, second = date(2025, 3, 10), date(2025, 3, 11)
    unmarked = overview.takings_by_day(second)
    assert len(unmarked["INR"]) == 30
    assert unmarked["INR"][-2:] == [
        overview.Takings(first, "INR", 5600, 1350, 50, 200),
        overview.Takings(second, "INR", 0, -2050, -50, 0),
    ]
    monkeypatch.setattr(overview, "ENTRIES_PER_MARK", 1)
    assert overview.takings_by_day(second) == unmarked
    assert TurnoverMark.objects.exists()
    assert overview.takings_by_day(second) == unmarked
    trading.salon.deal(BANKER_WINS)
    assert overview.takings_by_day(second, count=1) == {
        "INR": [overview.Takings(second, "INR", 400, -1650, -50, 0)]
    }
    assert overview.player_liability()[0] == overview.Liability("INR", 102_750, 0, 0, 102_750)
    assert [(win.player, win.amount) for win in overview.large_wins(first)] == [("kenji", 1000)]
