"""Deals, matches and wagers: one for anyone, lists for auditors."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api import routes, schema
from casino.api.filters import Period, narrowed
from casino.api.formats import query
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.tables.actors import actor_for
from casino.tables.api import answers
from casino.tables.api.named_view import NamedView
from casino.tables.models import Deal, Match, Wager
from casino.tables.registry import game_named
from casino.tables.reserved import refuse_hidden
from games.core.fields import Identifier


class MatchFilter(Period, frozen=True):
    table: UUID | None = None
    player: UUID | None = None


class DealFilter(MatchFilter, frozen=True):
    match: UUID | None = None
    game: Identifier | None = None


class WagerFilter(MatchFilter, frozen=True):
    match: UUID | None = None
    deal: UUID | None = None


def deals() -> QuerySet[Deal]:
    return Deal.objects.select_related("table", "shuffle").defer("table__snapshot")


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("table").defer("table__snapshot")


def played_by(player: UUID) -> Q:
    """The deals that a player wagered on or was dealt into."""
    wagers = Wager.objects.filter(player_id=player)
    seated = Deal.objects.filter(match__in=wagers.values("match"), players__contains=[player])
    return Q(id__in=wagers.filter(deal__isnull=False).values("deal").union(seated.values("id")))


class RecordList(NamedView, ListView):
    permission_classes = [needs("tables.audit_log")]

    def player(self, wanted: MatchFilter) -> UUID | None:
        """Whose records to list; None for everyone's."""
        return wanted.player


class OneDeal(NamedView):
    @extend_schema(
        summary="A deal: its cards, its result, the caller's wagers and the shuffle's proof",
        responses={200: schema.record(*answers.deal_types())},
    )
    def get(self, request: Request, id: UUID) -> Response:
        deal = get_object_or_404(deals(), id=id)
        refuse_hidden(request.user, deal.table)
        return Response(answers.deals([deal], actor_for(request.user))[0])


class OneMatch(NamedView):
    @extend_schema(summary="A match", responses={200: schema.record(*answers.match_types())})
    def get(self, request: Request, id: UUID) -> Response:
        match = get_object_or_404(matches(), id=id)
        refuse_hidden(request.user, match.table)
        return Response(answers.matches([match], actor_for(request.user))[0])


@extend_schema_view(
    get=extend_schema(
        summary="List deals, newest first",
        parameters=schema.parameters(DealFilter),
        responses={200: schema.record(*answers.deal_types())},
    )
)
class Deals(RecordList):
    def get_queryset(self) -> QuerySet[Deal]:
        wanted = query(self.request, DealFilter)
        found = narrowed(deals(), wanted, "started_at", table=wanted.table, match=wanted.match)
        if wanted.game:
            found = found.filter(table__game=game_named(wanted.game).name)
        player = self.player(wanted)
        return found.filter(played_by(player)) if player else found

    def present(self, rows: Sequence[Deal]) -> list[answers.Deal]:
        return answers.deals(rows, actor_for(self.request.user))


@extend_schema_view(
    get=extend_schema(
        summary="List matches, newest first",
        parameters=schema.parameters(MatchFilter),
        responses={200: schema.record(*answers.match_types())},
    )
)
class Matches(RecordList):
    def get_queryset(self) -> QuerySet[Match]:
        wanted = query(self.request, MatchFilter)
        player = self.player(wanted)
        seats = Wager.objects.filter(player=player).values("match") if player else None
        return narrowed(matches(), wanted, "started_at", table=wanted.table, id__in=seats)

    def present(self, rows: Sequence[Match]) -> list[dict[str, Any]]:
        return answers.matches(rows, actor_for(self.request.user))


@routes.lists("List wagers and entry fees, newest first", answers.wager, WagerFilter)
class Wagers(RecordList):
    def get_queryset(self) -> QuerySet[Wager]:
        wanted = query(self.request, WagerFilter)
        return narrowed(
            Wager.objects.all(),
            wanted,
            "placed_at",
            table=wanted.table,
            player=self.player(wanted),
            match=wanted.match,
            deal=wanted.deal,
        )
