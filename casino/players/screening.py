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
    TRANSFER = "transfer"  # to the operator's site, by a transfer or as a seamless win
    LATE = "late"  # it has left already, and two people record that


class Outflow(NamedTuple):
    """Money on its way out. It has a `transaction` once it is posted."""

    player: Player
    amount: int
    currency: str
    exit: Exit
    transaction: UUID | None = None


def _no_obstacle(player: Player) -> None:
    return None


def _no_vetting(outflow: Outflow) -> None:
    return None


class Screen(NamedTuple):
    """One app's controls. Each runs under the player's lock.

    `obstacle` says why nothing may be paid to the player now, and only staff are told. `vet` raises
    for a desk payout or a transfer that must not be paid. `notice` hears of each outflow once it is
    posted, and never refuses. `reconsider` hears that an obstacle may have arisen. `keeps_apart`
    says whether a player must not sit with any of these rivals.

    A deal's wins go to operators' wallets by the thousand. So `suspects` may say, with no lock, who
    of these players `obstacle` or `vet` could stop in that currency. Only they are asked about.
    """

    name: str
    notice: Callable[[Outflow], object] = lambda outflow: None
    obstacle: Callable[[Player], Refused | None] = _no_obstacle
    vet: Callable[[Outflow], object] = _no_vetting
    reconsider: Callable[[Player], object] = lambda player: None
    keeps_apart: Callable[[str, Collection[str]], bool] = lambda player, rivals: False
    suspects: Callable[[set[UUID], str], Collection[UUID]] = lambda players, currency: players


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


def suspects(players: set[UUID], currency: str) -> set[UUID]:
    return {
        player
        for screen in SCREENS.values()
        if (screen.obstacle, screen.vet) != (_no_obstacle, _no_vetting)
        for player in screen.suspects(players, currency)
    }


def reconsider(player: Player) -> None:
    for screen in SCREENS.values():
        screen.reconsider(player)


def keeps_apart(player: str, rivals: Collection[str]) -> bool:
    return any(screen.keeps_apart(player, rivals) for screen in SCREENS.values())
