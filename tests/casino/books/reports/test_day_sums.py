"""Pages read finished days from stored sums. Those must never differ from the entries."""

from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from casino import days
from casino.audit.checks import runs
from casino.books.reports import day_sums, results
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.figures import FIGURES
from casino.books.reports.filters import Filters
from casino.books.reports.models import DaySum
from casino.tables.models import Table
from tests.support.trading import BANKER_WINS, BOTH, FIRST, taken_by

SUMMED = ("tables", "tiers", "games", "operators", "general-journal", "providers", "player-days")


@pytest.fixture
def summed(trading, clock):
    clock.advance(days=2)
    assert not day_sums.catch_up()
    assert DaySum.objects.count() >= 2 * len(day_sums.KEPT)


def page(slug, **filters):
    asked = REPORTS[slug].read_filters(taken_by(slug, **BOTH | filters))
    found = results.page(REPORTS[slug], asked, cursor=None, limit=1000)
    return found.rows, found.totals


def from_entries(slug, **filters):
    """The rows of a file, and their totals as added up here."""
    report = REPORTS[slug]
    with results.run(report, report.read_filters(taken_by(slug, **BOTH | filters))) as result:
        rows = list(result.rows())
    totals = {
        (currency, column.name): sum(r[column.name] or 0 for r in rows if r["currency"] == currency)
        for currency in {row["currency"] for row in rows}
        for column in report.columns
        if column.summed
    }
    return rows, totals


def agrees(slug, **filters):
    (rows, totals), (true_rows, true_totals) = page(slug, **filters), from_entries(slug, **filters)
    names = [column.name for column in REPORTS[slug].columns if column.summed]
    shown = {(row["currency"], name): row[name] or 0 for row in totals for name in names}
    return (rows, shown) == (true_rows, true_totals)


def forge():
    for kept in DaySum.objects.all():
        for row in kept.rows:
            row |= {name: row[name] + 1 for name in ("amount", "turnover") if name in row}
        kept.save()


def test_every_page_is_the_same_from_sums_as_from_entries(summed):
    salon = str(Table.objects.get(name="Salon").id)
    pay_table = page("games", game="baccarat")[0][0]["pay_table_id"]
    narrowings = (
        *({}, FIRST, {"currency": "JPY"}, {"game": "rummy"}, {"table": salon}),
        *({"until": "2025-03-11T00:30"}, {"money": "real"}, {"money": "test"}),
        *({"pay_table": pay_table}, {"account_kind": "house"}, {"entry_kind": "win"}),
    )
    cases = [(slug, one) for slug in (*SUMMED, "journal") for one in narrowings]
    cases = [(slug, one) for slug, one in cases if taken_by(slug, **one) == one]
    cases += [("journal", {"figure": name}) for name in FIGURES]
    assert [case for case in cases if not agrees(case[0], **case[1])] == []


def test_forged_sums_reach_no_file_and_fail_the_audit_until_they_are_made_again(summed):
    def findings():
        return [one.detail for one in runs.verdict_of(runs.run_audit()).findings]

    true = from_entries("games")
    assert findings() == []
    forge()
    assert from_entries("games") == true
    assert not any(agrees(slug) for slug in ("games", "operators", "journal", "player-days"))
    assert "The sums that pages show for 2025-03-10 are not those of its entries" in findings()[0]
    call_command("sum_again", stdout=StringIO())
    assert agrees("games")
    assert findings() == []


def test_a_day_is_not_summed_until_an_hour_after_it(baccarat, asha, clock):
    baccarat.wager(asha, banker=1000)
    clock.time = days.end_of(days.today()) + timedelta(minutes=59)
    day_sums.catch_up()
    assert not DaySum.objects.exists()
    clock.advance(minutes=2)
    day_sums.catch_up()
    assert DaySum.objects.exists()


def test_play_while_the_clock_was_behind_is_summed_again(baccarat, asha, clock):
    baccarat.wager(asha, banker=1000)
    baccarat.deal(BANKER_WINS)
    day = days.today()
    clock.advance(days=2)
    day_sums.catch_up()
    clock.advance(days=-2)
    baccarat.wager(asha, banker=500)
    baccarat.deal(BANKER_WINS)
    clock.advance(days=2)
    day_sums.catch_up()
    [row] = results.page(REPORTS["games"], Filters(day, day), cursor=None, limit=9).rows
    assert row["turnover"] == 1500


def test_sums_of_other_gaming_days_are_not_used(summed, settings):
    forge()
    settings.CASINO_DAY_START_HOUR = 3
    assert agrees("games")


def test_a_page_shows_the_name_that_a_table_has_now(summed):
    Table.objects.filter(name="Salon").update(name="Lounge")
    day = date(2025, 3, 10)
    rows = results.page(REPORTS["tables"], Filters(day, day), cursor=None, limit=9).rows
    assert "Lounge" in {row["table"] for row in rows}
