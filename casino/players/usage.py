"""How much of a limit is used. Windows roll, so no midnight or time zone hands out a second day."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import F, Q, Sum
from django.db.models.functions import Coalesce

from casino.players.models import Limit, LimitKind, LimitPeriod, Player
from games.core.books import EntryKind, tickets, wallet
from games.core.records import WagerStatus
from ledger.models import Account, Entry

WINDOWS: dict[str, timedelta] = {
    LimitPeriod.DAY: timedelta(hours=24),
    LimitPeriod.WEEK: timedelta(days=7),
    LimitPeriod.MONTH: timedelta(days=30),
}

IN_PLAY = Q(status=WagerStatus.OPEN)
NEVER_PLAYED = Q(status__in=[WagerStatus.CANCELLED, WagerStatus.VOID])


def usage(player: Player, limits: Collection[Limit], now: datetime) -> dict[int, int]:
    """By the id of each limit, all in one currency. A player who is ahead has a negative loss."""
    on_deposits = [limit for limit in limits if limit.kind == LimitKind.DEPOSIT]
    on_play = [limit for limit in limits if limit.kind != LimitKind.DEPOSIT]
    totals = _deposited(player, on_deposits, now) | _played(player, on_play, now)
    return {limit.pk: int(totals[str(limit.pk)] or 0) for limit in limits}


def _starts(limits: list[Limit], now: datetime) -> dict[Limit, datetime]:
    return {limit: now - WINDOWS[limit.period] for limit in limits}


def _deposited(player: Player, limits: list[Limit], now: datetime) -> dict[str, int | None]:
    if not limits:
        return {}
    starts = _starts(limits, now)
    deposits = Entry.objects.filter(
        account__code=wallet(str(player.pk), limits[0].currency).code,
        kind=EntryKind.DEPOSIT,
        at__gt=min(starts.values()),
    )
    sums = {str(limit.pk): Sum("amount", filter=Q(at__gt=at)) for limit, at in starts.items()}
    return deposits.aggregate(**sums)


def _played(player: Player, limits: list[Limit], now: datetime) -> dict[str, int | None]:
    if not limits:
        return {}
    starts = _starts(limits, now)
    wagers = player.wagers.filter(
        Q(placed_at__gt=min(starts.values())) | IN_PLAY, ~NEVER_PLAYED, currency=limits[0].currency
    )
    lost = F("amount") - Coalesce("payout", 0)
    sums = {
        str(limit.pk): Sum("amount", filter=Q(placed_at__gt=at))
        if limit.kind == LimitKind.WAGER
        else Sum(lost, filter=Q(placed_at__gt=at) | IN_PLAY)
        for limit, at in starts.items()
    }
    waiting = Account.objects.filter(code=tickets(str(player.pk), limits[0].currency).code)
    fees = sum(waiting.values_list("balance", flat=True))
    return {limit: (total or 0) + fees for limit, total in wagers.aggregate(**sums).items()}
