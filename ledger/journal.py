"""`post` is the one function that moves money."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from msgspec.structs import asdict

from ledger import clock, sql
from ledger.identifiers import new_ids
from ledger.models import CauseType
from ledger.postings import AccountName, Leg, Posting
from ledger.prepared import Rows


def locking(condition: str) -> str:
    """The statement that locks those accounts, always in one order. `locked` reads its rows."""
    return f"""
        SELECT kind, owner, currency, may_overdraw, id, balance, entry_count, last_entry_at
        FROM ledger_account WHERE {condition} ORDER BY id FOR NO KEY UPDATE
    """


# Locks nothing unless every account exists: opening one while holding others could deadlock.
LOCK_ACCOUNTS = locking("""
    code = ANY(%s::text[])
    AND cardinality($1) = cardinality(ARRAY(SELECT 1 FROM ledger_account WHERE code = ANY($1)))
""")
OPEN_ACCOUNTS = """
    INSERT INTO ledger_account (code, kind, owner, currency, may_overdraw)
    SELECT * FROM json_to_recordset(%s)
        AS a(code text, kind text, owner text, currency text, may_overdraw boolean)
    WHERE NOT EXISTS (SELECT FROM ledger_account WHERE code = a.code OFFSET 0)
    ORDER BY code ON CONFLICT DO NOTHING
"""
# A trigger checks these entries again, and carries their balances to the accounts.
APPEND = """
    WITH transactions AS (
        INSERT INTO ledger_transaction
            (key, kind, reference, cause_type, cause, entry_count, at, id)
        SELECT unnest(%s::text[]), unnest(%s::text[]), unnest(%s::text[]), unnest(%s::text[]),
            unnest(%s::uuid[]), unnest(%s::int[]), $11, unnest($12::uuid[])
    )
    INSERT INTO ledger_entry
        (transaction_id, position, amount, kind, at, account_id, number, balance_after)
    SELECT ($12::uuid[])[unnest(%s::int[])], unnest(%s::int[]), unnest(%s::bigint[]),
        unnest(%s::text[]), $11, unnest($13::bigint[]), unnest($14::bigint[]), unnest($15::bigint[])
