"""A period's figures, from the ledger's entries between two instants and from nothing else.

Every close ever signed must come out of here the same, so what these count may never change.
"""

from datetime import datetime
from typing import Any

from msgspec import Struct

from casino.books.reports import entries, figures
from casino.books.reports.filters import Filters
from games.core.books import CHIPS
from ledger import cursors

REVENUE = ("turnover", "payouts", "commission", "rake", "gross_revenue")
OWED_TO_PLAYERS = ("wallet", "stakes", "tickets", "held")

# Each provider's accounts stand alone. Those of players and tables are added up by kind.
_LINE = "a.currency, a.kind, CASE WHEN a.kind IN ('clearing', 'fees') THEN a.owner ELSE '' END"
_MONEY = f"a.currency <> '{CHIPS}'"
_DURING = f"e.at >= %(start)s AND e.at < %(end)s AND {_MONEY}"
_MOVED = f"""
    SELECT {_LINE}, e.kind, sum(greatest(-e.amount, 0)), sum(greatest(e.amount, 0))
    FROM {entries.ENTRIES} WHERE {_DURING} GROUP BY 1, 2, 3, 4
"""
_REVENUE = f"""
    SELECT a.currency, coalesce(b.game, ''), {figures.sums(*REVENUE)}
    FROM {entries.ENTRIES} WHERE {_DURING} AND {figures.any_of(*REVENUE)} GROUP BY 1, 2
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
    trial_balance: list[MonthBalance]
    revenue: list[Revenue]
    liability: list[Liability]


def balances_at(moment: datetime) -> dict[Key, int]:
    """Those that are not zero. It reads one entry of each account, so it is quick."""
    then = Filters(until=moment)
    statement = f"""
        SELECT {_LINE}, sum(s.balance) {entries.balances(then, _MONEY, as_evidence=True)}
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
    revenue = [
        Revenue(currency, game, *map(int, sums))
        for currency, game, *sums in sorted(cursors.fetch(_REVENUE, period))
    ]
    currencies = sorted({line.currency for line in lines})
    return Figures(lines, revenue, [_liability(one, lines, moved) for one in currencies])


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
