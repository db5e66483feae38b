"""Movements in a player's export, at their erasure, and as the subjects of log entries."""

from collections.abc import Iterable
from typing import Any

from casino.adminkit.values import Terms
from casino.players.holdings import Holding
from casino.players.models import Player
from casino.players.seamless.models import UNFINISHED, Movement, WalletSession
from casino.staff.subjects import SubjectType, finder
from games.core.refusals import Refused


def _export(player: Player) -> Iterable[Any]:
    fields = ("id", "kind", "state", "currency", "amount", "round", "created_at")
    return Movement.objects.filter(player=player).order_by("id").values(*fields)


def _unfinished(player: Player) -> Refused | None:
    if Movement.objects.filter(player=player, state__in=UNFINISHED).exists():
        return Refused("money_left", "The operator's wallet has yet to be told of some play.")
    return None


def _erase(player: Player) -> None:
    WalletSession.objects.filter(player=player).delete()
    Movement.objects.filter(player=player).update(token="")


HOLDING = Holding("wallet_movements", _export, obstacle=_unfinished, erase=_erase)
MOVEMENT = SubjectType(
    "movement", Movement, finder(Movement.objects.all(), terms=Terms(people=Player))
)
