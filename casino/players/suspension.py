"""Freezing an account while staff look into it: no deposits, withdrawals or new play."""

from typing import Any

from django.db import transaction

from casino.players.barring import barring
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.staff import log


@transaction.atomic
def suspend(*, player: Player, reason: str, by: Any) -> bool:
    """Returns False if the player was suspended already."""
    with barring(player):
        return _set_suspended(player, True, reason, by)


def reinstate(*, player: Player, reason: str, by: Any) -> bool:
    """Returns False if the player was not suspended. An exclusion goes on regardless."""
    return _set_suspended(player, False, reason, by)


@transaction.atomic
def _set_suspended(player: Player, suspended: bool, reason: str, by: Any) -> bool:
    reason = log.required_reason(reason)
    if lock_player(player).suspended == suspended:
        return False
    player.suspended = suspended
    player.save(update_fields=["suspended"])
    log.record(
        actor_id=by.pk,
        action="player_suspended" if suspended else "player_reinstated",
        subject_type="player",
        subject_id=player.pk,
        reason=reason,
        before={"suspended": not suspended},
        after={"suspended": suspended},
    )
    return True
