"""Follows the money that players whom a case holds lose to others at Rummy.

A held player is never told, and so plays on. Losing to a friend, who loses to another, must be no
way out.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.conf import settings

from casino.cases.models import Case
from casino.players.models import Player
from casino.tables.models import Wager
from games.core.records import WagerStatus


class _Loss(NamedTuple):
    at: datetime
    loser: UUID
    winner: UUID
    amount: int


def won_by(player: Player, currency: str, *, after: datetime | None) -> int:
    held_since = held_players()
    held_since.pop(player.pk, None)
    own = (loss for loss in _follow(held_since, currency)[0] if loss.winner == player.pk)
    return sum(loss.amount for loss in own if after is None or loss.at > after)


def held_players() -> dict[UUID, datetime]:
    """Each with the time since when a case has held them."""
    held_since: dict[UUID, datetime] = {}
    for case in Case.objects.holding().order_by("-opened_at").only("player", "rival", "opened_at"):
        held_since |= dict.fromkeys(filter(None, (case.player_id, case.rival_id)), case.opened_at)
    return held_since


def reached(held_since: dict[UUID, datetime], currency: str) -> set[UUID]:
    """Those players, and whoever has won enough of their money for that to be a sign."""
    return _follow(held_since, currency)[1]


def _follow(held_since: dict[UUID, datetime], currency: str) -> tuple[list[_Loss], set[UUID]]:
    """The losses of held money, and the players through whom it was followed."""
    losses: list[_Loss] = []
    followed, new, passed_on = set(held_since), set(held_since), []
    while new:
        losses += _losses_of(new, currency, min(held_since.values()))
        passed_on = list(_held_parts(sorted(losses), held_since))
        won = Counter[UUID]()
        for loss in passed_on:
            won[loss.winner] += loss.amount
        new = {one for one in won if won[one] >= settings.CASINO_LITTLE_PLAY[currency]} - followed
        followed |= new
    return passed_on, followed


def _losses_of(players: Collection[UUID], currency: str, since: datetime) -> Iterator[_Loss]:
    lost = Wager.objects.filter(
        player__in=players,
        status=WagerStatus.LOST,
        currency=currency,
        match__ended_at__gte=since,
        match__wagers__status=WagerStatus.WON,
    )
    columns = ("match__ended_at", "player", "match__wagers__player", "amount")
    return map(_Loss._make, lost.values_list(*columns))


def _held_parts(losses: list[_Loss], held_since: dict[UUID, datetime]) -> Iterator[_Loss]:
    """Of each loss, in order, the part that was held money."""
    in_hand = Counter[UUID]()
    for loss in losses:
        if loss.loser in held_since:
            amount = loss.amount if held_since[loss.loser] <= loss.at else 0
        else:
            amount = min(loss.amount, in_hand[loss.loser])
            in_hand[loss.loser] -= amount
        in_hand[loss.winner] += amount
        yield loss._replace(amount=amount)
