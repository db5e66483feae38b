"""Whatever play gives back to a seamless player goes into the outbox, in the same transaction."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from casino.players.seamless import movements
from casino.players.seamless.models import MovementKind, MovementState
from casino.players.seamless.movements import Held, Movement
from games.core.books import AccountKind, EntryKind, TransactionKind
from games.core.records import WagerClosed, WagerStatus
from ledger import sql
from ledger.postings import AccountName, Posting

_UNPLAYED = (WagerStatus.CANCELLED, WagerStatus.VOID)
_BETS = f"""
    SELECT {movements.COLUMNS},
        ARRAY(SELECT wager_id::text FROM seamless_stake WHERE bet_id = m.id),
        ARRAY(SELECT wager_id::text FROM seamless_stake WHERE bet_id = m.id AND is_open)
    FROM seamless_movement m
    WHERE id = ANY(ARRAY(SELECT bet_id FROM seamless_stake WHERE wager_id = ANY(%s::uuid[])))
    ORDER BY id
"""
_CLOSE_STAKES = "UPDATE seamless_stake SET is_open = false WHERE wager_id = ANY(%s::uuid[])"
_CLOSE_BETS = "UPDATE seamless_movement SET state = 'done' WHERE id = ANY(%s::uuid[])"


class _Bet(Struct, frozen=True):
    movement: Movement
    wagers: list[str]
    open_wagers: list[str]


def returning(
    closed: Iterable[WagerClosed], posted: Sequence[Posting], at: datetime, held: Held
) -> tuple[list[sql.Query], list[AccountName]]:
    """The queries that empty seamless players' wallets again, to go last, and those wallets.

    `held` has the accounts as `posted`, and any repayment of a debt, have left them.
    """
    by_id = {one.id: one for one in closed}
    if not by_id or not (rows := sql.run(_BETS, [sql.as_array(by_id)])):
        return [], []
    by_wallet = defaultdict(list)
    for *columns, wagers, open_wagers in rows:
        bet = _Bet(Movement(*columns), wagers, open_wagers)
        by_wallet[bet.movement.wallet].append(bet)
    owed, due = _shortfalls(posted), list[Movement]()
    for name, bets in by_wallet.items():
        balance = held[name].balance if name in held else 0
        due += _adding_up_to(balance, list(_credits(bets, by_id)), bets[0].movement)
        if owed[name]:
            due.append(bets[0].movement.followed_by(MovementKind.BET, owed[name], is_held=False))
    touched = [bet for bets in by_wallet.values() for bet in bets if bet.open_wagers]
    stakes = (id for bet in touched for id in bet.open_wagers if id in by_id)
    over = (bet.movement.id for bet in touched if by_id.keys() >= set(bet.open_wagers))
    queries = [
        *movements.posting(TransactionKind.SEAMLESS_HELD, (m for m in due if m.is_held), at, held),
        *movements.joined(movements.adding(due, MovementState.WAITING, at, at)),
        (_CLOSE_STAKES, [sql.as_array(stakes)]),
        (_CLOSE_BETS, [sql.as_array(over)]),
    ]
    return queries, list(by_wallet)


def _credits(bets: Sequence[_Bet], closed: Mapping[str, WagerClosed]) -> Iterator[Movement]:
    """A bet that comes back whole and unplayed is rolled back. All else is one win for each round,
    if only of nothing, which tells the operator that the round is over."""
    first: dict[UUID, Movement] = {}
    won = Counter[UUID]()
    for bet in bets:
        ends = [closed[id] for id in bet.open_wagers if id in closed]
        if len(ends) == len(bet.wagers) and all(one.status in _UNPLAYED for one in ends):
            yield bet.movement.followed_by(MovementKind.ROLLBACK, bet.movement.amount, is_held=True)
        elif ends:
            first.setdefault(bet.movement.round, bet.movement)
            won[bet.movement.round] += sum(one.payout for one in ends)
    for movement in first.values():
        yield movement.followed_by(MovementKind.WIN, won[movement.round], is_held=True)


def _adding_up_to(balance: int, due: list[Movement], bet: Movement) -> Iterator[Movement]:
    """Less comes back where a debt was repaid first, and more after a correction."""
    for credit in due:
        amount = min(credit.amount, balance)
        balance -= amount
        yield credit if amount == credit.amount else replace(credit, kind="win", amount=amount)
    if balance:
        yield bet.followed_by(MovementKind.WIN, balance, is_held=True)


def _shortfalls(posted: Sequence[Posting]) -> Counter[AccountName]:
    """What a correction has taken back from each wallet, which held nothing."""
    owed = Counter[AccountName]()
    for posting in posted:
        for leg in posting.legs if posting.kind == TransactionKind.CORRECTION else ():
            if leg.kind == EntryKind.SHORTFALL and leg.account.kind == AccountKind.WALLET:
                owed[leg.account] += leg.amount
    return owed
