"""How much of a limit is used. Windows roll, so no midnight or time zone hands out a second day."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q, Sum

from casino.players.models import Limit, LimitKind, LimitPeriod, Player
from games.core.books import EntryKind, tickets, wallet
from ledger import sql
from ledger.models import Entry

WINDOWS: dict[str, timedelta] = {
    LimitPeriod.DAY: timedelta(hours=24),
    LimitPeriod.WEEK: timedelta(days=7),
    LimitPeriod.MONTH: timedelta(days=30),
}

# For each window's start, what was staked and what was lost. Whatever is in play counts as lost
# however old it is, and a fee that waits in the lobby counts as both.
_PLAYED = """
    SELECT recent.staked + waiting.fees, recent.lost + waiting.fees + (
        SELECT coalesce(sum(amount) FILTER (WHERE placed_at <= start), 0) FROM tables_wager
        WHERE player_id = $1 AND currency = $2 AND status = 'open'
    )
    FROM unnest($3::timestamptz[]) WITH ORDINALITY AS windows(start, place),
    LATERAL (
        SELECT coalesce(sum(amount), 0), coalesce(sum(amount - coalesce(payout, 0)), 0)
        FROM tables_wager WHERE player_id = $1 AND currency = $2 AND placed_at > start
            AND status NOT IN ('cancelled', 'void')
    ) AS recent(staked, lost),
    (SELECT coalesce(sum(balance), 0) FROM ledger_account WHERE code = $4) AS waiting(fees)
    ORDER BY place
"""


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
    player_id, currency = str(player.pk), limits[0].currency
    starts = [at.isoformat() for at in _starts(limits, now).values()]
    values = (player_id, currency, sql.as_array(starts), tickets(player_id, currency).code)
    return {
        str(limit.pk): staked if limit.kind == LimitKind.WAGER else lost
        for limit, (staked, lost) in zip(limits, sql.run(_PLAYED, values), strict=True)
    }
