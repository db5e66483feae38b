"""Sends what waits to operators' wallets until it is accepted, and records how that went.

A movement is stored before it is sent and marked afterwards, so a crash repeats and never loses.
"""

import random
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from casino.players.cash import debts
from casino.players.cash.wallets import debts_of
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.seamless import debits, holds, hub88, models, movements
from casino.players.seamless.hub88 import Link, Reply, Verdict
from casino.players.seamless.models import MovementKind, MovementState
from casino.players.seamless.movements import Movement
from casino.runtime.rollbacks import UNCONFIRMED_SQL
from games.core.books import TransactionKind, operator_wallet
from ledger import clock, journal, sql
from ledger.identifiers import new_id

SEND_SECONDS = 10
AT_ONCE = 200  # for each operator
LONGEST_RETRY = timedelta(minutes=1)
# A bet that the wallet has not heard of by then is not on its way.
BET_MAY_ARRIVE_FOR = timedelta(minutes=10)
# A launch's token is good only once the operator has had our answer to that launch.
TOKEN_GOOD_AFTER = timedelta(seconds=3)
NO_SUCH_BET = "RS_ERROR_TRANSACTION_DOES_NOT_EXIST"

# A round's movements go one at a time and in order, and money before a round's mere closing.
_DUE = f"""
    SELECT l.url, l.our_private_key, due.* FROM seamless_walletlink l, LATERAL (
        SELECT (SELECT external_id FROM players_player WHERE user_id = m.player_id),
            NOT EXISTS (
                SELECT FROM seamless_movement WHERE round = m.round AND id <> m.id
                    AND state IN ('asking', 'in_play', 'waiting') OFFSET 0
            ), {movements.COLUMNS}
        FROM (
            SELECT * FROM seamless_movement m
            WHERE state = 'waiting' AND operator_id = l.operator_id AND due_at <= $1
                AND id NOT IN (SELECT unnest($2::uuid[])) AND NOT EXISTS (
                    SELECT FROM seamless_movement WHERE round = m.round AND state = 'waiting'
                        AND (created_at, id) < (m.created_at, m.id) OFFSET 0
                )
            ORDER BY attempts, amount = 0, due_at
            LIMIT {AT_ONCE} - (SELECT count(*) FROM unnest($3::text[]) o WHERE o = l.operator_id)
        ) m
    ) due WHERE NOT {UNCONFIRMED_SQL}
"""
_STILL_WAITING = """
    SELECT id, attempts, created_at FROM seamless_movement
    WHERE id = ANY(%s::uuid[]) AND state = 'waiting' ORDER BY id FOR NO KEY UPDATE
"""
_TRY_AGAIN = """
    UPDATE seamless_movement m
    SET attempts = m.attempts + 1, outcome = new.outcome, due_at = new.due_at
    FROM json_populate_recordset(NULL::seamless_movement, %s) new WHERE m.id = new.id
"""


class Call(NamedTuple):
    link: Link
    user: str
    round_closed: bool
    movement: Movement


class Result(NamedTuple):
    movement: Movement
    reply: Reply
    heard_at: datetime


def due(under_way: Collection[Movement] = ()) -> list[Call]:
    """What to send next, beside those that have been sent and not yet recorded."""
    busy = sql.as_arrays([[m.id for m in under_way], [m.operator_id for m in under_way]])
    calls = []
    for url, key, user, round_closed, *columns in sql.run(_DUE, [clock.now(), *busy]):
        movement = Movement(*columns)
        hub88.signer(link := Link(movement.operator_id, url, bytes(key)))
        calls.append(Call(link, user, round_closed, movement))
    kept = holds.keep_back([call.movement for call in calls])
    return [call for call in calls if call.movement.id not in kept]


async def send(call: Call) -> Result:
    movement = call.movement
    fields = hub88.fields_of(movement, call.user, round_closed=call.round_closed)
    path = f"transaction/{movement.kind}"
    reply = await hub88.call(call.link, path, fields, movement.currency, SEND_SECONDS)
    return Result(movement, reply, datetime.now(UTC))


def record(results: Sequence[Result]) -> None:
    collected = [one for one in results if _has_collected(one)]
    for result in collected:
        _repay(result)
    if others := [one for one in results if one not in collected]:
        _record(others)


