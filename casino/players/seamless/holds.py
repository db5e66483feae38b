"""A win is a payout, so it waits in the outbox while a case, or any other screen, holds its player.

A rollback only gives the player's own stake back, and always goes.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from casino.players import screening
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.screening import Exit, Outflow
from casino.players.seamless import models
from casino.players.seamless.models import MovementKind, MovementState
from casino.players.seamless.movements import Movement
from games.core.refusals import Refused
from ledger import clock, sql

LOOK_AGAIN_AFTER = timedelta(minutes=1)
# How the outcome of a win that is kept back begins. It is for staff alone.
HELD = "Held here: "


def keep_back(due: Sequence[Movement]) -> set[UUID]:
    """Puts off those that must not be sent now, with the reason for staff. Returns their ids."""
    wins = defaultdict(list)
    for one in due:
        if one.kind == MovementKind.WIN and one.amount:
            wins[one.currency].append(one)
    kept = set()
    for currency, own in wins.items():
        suspects = screening.suspects({UUID(one.player_id) for one in own}, currency)
        for win in (one for one in own if UUID(one.player_id) in suspects):
            try:
                screen(UUID(win.player_id), win.amount, win.currency)
            except Refused as hold:
                waiting = models.Movement.objects.filter(id=win.id, state=MovementState.WAITING)
                waiting.update(outcome=HELD + hold.detail, due_at=clock.now() + LOOK_AGAIN_AFTER)
                kept.add(win.id)
    return kept


@sql.atomic
def screen(player_id: UUID, amount: int, currency: str) -> None:
    """Raises what keeps this win from leaving."""
    player = lock_player(Player(pk=player_id))
    for obstacle in screening.obstacles(player):
        raise obstacle
    screening.vet(Outflow(player, amount, currency, Exit.TRANSFER))
