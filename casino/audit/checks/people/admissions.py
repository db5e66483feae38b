"""Judges each deposit, transfer in, wager, seat and ticket by what the staff log then had."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec

from casino.audit.checks.people import eligibility, holds, protections
from casino.audit.checks.people.protections import Protections
from casino.audit.checks.people.rulebook import Rulebook
from casino.audit.checks.people.timelines import LOGGED, UNREADABLE, Happening, only_of, timelines
from casino.audit.checks.people.windows import MARGIN, TRANSFERS, Window
from casino.evidence.history.findings import Check, Finding, Place, Report
from casino.evidence.history.stored import Period, within
from casino.players.models import LimitKind
from casino.players.protection.usage import WINDOWS
from casino.players.records.identity import DETAILS, digest_of
from games.core.books import EntryKind, TransactionKind, ticket_end_key
from games.core.money import format_money

_FREE_SEAT, _FREE_LOBBY_SEAT = "free_seat", "free_lobby_seat"
_LONGEST_WAIT = timedelta(days=1)  # of a ticket for its seat
_PLAY = (LimitKind.WAGER, LimitKind.LOSS)
# What each admission is called, and the kinds of limit that it meets.
_ADMISSIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    TransactionKind.DEPOSIT: ("deposit", (LimitKind.DEPOSIT,)),
    TransactionKind.TRANSFER_IN: ("transfer in", (LimitKind.DEPOSIT,)),
    TransactionKind.STAKE: ("stake", _PLAY),
    TransactionKind.TICKET: ("ticket", _PLAY),
    _FREE_SEAT: ("seat", ()),
    _FREE_LOBBY_SEAT: ("seat", ()),
}
_PAID_IN = (TransactionKind.DEPOSIT, TransactionKind.TRANSFER_IN)
_TRANSFERS = (TransactionKind.TRANSFER_IN, TransactionKind.TRANSFER_OUT)
_REFUNDS = (TransactionKind.CANCELLATION, TransactionKind.VOID, TransactionKind.TICKET_RETURN)
_ENTRY_KINDS = [
    *(EntryKind.DEPOSIT, EntryKind.TRANSFER_IN, EntryKind.TRANSFER_OUT),
    *(EntryKind.STAKE, EntryKind.REFUND),
    *(EntryKind.STAKE_RETURNED, EntryKind.WIN, EntryKind.COMMISSION, EntryKind.PRIZE),
]
# Only players whom anything was ever to stop, and only until it no longer was. A seat that costs
# nothing leaves no transaction, and a ticket's fee counts from when it was seated. What an
# amendment adds to a deposit is one.
_HAPPENINGS = f"""
    WITH identities AS (
        SELECT subject_id, at, after->>'verification' AS verification, split_part(
            ledger_opened(after->>'identity'), ' ', {DETAILS.index("date_of_birth") + 1}
        ) AS birth
        FROM staff_stafflog WHERE action = ANY(%(identities)s) AND {only_of("subject_id")}
    ), standings AS (
        SELECT subject_id,
            CASE WHEN lead(birth) OVER own = %(no_birth)s AND birth <> %(no_birth)s
                THEN NULL ELSE lead(at) OVER own END AS ended,
            verification = 'rejected' OR birth IN (SELECT unnest(%(young)s::text[]))
                OR %(verified_play)s AND verification IS DISTINCT FROM 'verified' AS doubtful
        FROM identities WINDOW own AS (PARTITION BY subject_id ORDER BY at)
    ), guarded AS (
        SELECT subject_id AS player, bool_or(limited) AS limited, max(until) AS until FROM (
            SELECT subject_id, action = 'limit_changed', 'infinity'::timestamptz FROM staff_stafflog
            WHERE action = ANY(%(protections)s) AND {only_of("subject_id")}
            UNION ALL SELECT subject_id, false, coalesce(ended + %(margin)s, 'infinity')
            FROM standings WHERE doubtful
            UNION ALL SELECT owner, false,
                CASE WHEN balance < 0 THEN 'infinity' ELSE last_entry_at END
            FROM ledger_account WHERE kind = 'receivable' AND {only_of("owner")}
        ) reasons (subject_id, limited, until) GROUP BY 1 HAVING max(until) >= %(start)s
    ), wallets AS (
        SELECT a.id, player, currency, until,
            %(start)s::timestamptz - limited::int * %(reach)s AS since
        FROM guarded JOIN ledger_account a ON owner = player AND kind = 'wallet'
        WHERE EXISTS (SELECT FROM ledger_entry WHERE account_id = a.id AND {within("at")})
    ), seats AS (
        SELECT player, w.* FROM guarded JOIN tables_wager w ON player_id::text = player
        WHERE amount = 0 AND match_id IN (
            SELECT match_id FROM tables_event WHERE {within("at")} AND match_id IS NOT NULL
        ) AND {within("placed_at")}
    )
    SELECT {LOGGED} FROM staff_stafflog
    WHERE action = ANY(%(protections)s::text[] || %(identities)s::text[])
        AND subject_id IN (SELECT player FROM wallets UNION SELECT player FROM seats)
    UNION ALL {holds.debt_changes("SELECT player FROM wallets UNION SELECT player FROM seats")}
    UNION ALL SELECT player, t.id, t.at,
        replace(t.kind, 'payment_amended', 'deposit'), jsonb_build_array(
        currency, amount,
        CASE WHEN t.kind = ANY(%(unpaired)s) THEN t.id::text ELSE reference END,
        CASE WHEN t.kind = 'ticket' THEN (
            SELECT at FROM ledger_transaction WHERE key = %(ticket_end)s || t.reference
        ) END
    ) FROM wallets w, LATERAL (
        SELECT transaction_id, sum(amount) AS amount FROM ledger_entry
        WHERE account_id = w.id AND at >= since AND (at < %(end)s OR %(end)s IS NULL)
            AND at <= until AND kind = ANY(%(entry_kinds)s) AND (kind <> 'deposit' OR amount > 0)
        GROUP BY 1
    ) e, LATERAL (SELECT * FROM ledger_transaction WHERE id = transaction_id OFFSET 0) t
    UNION ALL SELECT player, e.id, e.at,
        CASE WHEN e.actor_id IS NULL THEN '{_FREE_LOBBY_SEAT}' ELSE '{_FREE_SEAT}' END,
        jsonb_build_array(currency, 0, s.id, NULL)
    FROM seats s, LATERAL (
        SELECT id, at, actor_id FROM tables_event
        WHERE match_id = s.match_id AND payload->>'wager_id' = s.id::text ORDER BY version LIMIT 1
    ) e
