"""How much of a limit is used. Windows roll, so no midnight or time zone hands out a second day."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from itertools import chain

from django.db.models import Q, Sum
from django.db.models.functions import Greatest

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
    return deposited(player, limits, now) | played({str(player.pk): limits}, now)


def played(limits_of: Mapping[str, Collection[Limit]], now: datetime) -> dict[int, int]:
    """`usage` of the wager and loss limits of many players, in one round trip."""
    asked, queries = [], []
    for player_id, limits in limits_of.items():
        if on_play := [limit for limit in limits if limit.kind != LimitKind.DEPOSIT]:
            currency = on_play[0].currency
            starts = sql.as_array((now - WINDOWS[limit.period]).isoformat() for limit in on_play)
            queries.append(
                (_PLAYED, (player_id, currency, starts, tickets(player_id, currency).code))
            )
            asked += on_play
    totals = chain.from_iterable(sql.together(queries) if queries else ())
    return {
        limit.pk: int(staked if limit.kind == LimitKind.WAGER else lost)
        for limit, (staked, lost) in zip(asked, totals, strict=True)
    }


def deposited(
    player: Player, limits: Collection[Limit], now: datetime, *, coming_back: int = 0
) -> dict[int, int]:
    """`usage` of the deposit limits: deposits, and transfers in less transfers out.

    Transfers out give no deposit back. They make room only for a transfer in, of `coming_back`.
    """
    starts = {one: now - WINDOWS[one.period] for one in limits if one.kind == LimitKind.DEPOSIT}
    if not starts:
        return {}
    entries = Entry.objects.filter(
        account__code=wallet(str(player.pk), next(iter(starts)).currency).code,
        kind__in=(EntryKind.DEPOSIT, EntryKind.TRANSFER_IN, EntryKind.TRANSFER_OUT),
        at__gt=min(starts.values()),
    )
    sums, is_deposit = {}, Q(kind=EntryKind.DEPOSIT)
    entries = entries.exclude(is_deposit, amount__lt=0)  # an amendment gives nothing back
    for limit, start in starts.items():
        deposits, transfers = (
            Sum("amount", filter=kinds & Q(at__gt=start), default=0)
            for kinds in (is_deposit, ~is_deposit)
        )
        sums[str(limit.pk)] = deposits + Greatest(transfers, -coming_back)
    return {int(id): int(total) for id, total in entries.aggregate(**sums).items()}
