"""Holds each Baccarat table's new deals to the exact odds. It reads each deal once."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import takewhile
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import F, Sum

from casino.fairness.measures import Play, Tallies
from casino.fairness.models import Stray, Watch
from casino.tables.models import Deal, Table, Wager
from games.baccarat.game import BACCARAT
from games.baccarat.records import BaccaratDealResult
from games.baccarat.rules import BaccaratRules, Spot
from games.core.records import DealStatus, WagerStatus
from ledger import clock, sql

logger = logging.getLogger(__name__)

DEALS_AT_ONCE = 2000
FIRST_LOOKS_BACK = timedelta(days=1)


def catch_up() -> None:
    for table_id in Table.objects.filter(game=BACCARAT.name).values_list("id", flat=True):
        try:
            _catch_up(table_id)
        except (ValueError, LookupError):  # a damaged deal must not blind the watch on the rest
            logger.exception("Table %s cannot be held to its odds.", table_id)


@transaction.atomic
def _catch_up(table_id: UUID) -> None:
    if not sql.take_turn(f"watch {table_id}", wait=False):
        return
    deals = Deal.objects.filter(table=table_id).defer("cards").order_by("id")
    if not (watch := Watch.objects.filter(table=table_id).first()):
        old = deals.filter(ended_at__lt=clock.now() - FIRST_LOOKS_BACK).values_list("id", flat=True)
        watch = Watch.objects.create(table_id=table_id, last_deal=old.last())
    unread = deals.filter(id__gt=watch.last_deal) if watch.last_deal else deals
    if not (ended := list(takewhile(lambda deal: deal.ended_at, unread[:DEALS_AT_ONCE]))):
        return
    tallies, plays = msgspec.convert(watch.tallies, Tallies), _plays(ended)
    for deal in (one for one in ended if one.status == DealStatus.FINISHED):
        rules = msgspec.convert(deal.rules, BaccaratRules)
        result = msgspec.convert(deal.result, BaccaratDealResult)
        for measure, currency, tally in tallies.add(rules, result, plays[deal.id]):
            Stray.objects.create(
                table_id=table_id,
                noticed_at=clock.now(),
                ended_at=deal.ended_at or deal.started_at,
                measure=measure,
                currency=currency,
                deals=tally.results,
                observed=tally.observed,
                expected=round(tally.expected),
            )
    watch.last_deal, watch.tallies = ended[-1].id, msgspec.to_builtins(tallies)
    watch.save()


def _plays(deals: Sequence[Deal]) -> dict[UUID, dict[str, Play]]:
    """By deal and currency. A test account's losses cost nobody, and could hide a cheat's wins."""
    played = Wager.objects.filter(deal__in=deals, player__is_test=False).exclude(
        status__in=(WagerStatus.CANCELLED, WagerStatus.VOID)
    )
    sums = played.values_list("deal", "currency", "spot").order_by("spot")
    plays: dict[UUID, dict[str, Play]] = defaultdict(dict)
    for deal, currency, spot, staked, net in sums.annotate(
        staked=Sum("amount"), net=Sum(F("payout") - F("amount"))
    ):
        so_far = plays[deal].get(currency, Play({}, 0))
        plays[deal][currency] = Play({**so_far.stakes, Spot(spot): staked}, so_far.net + net)
    return plays
