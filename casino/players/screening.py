"""Who looks at money on its way out, such as a compliance desk. Register in `AppConfig.ready`."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from casino.players.models import Player
from games.core.refusals import Refused


class Outflow(NamedTuple):
    """A withdrawal that the player has asked for, or with no `request`, one paid at once.

    A transfer to the operator's site is one of the latter.
    """

    player: Player
    amount: int
    currency: str
    transaction: UUID
    request: UUID | None = None
    is_transfer: bool = False


class Screen(NamedTuple):
    """`notice` runs in the outflow's transaction, under the player's lock, once it is posted.

    It never refuses, since the player would learn of that. `obstacle` says why none of the player's
    withdrawals may be approved now, and only staff are told.
    """

    name: str
    notice: Callable[[Outflow], object] = lambda outflow: None
    obstacle: Callable[[Player], Refused | None] = lambda player: None


SCREENS: dict[str, Screen] = {}


def register(screen: Screen) -> None:
    SCREENS[screen.name] = screen


def notice(outflow: Outflow) -> None:
    for screen in SCREENS.values():
        screen.notice(outflow)


def obstacles(player: Player) -> list[Refused]:
    return [obstacle for screen in SCREENS.values() if (obstacle := screen.obstacle(player))]
