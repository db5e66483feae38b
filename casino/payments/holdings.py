"""A player's payments and withdrawals, for their export and their erasure."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F

from casino.payments.models import Amendment
from casino.payments.providers import REFERENCE_KIND
from casino.players.holdings import Holding
from casino.players.models import Player
from casino.players.privacy import references


def _payments(player: Player) -> Iterable[Any]:
    fields = ("id", "kind", "reference", "amount", "currency", "at")
    return player.payments.order_by("id").values(*fields, through=F("provider__name"))


def _amendments(player: Player) -> Iterable[Any]:
    return Amendment.objects.filter(payment__player=player).values("id", "payment", "amount", "at")


def _withdrawals(player: Player) -> Iterable[Any]:
    """Never who decided or why, nor that a second person was asked."""
    fields = ("id", "status", "amount", "currency", "requested_at", "changed_at", "reference")
    return player.withdrawal_requests.order_by("id").values(*fields)


def _erase(player: Player) -> None:
    for rows in (player.payments, player.withdrawal_requests):
        references.erase(REFERENCE_KIND, rows.all())


HOLDINGS = (
    Holding("payments", _payments, erase=_erase),
    Holding("payment_amendments", _amendments),
    Holding("withdrawal_requests", _withdrawals),
)
