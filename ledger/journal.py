"""`post` is the one function that moves money."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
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
    AND cardinality($1) = (SELECT count(*) FROM ledger_account WHERE code = ANY($1))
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
            (at, id, key, kind, reference, cause_type, cause, entry_count)
        SELECT %s, unnest(%s::uuid[]), unnest(%s::text[]), unnest(%s::text[]), unnest(%s::text[]),
            unnest(%s::text[]), unnest(%s::uuid[]), unnest(%s::int[])
    )
    INSERT INTO ledger_entry
        (at, transaction_id, position, account_id, number, amount, balance_after, kind)
    SELECT $1, ($2::uuid[])[unnest(%s::int[])], unnest(%s::int[]), unnest(%s::bigint[]),
        unnest(%s::bigint[]), unnest(%s::bigint[]), unnest(%s::bigint[]), unnest(%s::text[])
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
    held: Mapping[AccountName, LockedAccount] | None = None,
    send: Callable[[sql.Query], object] | None = None,
) -> list[UUID]:
    """Appends all the transactions or none, and returns their ids.

    Call it once per database transaction, after any other lock: that is the lock order. A caller
    with a transaction of its own may say which accounts it has `held` since it read them, and may
    `send` the statement in one round trip with others. Without `at`, the time is read once it has
    the locks.
    """
    moving = [(cause, posting) for cause, posting in postings if posting.legs]
    if not moving:
        return []
    if send is None:
        with transaction.atomic(savepoint=False):
            return post(moving, at=at, held=held, send=lambda q: sql.together([q], commit=True))
    legs = [leg for _, posting in moving for leg in posting.legs]
    names, held = {leg.account for leg in legs}, held or {}
    accounts = {name: held[name] for name in names & held.keys()}
    if at is None or len(accounts) < len(names):
        others, now = _lock_and_read_clock(names - held.keys())
        accounts, at = accounts | others, at or now
    balances_after(legs, {name: account.balance for name, account in accounts.items()})
    # `at` may have been read before these locks. Time must not run backwards within an account,
    # or its balance as of a moment would be ambiguous.
    at = max(at, *(account.last_entry_at or at for account in accounts.values()))
    ids = new_ids(len(moving))
    columns = (ids, *_transaction_columns(moving), *_entry_columns(moving, legs, accounts))
    send((APPEND, (at, *sql.as_arrays(columns))))
    return ids


def _transaction_columns(moving: Sequence[tuple[Cause, Posting]]) -> tuple[list[Any], ...]:
    return (
        [posting.key for _, posting in moving],
        [posting.kind for _, posting in moving],
        [posting.reference for _, posting in moving],
        [cause.type for cause, _ in moving],
        [cause.id for cause, _ in moving],
        [len(posting.legs) for _, posting in moving],
    )


def _entry_columns(
    moving: Sequence[tuple[Cause, Posting]],
    legs: Sequence[Leg],
    accounts: Mapping[AccountName, LockedAccount],
) -> tuple[list[Any], ...]:
    """Moves the locked accounts on, entry by entry."""
    places, positions, account_ids, numbers, balances = [], [], [], [], []
    for place, (_, posting) in enumerate(moving, start=1):
        for position, leg in enumerate(posting.legs, start=1):
            account = accounts[leg.account]
            account.balance += leg.amount
            account.entry_count += 1
            places.append(place)
            positions.append(position)
            account_ids.append(account.id)
            numbers.append(account.entry_count)
            balances.append(account.balance)
    amounts, kinds = [leg.amount for leg in legs], [leg.kind for leg in legs]
    return places, positions, account_ids, numbers, amounts, balances, kinds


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
    legs: Iterable[Leg], balances: Mapping[AccountName, int]
) -> dict[AccountName, int]:
    """Of the accounts that move. Raises Overdrawn if one dips below zero on the way."""
    after: dict[AccountName, int] = {}
    lowest: dict[AccountName, int] = {}
    for leg in legs:
        name = leg.account
        balance = after[name] = (
            after[name] if name in after else balances.get(name, 0)
        ) + leg.amount
        if balance < 0 and not name.may_overdraw:
            lowest[name] = min(balance, lowest.get(name, 0))
    for name, balance in lowest.items():
        raise Overdrawn(name, balances.get(name, 0), balances.get(name, 0) - balance)
    return after
