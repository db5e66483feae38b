"""Which payouts take two people: those that bring a person's total of 24 hours over the threshold.

Each amount counts as its share of its own currency's threshold, so that nothing is converted.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Q

from casino.payments.models import OPEN, WithdrawalRequest, WithdrawalStatus
from casino.players.models import Player
from casino.players.protection.house_rules import PAYOUT_WINDOW
from casino.players.protection.linked_accounts import linked_to
from casino.players.screening import Exit, Outflow
from games.core.books import AccountKind, EntryKind
from games.core.money import format_money
from games.core.refusals import Refused
from ledger import clock
from ledger.models import Account, Entry


class _Payout(NamedTuple):
    """`waiting_since` is set for a request that nobody has approved."""

    share: Fraction
    request: UUID | None = None
    waiting_since: datetime | None = None


def needing_two(requests: Collection[WithdrawalRequest]) -> set[UUID]:
    """One that waits counts those asked for before it. One that is decided says what it took."""
    waiting = [one for one in requests if one.status == WithdrawalStatus.REQUESTED]
    recent = _recent({one.player_id for one in waiting})

    def takes_two(request: WithdrawalRequest) -> bool:
        share = _share(request.amount, request.currency)
        if request.status != WithdrawalStatus.REQUESTED:
            return share > 1 or request.approval_id is not None
        others = (one for one in recent[request.player_id] if one.request != request.id)
        asked = request.requested_at, request.id
        ahead = (o for o in others if not o.waiting_since or (o.waiting_since, o.request) < asked)
        return share + sum(one.share for one in ahead) > 1

    return {request.id for request in requests if takes_two(request)}


def needs_two(request: WithdrawalRequest) -> bool:
    return request.id in needing_two([request])


def left_for_one(player: UUID, currency: str) -> int:
    """The most that a cashier can still pay the player alone."""
    taken = sum(one.share for one in _recent([player])[player])
    return max(0, int((1 - taken) * settings.CASINO_LARGE_WITHDRAWAL[currency]))


def vet(outflow: Outflow) -> None:
    """A transfer is left to the operator, whose own desk pays it out."""
    if outflow.exit is not Exit.DESK:
        return
    if outflow.amount > (left := left_for_one(outflow.player.pk, outflow.currency)):
        raise Refused(
            "second_person_required",
            f"{rule(outflow.currency)} One person can pay {format_money(left, outflow.currency)} "
            "more. Queue this for the player instead.",
            "amount",
        )


def rule(currency: str) -> str:
    most = format_money(settings.CASINO_LARGE_WITHDRAWAL[currency], currency)
    return f"Paying a player more than {most} in 24 hours takes two people."


def _share(amount: int, currency: str) -> Fraction:
    return Fraction(amount, settings.CASINO_LARGE_WITHDRAWAL[currency])


def _recent(players: Collection[UUID]) -> dict[UUID, list[_Payout]]:
    """Each player's payouts, with those of the accounts that are linked to theirs."""
    linked = linked_to(list(Player.objects.filter(pk__in=players).select_related("user")))
    accounts = {player: [player, *(one.pk for one in linked[player])] for player in players}
    found = _paid_to({one for own in accounts.values() for one in own})
    return {player: [p for one in own for p in found[one]] for player, own in accounts.items()}


def _paid_to(players: Collection[UUID]) -> dict[UUID, list[_Payout]]:
    """What was paid at the desk, approved or asked for, and has not been given back."""
    found: dict[UUID, list[_Payout]] = defaultdict(list)
    if not players:
        return found
    since = clock.now() - PAYOUT_WINDOW
    owned = Account.objects.filter(kind=AccountKind.WALLET, owner__in=map(str, players))
    wallets = owned.in_bulk()
    paid = Entry.objects.filter(account__in=wallets, kind=EntryKind.WITHDRAWAL, at__gt=since)
    counted = set()
    for account, amount, id in paid.filter(amount__lt=0).values_list(
        "account", "amount", "transaction"
    ):
        counted.add(id)
        wallet = wallets[account]
        found[UUID(wallet.owner)].append(_Payout(_share(-amount, wallet.currency)))
    for one in WithdrawalRequest.objects.filter(
        Q(approved_at__gt=since) | Q(requested_at__gt=since),
        player__in=players,
        status__in=(*OPEN, WithdrawalStatus.PAID),
    ).exclude(payment__in=counted):
        waiting_since = None if one.approved_at else one.requested_at
        found[one.player_id].append(
            _Payout(_share(one.amount, one.currency), one.id, waiting_since)
        )
    return found