"""


class Cause(NamedTuple):
    type: CauseType
    id: UUID


class Overdrawn(Exception):
    def __init__(self, account: AccountName, balance: int, needed: int) -> None:
        super().__init__(f"{account.code} holds {balance} and cannot pay {needed}.")
        self.account = account
        self.balance = balance
        self.needed = needed


@dataclass(slots=True)
class LockedAccount:
    id: int
    balance: int
    entry_count: int
    last_entry_at: datetime | None


def post(
    postings: Iterable[tuple[Cause, Posting]],
    *,
    at: datetime | None = None,
    held: dict[AccountName, LockedAccount] | None = None,
    send: Callable[[sql.Query], object] | None = None,
) -> list[UUID]:
    """Appends all the transactions or none, and returns their ids.

    Call it once per database transaction, after any other lock: that is the lock order. A caller
    with a transaction of its own may say which accounts it has `held` since it read them, and then
    finds there all that moved, as they end up. It may `send` the statement in one round trip with
    others. Without `at`, the time is read once it has the locks.
    """
    moving = [(cause, posting) for cause, posting in postings if posting.legs]
    if not moving:
        return []
    if send is None:
        with transaction.atomic(savepoint=False):
            return post(moving, at=at, held=held, send=lambda q: sql.together([q], commit=True))
    legs = [leg for _, posting in moving for leg in posting.legs]
    # Before the locks, so that they are held for less long.
    stated = sql.as_arrays(_stated_columns(moving, legs))
    names, accounts = {leg.account for leg in legs}, {} if held is None else held
    if (missing := names - accounts.keys()) or at is None:
        others, now = _lock_and_read_clock(missing)
        accounts |= others
        at = at or now
    # `at` may have been read before these locks. Time must not run backwards within an account,
    # or its balance as of a moment would be ambiguous.
    at = max(at, *[accounts[name].last_entry_at or at for name in names])
    for name in names:
        accounts[name].last_entry_at = at
    ids = new_ids(len(moving))
    send((APPEND, (*stated, at, *sql.as_arrays([ids, *_running_columns(legs, accounts)]))))
    return ids


def _stated_columns(
    moving: Sequence[tuple[Cause, Posting]], legs: Sequence[Leg]
) -> list[Sequence[Any]]:
    """Those that the postings alone decide: the transactions', then the entries'."""
    transactions = [
        (posting.key, posting.kind, posting.reference, cause.type, cause.id, len(posting.legs))
        for cause, posting in moving
    ]
    *columns, counts = zip(*transactions, strict=True)
    places = [place for place, count in enumerate(counts, start=1) for _ in range(count)]
    positions = [position for count in counts for position in range(1, count + 1)]
    amounts, kinds = [leg.amount for leg in legs], [leg.kind for leg in legs]
    return [*columns, counts, places, positions, amounts, kinds]


def _running_columns(
    legs: Sequence[Leg], accounts: Mapping[AccountName, LockedAccount]
) -> list[list[int]]:
    """Moves the locked accounts on, entry by entry. Raises Overdrawn."""
    account_ids, numbers, balances = [], [], []
    for leg in legs:
        account = accounts[leg.account]
        account.balance += leg.amount
        account.entry_count += 1
        account_ids.append(account.id)
        numbers.append(account.entry_count)
        balances.append(account.balance)
        if account.balance < 0 and not leg.account.may_overdraw:
            own = [one for one in legs[: len(balances)] if one.account == leg.account]
            opening = account.balance - sum(one.amount for one in own)
            raise _overdrawn(leg.account, opening, legs)
    return [account_ids, numbers, balances]


def lock(names: Iterable[AccountName]) -> dict[AccountName, LockedAccount]:
    """Locks accounts, always in one order, opening those that are new."""
    return _lock_and_read_clock(wanted)[0] if (wanted := set(names)) else {}


def _lock_and_read_clock(
    names: Collection[AccountName],
) -> tuple[dict[AccountName, LockedAccount], datetime]:
    by_code = {name.code: name for name in names}
    [rows], now = clock.after([(LOCK_ACCOUNTS, (sql.as_array(by_code),))])
    if len(rows) < len(by_code):
        [_, rows], now = clock.after(opening_and_locking(names))
    return {by_code[name.code]: account for name, account in locked(rows).items()}, now


def locked(rows: Rows) -> dict[AccountName, LockedAccount]:
    return {AccountName(*row[:4]): LockedAccount(*row[4:]) for row in rows}


def opening_and_locking(names: Collection[AccountName]) -> list[sql.Query]:
    """What `lock` does, for a caller to send with other queries. `locked` reads the last's rows."""
    accounts = [{"code": name.code, **asdict(name)} for name in names]
    codes = sql.as_array({name.code for name in names})
    return [(OPEN_ACCOUNTS, (sql.as_json(accounts),)), (LOCK_ACCOUNTS, (codes,))]


def balances_after(
    legs: Sequence[Leg], balances: Mapping[AccountName, int]
) -> dict[AccountName, int]:
    """Of the accounts that move. Raises Overdrawn if one dips below zero on the way."""
    after: dict[AccountName, int] = {}
    for leg in legs:
        name = leg.account
        after[name] = (after[name] if name in after else balances.get(name, 0)) + leg.amount
        if after[name] < 0 and not name.may_overdraw:
            raise _overdrawn(name, balances.get(name, 0), legs)
    return after


def _overdrawn(name: AccountName, opening: int, legs: Iterable[Leg]) -> Overdrawn:
    """It needs enough for its lowest point, which may come after its first dip."""
    lowest = min(accumulate(leg.amount for leg in legs if leg.account == name))
    return Overdrawn(name, opening, -lowest)