def collect_debts(player: Player) -> None:
    """Asks again, in a new round, for what a correction left a locked player owing."""
    sessions = models.WalletSession.objects.filter(player=player)
    waiting = models.Movement.objects.filter(player=player, state=MovementState.WAITING)
    owed, now = debts_of(player), clock.now()
    for one in sessions.filter(currency__in=owed).exclude(currency__in=waiting.values("currency")):
        terms = one.currency, owed[one.currency], new_id(), one.game_code, one.token
        bet = Movement(new_id(), player.operator_id, str(player.pk), MovementKind.BET, *terms)
        sql.write(movements.adding([bet], MovementState.WAITING, now, now + TOKEN_GOOD_AFTER))


def _has_collected(result: Result) -> bool:
    return result.movement.kind == MovementKind.BET and result.reply.verdict is Verdict.ACCEPTED


def _is_from_the_wallet(reply: Reply) -> bool:
    """A call that we could not make says nothing of an earlier try, which may have been paid."""
    if reply.verdict is Verdict.DECLINED:
        return reply.status.startswith("RS_")
    return reply.verdict is not Verdict.UNKNOWN


@sql.atomic
def _record(results: Sequence[Result]) -> None:
    ids = sql.as_array(one.movement.id for one in results)
    [_, rows], now = clock.after([sql.BY_INDEX, (_STILL_WAITING, [ids])])
    waiting = {id: (attempts, created_at) for id, attempts, created_at in rows}
    done, unpaid, again = [], [], []
    for movement, reply, _ in (one for one in results if one.movement.id in waiting):
        attempts, created_at = waiting[movement.id]
        never_came = reply.status == NO_SUCH_BET and now - created_at > BET_MAY_ARRIVE_FOR
        if movement.kind == MovementKind.BET and _is_from_the_wallet(reply):
            unpaid.append((movement, reply))
        elif reply.verdict is Verdict.ACCEPTED or (never_came and not movement.is_held):
            done.append((movement, reply))
        else:
            pause = min(timedelta(seconds=2 ** min(attempts, 10)), LONGEST_RETRY)
            due_at = now + pause * random.uniform(1, 1.2)
            again.append({"id": movement.id, "outcome": reply.status, "due_at": due_at})
    sent = [one for one, _ in done if one.is_held and one.amount]
    # Operators' accounts before players', as when a stake and a cancellation share a commit.
    held = journal.lock(operator_wallet(one.currency, one.operator_id) for one in sent)
    writes = [
        *movements.ending(((one.id, MovementState.DONE, reply.status) for one, reply in done), now),
        *debits.giving_up(unpaid, now),
        *([sql.Write(_TRY_AGAIN, again)] if again else []),
        *movements.noting(
            (one.movement.wallet, one.reply.balance, one.heard_at) for one in results
        ),
    ]
    posted = movements.posting(TransactionKind.SEAMLESS_SENT, sent, now, held)
    sql.together([*posted, *movements.joined(writes)])


@sql.atomic
def _repay(result: Result) -> None:
    """What is no longer owed by now goes straight back."""
    bet, reply, heard_at = result
    lock_player(Player(pk=UUID(bet.player_id)))
    if not sql.run(_STILL_WAITING, [sql.as_array([bet.id])]):
        return
    held, now = journal.lock([bet.wallet]), clock.now()
    queries = movements.posting(TransactionKind.SEAMLESS_DEBIT, [bet], now, held)
    queries += debts.repaying(
        [movements.posting_of(TransactionKind.SEAMLESS_DEBIT, bet)], held, now
    )
    excess = held[bet.wallet].balance
    back = [bet.followed_by(MovementKind.WIN, excess, is_held=True)] if excess else []
    writes = [
        *movements.ending([(bet.id, MovementState.DONE, reply.status)], now),
        *movements.adding(back, MovementState.WAITING, now, now),
        *movements.noting([(bet.wallet, reply.balance, heard_at)]),
    ]
    queries += movements.posting(TransactionKind.SEAMLESS_HELD, back, now, held)
    sql.together([*queries, sql.writing(writes)])
