"""A period's figures, from the ledger's entries between two instants.

Every close ever signed must come out of here the same, so what these count may never change.
Beyond the ledger they ask only whose a wager is, and who is a test account. Neither can change.
"""

from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from casino.books.reports import entries, figures
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import IS_MONEY, IS_TEST
from ledger import cursors

REVENUE = ("turnover", "payouts", "commission", "rake", "gross_revenue")
OWED_TO_PLAYERS = ("wallet", "stakes", "tickets", "held")

# Each provider's accounts stand alone. Those of players and tables are added up by kind.
_LINE = "a.currency, a.kind, CASE WHEN a.kind IN ('clearing', 'fees') THEN a.owner ELSE '' END"
_DURING = f"e.at >= %(start)s AND e.at < %(end)s AND {IS_MONEY}"
_MOVED = f"""
    SELECT {_LINE}, e.kind, sum(greatest(-e.amount, 0)), sum(greatest(e.amount, 0)),
        {IS_TEST}
    FROM {entries.ENTRIES} WHERE {_DURING} GROUP BY 1, 2, 3, 4, 7
"""
_REVENUE = f"""
    SELECT a.currency, coalesce(b.game, ''), {IS_TEST}, {figures.sums(*REVENUE)}
    FROM {entries.ENTRIES} WHERE {_DURING} AND {figures.any_of(*REVENUE)} GROUP BY 1, 2, 3
"""

Key = tuple[str, str, str]  # the currency, the kind of account, and its provider or nothing


class MonthBalance(Struct, frozen=True):
    """Of the trial balance. A balance is positive for a credit."""

    currency: str
    kind: str
    owner: str
    opening: int
    debits: int
    credits: int
    closing: int


class Revenue(Struct, frozen=True):
    currency: str
    game: str
    turnover: int
    payouts: int
    commission: int
    rake: int
    gross_revenue: int


class Liability(Struct, frozen=True):
    """`moves` lead from `opening` to `closing`, by kind of entry. `receivable` is not set off."""

    currency: str
    opening: int
    moves: dict[str, int]
    closing: int
    parts: dict[str, int]
    receivable: int


class Figures(Struct, frozen=True):
    """The trial balance has test accounts' money. Revenue and liability have it apart."""

    trial_balance: list[MonthBalance]
    revenue: list[Revenue]
    liability: list[Liability]
    test_revenue: list[Revenue] = []
    test_liability: list[Liability] = []


def balances_at(moment: datetime) -> dict[Key, int]:
    """Those that are not zero. It reads one entry of each account, so it is quick."""
    then = Filters(until=moment)
    statement = f"""
        SELECT {_LINE}, sum(s.balance) {entries.balances(then, IS_MONEY, as_evidence=True)}
        GROUP BY 1, 2, 3 HAVING sum(s.balance) <> 0
    """
    return {row[:3]: int(row[3]) for row in cursors.fetch(statement, entries.parameters(then))}


def compute(start: datetime, end: datetime) -> Figures:
    """It reads every entry of the period."""
    period = {"start": start, "end": end}
    opening, closing = balances_at(start), balances_at(end)
    moved = sorted(cursors.fetch(_MOVED, period))
    lines = [
        MonthBalance(
            currency=key[0],
            kind=key[1],
            owner=key[2],
            opening=opening.get(key, 0),
            debits=sum(int(row[4]) for row in moved if row[:3] == key),
            credits=sum(int(row[5]) for row in moved if row[:3] == key),
            closing=closing.get(key, 0),
        )
        for key in sorted({*opening, *closing, *(row[:3] for row in moved)})
    ]
    revenue: dict[bool, list[Revenue]] = {False: [], True: []}
    for currency, game, is_test, *sums in sorted(cursors.fetch(_REVENUE, period)):
        revenue[is_test].append(Revenue(currency, game, *map(int, sums)))

    tests_before, tests_after = entries.held_by_tests(start), entries.held_by_tests(end)
    real, tests = [], []
    for line in lines:
        first, last = (held[line.currency, line.kind] for held in (tests_before, tests_after))
        real.append(replace(line, opening=line.opening - first, closing=line.closing - last))
        tests.append(replace(line, opening=first, closing=last))
    tested = {row[0] for row in moved if row[-1]}
    tested |= {line.currency for line in tests if line.closing}
    of_tests = _liabilities([one for one in tests if one.currency in tested], moved, is_test=True)
    owed = _liabilities(real, moved, is_test=False)
    return Figures(lines, revenue[False], owed, revenue[True], of_tests)


def _liabilities(lines: list[MonthBalance], moved: list[Any], *, is_test: bool) -> list[Liability]:
    own = [row[:-1] for row in moved if row[-1] == is_test]
    return [_liability(one, lines, own) for one in sorted({line.currency for line in lines})]


def _liability(currency: str, lines: list[MonthBalance], moved: list[Any]) -> Liability:
    by_kind = {line.kind: line for line in lines if line.currency == currency}
    owed = [by_kind[kind] for kind in OWED_TO_PLAYERS if kind in by_kind]
    moves: dict[str, int] = {}
    for code, account, _, entry, debited, credited in moved:
        if code == currency and account in OWED_TO_PLAYERS:
            moves[entry] = moves.get(entry, 0) + int(credited - debited)
    return Liability(
        currency,
        opening=sum(line.opening for line in owed),
        moves={entry: amount for entry, amount in moves.items() if amount},
        closing=sum(line.closing for line in owed),
        parts={line.kind: line.closing for line in owed},
        receivable=-by_kind["receivable"].closing if "receivable" in by_kind else 0,
    )
