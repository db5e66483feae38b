"""Movements as plain rows, and the ledger's part of each. Everything here only makes queries."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict, replace

from casino.players.seamless import models
from casino.players.seamless.models import MovementKind, MovementState
from casino.staff import log
from games.core.books import TransactionKind, seamless_legs, wallet
from ledger import journal, sql
from ledger.identifiers import new_id
from ledger.journal import Cause, LockedAccount
from ledger.models import CauseType
from ledger.postings import AccountName, Posting

Held = dict[AccountName, LockedAccount]

# Of a movement `m`, in the order of `Movement`'s fields.
COLUMNS = """
    m.id, m.operator_id, m.player_id::text, m.kind, m.currency, m.amount, m.round, m.game_code,
    m.token, m.deal_id, m.bet_id, m.is_held
"""
_SET_STATES = """
    UPDATE seamless_movement m SET state = new.state, outcome = new.outcome, ended_at = new.ended_at
    FROM json_populate_recordset(NULL::seamless_movement, %s) new WHERE m.id = new.id
"""
# In one order, so that two of these cannot deadlock.
_NOTE_BALANCES = """
    UPDATE seamless_walletsession s SET balance = told.balance, balance_at = told.balance_at FROM (
        SELECT DISTINCT ON (wallet) * FROM (
            SELECT told.* FROM json_populate_recordset(NULL::seamless_walletsession, %s) told
            JOIN seamless_walletsession kept USING (wallet)
            ORDER BY wallet FOR NO KEY UPDATE OF kept
        ) locked ORDER BY wallet, balance_at DESC
    ) told WHERE s.wallet = told.wallet AND s.balance_at <= told.balance_at
"""


class Movement(Struct, frozen=True):
    id: UUID
    operator_id: str
    player_id: str
    kind: str
    currency: str
    amount: int
    round: UUID
    game_code: str
    token: str
    deal_id: UUID | None = None
    bet_id: UUID | None = None
    is_held: bool = False

    @property
    def wallet(self) -> AccountName:
        return wallet(self.player_id, self.currency)

    def followed_by(self, kind: MovementKind, amount: int, *, is_held: bool) -> "Movement":
        """The next movement of this bet's round."""
        bet_id = None if kind is MovementKind.BET else self.id
        return replace(self, id=new_id(), kind=kind, amount=amount, bet_id=bet_id, is_held=is_held)


def adding(
    movements: Sequence[Movement], state: MovementState, at: datetime, due_at: datetime
) -> list[sql.Write]:
    times = {"state": state, "created_at": at, "due_at": due_at}
    return sql.inserting(models.Movement, [asdict(one) | times for one in movements])


def ending(ends: Iterable[tuple[UUID, MovementState, str]], at: datetime) -> list[sql.Write]:
    """Each is a movement's id, its new state and what the wallet said."""
    rows = [{"id": id, "state": state, "outcome": said, "ended_at": at} for id, state, said in ends]
    return [sql.Write(_SET_STATES, rows)] if rows else []


def noting(balances: Iterable[tuple[AccountName, int | None, datetime]]) -> list[sql.Write]:
    """What operators have said that wallets hold, each with the time when that was heard."""
    rows = [
        {"wallet": name.code, "balance": balance, "balance_at": at}
        for name, balance, at in balances
        if balance is not None
    ]
    return [sql.Write(_NOTE_BALANCES, rows)] if rows else []


def posting(
    kind: TransactionKind, movements: Iterable[Movement], at: datetime, held: Held
) -> list[sql.Query]:
    """A transaction for each that has an amount, with the staff log row that the audit reads."""
    moving = [one for one in movements if one.amount]
    queries: list[sql.Query] = []
    caused = [(Cause(CauseType.SYSTEM, one.id), posting_of(kind, one)) for one in moving]
    ids = journal.post(caused, at=at, held=held, send=queries.append)
    rows = log.Batch(actor_id=None, at=at)
    for one, transaction in zip(moving, ids, strict=True):
        facts = {"operator": one.operator_id, "player": one.player_id, "currency": one.currency}
        after = facts | {"amount": one.amount, "transaction": transaction}
        rows.record(action=kind, subject_type="movement", subject_id=one.id, after=after)
    return [*queries, sql.writing(rows.writes())] if moving else []


def posting_of(kind: TransactionKind, one: Movement) -> Posting:
    legs = seamless_legs(kind, one.operator_id, one.player_id, one.currency, one.amount)
    return Posting(f"{kind}:{one.id}", kind, legs, str(one.id))


def joined(writes: Sequence[sql.Write]) -> list[sql.Query]:
    return [sql.writing(writes)] if writes else []
