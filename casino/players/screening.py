"""How higher apps, such as compliance, add controls. They register in `AppConfig.ready`."""

from collections.abc import Callable, Collection
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from casino.players.models import Player
from games.core.refusals import Refused


class Exit(StrEnum):
    """The doors by which money goes from a wallet to the outside."""

    REQUEST = "request"  # a withdrawal is asked for, and held
    APPROVAL = "approval"  # that withdrawal is cleared for sending
    DESK = "desk"  # a cashier pays at once
    TRANSFER = "transfer"  # to the operator's site
    LATE = "late"  # it has left already, and two people record that


class Outflow(NamedTuple):
    """Money on its way out. It has a `transaction` once it is posted."""

    player: Player
    amount: int
    currency: str
    exit: Exit
    transaction: UUID | None = None


class Screen(NamedTuple):
    """One app's controls. Each runs under the player's lock.

    `obstacle` says why nothing may be paid to the player now, and only staff are told. `vet` raises
    for a desk payout or a transfer that must not be paid. `notice` hears of each outflow once it is
    posted, and never refuses. `reconsider` hears that an obstacle may have arisen. `keeps_apart`
    says whether a player must not sit with any of these rivals.
    """

    name: str
    notice: Callable[[Outflow], object] = lambda outflow: None
    obstacle: Callable[[Player], Refused | None] = lambda player: None
    vet: Callable[[Outflow], object] = lambda outflow: None
    reconsider: Callable[[Player], object] = lambda player: None
    keeps_apart: Callable[[str, Collection[str]], bool] = lambda player, rivals: False


SCREENS: dict[str, Screen] = {}


def register(screen: Screen) -> None:
    SCREENS[screen.name] = screen


def notice(outflow: Outflow) -> None:
    for screen in SCREENS.values():
        screen.notice(outflow)


def obstacles(player: Player) -> list[Refused]:
    return [obstacle for screen in SCREENS.values() if (obstacle := screen.obstacle(player))]


def vet(outflow: Outflow) -> None:
    for screen in SCREENS.values():
        screen.vet(outflow)


def reconsider(player: Player) -> None:
    for screen in SCREENS.values():
        screen.reconsider(player)


def keeps_apart(player: str, rivals: Collection[str]) -> bool:
    return any(screen.keeps_apart(player, rivals) for screen in SCREENS.values())
