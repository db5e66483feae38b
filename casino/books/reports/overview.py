"""The home page's figures, in minor units. They cost the same however long the history is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.db.models import Sum
from msgspec import Struct, convert

from casino import days
from casino.books.reports import entries, results
from casino.books.reports.definitions.players import LARGE_WINS
from casino.books.reports.filters import Filters
from casino.books.reports.models import TurnoverMark
from casino.books.reports.real_money import FIRST_TEST, IS_MONEY, IS_TEST
from casino.players.cash.wallets import money_accounts
from games.core.books import AccountKind
from ledger import cursors, sql
from ledger.balances import last_entry_before

ENTRIES_PER_MARK = 100

POSITIONS = f"""
    SELECT a.id, a.kind, a.currency, coalesce(e.number, 0), coalesce(e.balance_after, 0),
        coalesce(m.number, 0), coalesce(m.turnover, 0)
    FROM ledger_account a CROSS JOIN unnest(%s::timestamptz[]) AS moment
    LEFT JOIN LATERAL (
        SELECT number, balance_after {last_entry_before("moment")}
    ) e ON true
    LEFT JOIN LATERAL (
        SELECT number, turnover FROM reports_turnovermark
        WHERE account_id = a.id AND number <= e.number ORDER BY number DESC LIMIT 1
    ) m ON true
    WHERE a.kind IN ('stakes', 'house', 'commission', 'rake') AND a.last_entry_at >= %s
        AND {IS_MONEY}
    ORDER BY a.id, moment
"""
# What a gap adds to a mark. Whatever leaves a stakes account, other than a refund, was played.
PLAYED = f"""
    SELECT s.account, s.last, CASE WHEN s.kind = 'stakes' THEN (
        SELECT coalesce(-sum(amount), 0) FROM ledger_entry e
        WHERE account_id = s.account AND number > s.after AND number <= s.last
            AND kind NOT IN ('stake', 'refund') AND NOT {IS_TEST}
    ) ELSE (
        SELECT coalesce(sum(amount), 0) FROM ledger_entry e
        WHERE account_id = s.account AND number <= s.last AND {IS_TEST} AND number > greatest(
            s.after, (SELECT number {last_entry_before(FIRST_TEST, "s.account")})
        )
    ) END FROM json_to_recordset(%s) AS s(account bigint, kind text, after bigint, last bigint)
"""


class Takings(Struct, frozen=True):
    """`gross_revenue` includes the commission and the rake."""

    day: date
    currency: str
    turnover: int
    gross_revenue: int
    commission: int
    rake: int


class Liability(Struct, frozen=True):
    """`total` is wallets, stakes and held withdrawals. What players owe is not set off.

    `test` is what test accounts have, which is in none of the others.
    """

    currency: str
    wallets: int
    in_play: int
    owed_by_players: int
    total: int
    held: int = 0
    test: int = 0


class LargeWin(Struct, frozen=True):
    """`amount` is negative where a correction took a win back."""

    at: datetime
    player_id: UUID
    player: str
    table_id: UUID
    table: str
    deal_id: UUID | None
    match_id: UUID | None
    transaction_id: UUID
    amount: int
    currency: str


class Position(NamedTuple):
    """An account at one moment, and its nearest mark."""

    account: int
    kind: str
    currency: str
    number: int
    balance: int
    marked_number: int
    marked_turnover: int


class Gap(NamedTuple):
    """An account's entries after one number, up to another."""

    account: int
    kind: str
    after: int
    last: int


def takings_by_day(last: date, *, count: int = 30) -> dict[str, list[Takings]]:
    """For each currency played in those days, every day's real figures, oldest first."""
    wanted = days.between(last - days.ONE_DAY * (count - 1), last)
    moments = [*map(days.start_of, wanted), days.end_of(last)]
    accounts: dict[int, list[Position]] = defaultdict(list)
    for row in cursors.fetch(POSITIONS, (moments, moments[0])):
        accounts[row[0]].append(Position(*row))
    [(has_tests,)] = cursors.fetch(f"SELECT {FIRST_TEST} IS NOT NULL", ())
    marked = [one for one in accounts.values() if has_tests or one[0].kind == AccountKind.STAKES]
    turnover = Counter(_turnover_so_far(marked))

    moved: dict[str, dict[date, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for account, positions in accounts.items():
        for day, (start, end) in zip(wanted, pairwise(positions), strict=True):
            change = turnover[account, end.number] - turnover[account, start.number]
            if end.kind != AccountKind.STAKES:
                change = end.balance - start.balance - change
            if change:
                moved[end.currency][day][end.kind] += change
    return {
        currency: [_takings(day, currency, by_day[day]) for day in wanted]
        for currency, by_day in sorted(moved.items())
    }


def player_liability() -> list[Liability]:
    """Now, per currency."""
    kinds = (AccountKind.WALLET, AccountKind.STAKES, AccountKind.HELD, AccountKind.RECEIVABLE)
    accounts = money_accounts().filter(kind__in=[*kinds, AccountKind.TICKETS])
    with sql.consistent_read():
        sums = list(accounts.values_list("currency", "kind").annotate(Sum("balance")))
        tests = entries.held_by_tests()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for currency, kind, balance in sums:
        test = tests[currency, kind]
        part = AccountKind.STAKES if kind == AccountKind.TICKETS else kind
        totals[currency][part] += balance - test
        totals[currency]["test"] += max(test, 0)
    found = []
    for currency, balances in sorted(totals.items()):
        wallets, in_play, held, receivable = (balances[kind] for kind in kinds)
        total = wallets + in_play + held
        found.append(
            Liability(currency, wallets, in_play, -receivable, total, held, balances["test"])
        )
    return found


def large_wins(day: date, *, limit: int = 10) -> list[LargeWin]:
    """The day's latest, newest first."""
    with results.run(LARGE_WINS, Filters(first_day=day, last_day=day)) as result:
        return [convert(row, LargeWin) for row in result.rows(limit=limit)]


def _takings(day: date, currency: str, moved: Counter[str]) -> Takings:
    commission, rake = moved[AccountKind.COMMISSION], moved[AccountKind.RAKE]
    revenue = moved[AccountKind.HOUSE] + commission + rake
    return Takings(day, currency, moved[AccountKind.STAKES], revenue, commission, rake)


def _turnover_so_far(accounts: Sequence[Sequence[Position]]) -> dict[tuple[int, int], int]:
    """By account and entry number. Adds up only what no mark covers, and marks long stretches."""
    known = {
        (one.account, one.marked_number): int(one.marked_turnover)
        for positions in accounts
        for one in positions
    }
    gaps = [gap for positions in accounts for gap in _gaps(positions)]
    sums = cursors.fetch(PLAYED, (sql.as_json([gap._asdict() for gap in gaps]),))
    played = {(account, last): int(amount) for account, last, amount in sums}
    marks = []
    for account, _, after, last in gaps:
        known[account, last] = total = known[account, after] + played[account, last]
        if last - after >= ENTRIES_PER_MARK:
            marks.append(TurnoverMark(account_id=account, number=last, turnover=total))
    TurnoverMark.objects.bulk_create(marks, ignore_conflicts=True)
    return known


def _gaps(positions: Sequence[Position]) -> Iterator[Gap]:
    reached = 0
    for position in positions:
        reached = max(reached, position.marked_number)
        if position.number > reached:
            yield Gap(position.account, position.kind, reached, position.number)
            reached = position.number