"""


class _Move(msgspec.Struct, array_like=True, frozen=True):
    """`amount` is what the wallet gained. `key` is the same for a stake and all that ends it."""

    currency: str
    amount: int
    key: str
    counts_from: datetime | None


class _Door:
    """One player's admissions."""

    def __init__(self, period: Period, rulebook: Rulebook, report: Report) -> None:
        self._start = period.start
        self._report, self._rulebook = report, rulebook
        self._holds = holds.Holds()
        self._protections = Protections()
        self._eligibility = eligibility.Eligibility(rulebook)
        self._windows: dict[str, dict[str, Window]] = defaultdict(
            lambda: {name: Window(length) for name, length in WINDOWS.items()}
        )

    def follow(self, one: Happening) -> Iterator[Finding]:
        if one.what in protections.ACTIONS:
            self._protections.follow(one)
            return
        if one.what in eligibility.ACTIONS:
            self._eligibility.follow(one)
            return
        if one.what == holds.DEBT:
            self._holds.follow(one)
            return
        move, at = msgspec.json.decode(one.facts, type=_Move), one.at
        for window in self._windows[move.currency].values():
            _count(window, one.what, move, at)
        if one.what in _ADMISSIONS and (self._start is None or at >= self._start):
            yield from self._judge(one, move)

    def _judge(self, one: Happening, move: _Move) -> Iterator[Finding]:
        self._report.checked["admissions"] += 1
        name, kinds = _ADMISSIONS[one.what]
        # The lobby seats a player on the strength of their ticket, which left no trace if free.
        waited = _LONGEST_WAIT if one.what == _FREE_LOBBY_SEAT else timedelta()
        is_play, edition = one.what not in _PAID_IN, self._rulebook.edition_over(one)
        if bar := self._protections.bar(one.at) or self._eligibility.bar(
            one, is_play=is_play, waited=waited
        ):
            fault: str | None = f"while the player was {bar}"
        elif is_play and edition >= 2 and self._holds.in_debt:
            fault = "while the player was in debt"
        elif edition >= 2 or one.what not in _TRANSFERS:
            fault = next(self._excesses(kinds, move.currency, one.at, edition), None)
        else:
            fault = None
        if fault:
            is_free = one.what in (_FREE_SEAT, _FREE_LOBBY_SEAT)
            place = Place(person=one.person, transaction=None if is_free else one.id)
            money = format_money(abs(move.amount), move.currency)
            detail = f"A {name} of {money} was taken at {protections.told_time(one.at)}, {fault}."
            yield Finding(Check.PEOPLE, place, detail, one.id)

    def _excesses(
        self, kinds: tuple[str, ...], currency: str, at: datetime, edition: int
    ) -> Iterator[str]:
        for name, cap in self._protections.limits.items():
            most = cap.as_of(at).amount
            if name.kind in kinds and name.currency == currency and most is not None:
                sums = self._windows[currency][name.period].used
                used = sums[name.kind]
                if name.kind == LimitKind.DEPOSIT and edition >= 2:
                    used += max(sums[TRANSFERS], 0)
                if used > most:
                    made, allowed = (format_money(one, currency) for one in (used, most))
                    yield f"which made {made} against their {name}, of {allowed}"


def _count(window: Window, what: str, move: _Move, at: datetime) -> None:
    window.move_to(at)
    if what in _REFUNDS:
        window.refund(move.key)
    elif what in _TRANSFERS:
        window.add(move.key, TRANSFERS, move.amount, at)
    elif what not in _ADMISSIONS:
        # A correction that takes money back may have come just too late for admission to see.
        window.pay(move.key, max(move.amount, 0))
    elif kinds := _ADMISSIONS[what][1]:
        window.add(move.key, kinds[0], abs(move.amount), move.counts_from or at)


def wrong_admissions(
    report: Report, period: Period, rulebook: Rulebook, person: str | None
) -> Iterator[Finding]:
    values = {
        "person": person,
        "protections": protections.ACTIONS,
        "identities": eligibility.ACTIONS if rulebook else [],
        "verified_play": rulebook.ever_verified_play,
        "young": list(rulebook.young),
        "no_birth": digest_of(None),
        "margin": MARGIN,
        "unpaired": list(map(str, (*_PAID_IN, *_TRANSFERS, TransactionKind.PAYMENT_AMENDED))),
        "entry_kinds": list(map(str, _ENTRY_KINDS)),
        "ticket_end": ticket_end_key(""),
        "reach": max(WINDOWS.values()) + MARGIN + _LONGEST_WAIT,
        **period.bounds,
    }
    for _, timeline in timelines(_HAPPENINGS, values):
        door = _Door(period, rulebook, report)
        for one in timeline:
            with suppress(*UNREADABLE):  # which is a fault of the record, or of the ledger
                yield from door.follow(one)
