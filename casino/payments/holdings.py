"""A player's payments and withdrawals, for their export and their erasure."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, QuerySet

from casino.payments.providers import erased_form
from casino.players.holdings import Holding
from casino.players.models import Player


def _payments(player: Player) -> Iterable[Any]:
    fields = ("id", "kind", "reference", "amount", "currency", "at")
    return player.payments.order_by("id").values(*fields, through=F("provider__name"))


def _withdrawals(player: Player) -> Iterable[Any]:
    """Never who decided or why, nor that a second person was asked."""
    fields = ("id", "status", "amount", "currency", "requested_at", "changed_at", "reference")
    return player.withdrawal_requests.order_by("id").values(*fields)


def _erase_references(rows: QuerySet) -> None:
    """A provider can tell whose a reference is."""
    theirs = list(rows.exclude(reference=""))
    for one in theirs:
        one.reference = erased_form(one.reference)
    rows.model.objects.bulk_update(theirs, ["reference"], batch_size=500)


HOLDINGS = (
    Holding("payments", _payments, erase=lambda player: _erase_references(player.payments.all())),
    Holding(
        "withdrawal_requests",
        _withdrawals,
        erase=lambda player: _erase_references(player.withdrawal_requests.all()),
    ),
)
