"""The lobby's routes. A ticket's stream is in casino.tables.stream."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.db.models import Exists, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import body, fields_of, query, record_of
from casino.api.idempotency import respond_once
from casino.api.paging import ListView
from casino.api.permissions import IsPlayer, needs
from casino.players.models import Player
from casino.players.seamless.debits import Debit
from casino.runtime.http import errands
from casino.tables.actors import operator_of
from casino.tables.models import Match, open_to
from casino.tables.rummy import absence, answers, parties, tickets
from casino.tables.rummy.answers import RummySeparation, RummyTicket, RummyTier
from casino.tables.rummy.models import Separation, Ticket, Tier
from games.core.refusals import Malformed


class TierFilter(Struct, frozen=True):
    is_open: bool | None = None


class TicketFilter(Struct, frozen=True):
    status: Literal["waiting", "matched", "cancelled", "expired"] | None = None


class TicketTerms(Struct, frozen=True):
    """With `will_seed`, the match waits up to five seconds for your `seat-seed`."""

    will_seed: bool = False


class NewTicket(TicketTerms, frozen=True):
    """Give `tier_id`, or an invitation's `code`."""

    tier_id: UUID | None = None
    code: Annotated[str, Meta(min_length=1, max_length=40)] | None = None


class NewInvitation(Struct, frozen=True):
    tier_id: UUID


class RummyInvitation(Struct, frozen=True):
    code: str
    tier_id: UUID
    expires_at: datetime


@schema.listing("List the lobby's tiers", RummyTier, TierFilter)
class Tiers(ListView):
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Tier]:
        is_open = query(self.request, TierFilter).is_open
        offered = Tier.objects.filter(open_to(operator_of(self.request.user)))
        return offered if is_open is None else offered.filter(is_open=is_open)

    def present(self, rows: Sequence[Tier]) -> list[RummyTier]:
        return [answers.tier_for(self.request.user, row) for row in rows]


class OneTier(APIView):
    @extend_schema(summary="A tier", responses={200: schema.record(RummyTier)})
    def get(self, request: Request, id: UUID) -> Response:
        queued_at = Exists(Ticket.objects.filter(player=request.user.pk, tier=id))
        operator = operator_of(request.user)
        known = Tier.objects.filter(open_to(operator) | queued_at) if operator else Tier.objects
        return Response(answers.tier_for(request.user, get_object_or_404(known, id=id)))


@schema.listing("List the pairs that are kept apart, newest first", RummySeparation)
class Separations(ListView):
    permission_classes = [needs("rummy.view_tier")]

    def get_queryset(self) -> QuerySet[Separation]:
        return Separation.objects.all()

    def present(self, rows: Sequence[Separation]) -> list[RummySeparation]:
        return [answers.separation(row) for row in rows]


class _ForPlayers(APIView):
    permission_classes = [IsPlayer]

    @property
    def player(self) -> Player:
        return Player(pk=self.request.user.pk)

    def own_ticket(self, id: UUID) -> Ticket:
        return get_object_or_404(Ticket, id=id, player=self.player)


class _TakesTickets(_ForPlayers):
    def terms(self, wanted: TicketTerms) -> dict[str, Any]:
        bearer: Any = self.request.auth
        request = {"sign_in": bearer, "debit": errands.run_for(self.request.META, Debit)}
        return {"player": self.player, "will_seed": wanted.will_seed, **request}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if fields_of(request).get("client_seed") is not None:
            detail = "No table is chosen yet. Send will_seed, and a new seed once you are matched."
            raise Malformed("seed_too_early", detail, "client_seed")


@schema.listing("Your tickets, newest first", RummyTicket, TicketFilter)
class Queue(_TakesTickets, ListView):
    def get_queryset(self) -> QuerySet[Ticket]:
        own = Ticket.objects.filter(player=self.player)
        status = query(self.request, TicketFilter).status
        return own.filter(status=status) if status else own

    def present(self, rows: Sequence[Ticket]) -> list[RummyTicket]:
        absence.asked_after(rows)
        return [answers.ticket(row) for row in rows]

    @schema.change(
        "Take a ticket, which holds the entry fee", NewTicket, RummyTicket, 201, key_required=True
    )
    def post(self, request: Request) -> Response:
        wanted = body(request, NewTicket)
        terms = self.terms(wanted)

        def take() -> RummyTicket:
            if wanted.code:
                return answers.ticket(
                    parties.accept(code=wanted.code, tier_id=wanted.tier_id, **terms)
                )
            if wanted.tier_id:
                return answers.ticket(tickets.queue(tier_id=wanted.tier_id, **terms))
            raise Malformed("required", "Give a tier_id, or an invitation's code.", "tier_id")

        return respond_once(request, take, key_required=True, status=201)


class OneTicket(_ForPlayers):
    @extend_schema(summary="One of your tickets", responses={200: schema.record(RummyTicket)})
    def get(self, request: Request, id: UUID) -> Response:
        ticket = self.own_ticket(id)
        absence.asked_after([ticket])
        return Response(answers.ticket(ticket))


class Cancel(_ForPlayers):
    @schema.change("Cancel a waiting ticket, and get the fee back", None, RummyTicket)
    def post(self, request: Request, id: UUID) -> Response:
        ticket = self.own_ticket(id)
        return respond_once(request, lambda: answers.ticket(tickets.cancel(ticket=ticket)))


class Invitations(_ForPlayers):
    @schema.change(
        "Make a code for a private match. Queue with it too", NewInvitation, RummyInvitation, 201
    )
    def post(self, request: Request) -> Response:
        def invite() -> RummyInvitation:
            made = parties.invite(host=self.player, tier_id=body(request, NewInvitation).tier_id)
            return RummyInvitation(made.code, made.tier_id, made.expires_at)

        return respond_once(request, invite, status=201)


class OneInvitation(_ForPlayers):
    @extend_schema(
        summary="An invitation, whose tier says what accepting it costs",
        responses={200: schema.record(RummyInvitation)},
    )
    def get(self, request: Request, code: str) -> Response:
        return Response(record_of(parties.invitation_with(code), RummyInvitation))


class Rematch(_TakesTickets):
    @schema.change(
        "Accept a rematch, within 15 seconds of the result",
        TicketTerms,
        RummyTicket,
        201,
        key_required=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        match, terms = get_object_or_404(Match, id=id), self.terms(body(request, TicketTerms))

        def accept() -> RummyTicket:
            return answers.ticket(parties.rematch(match=match, **terms))

        return respond_once(request, accept, key_required=True, status=201)


urlpatterns = [
    path("rummy/tiers", Tiers.as_view()),
    path("rummy/tiers/<uuid:id>", OneTier.as_view()),
    path("rummy/separations", Separations.as_view()),
    path("rummy/queue", Queue.as_view()),
    path("rummy/queue/<uuid:id>", OneTicket.as_view()),
    path("rummy/queue/<uuid:id>/cancel", Cancel.as_view()),
    path("rummy/invitations", Invitations.as_view()),
    path("rummy/invitations/<slug:code>", OneInvitation.as_view()),
    path("matches/<uuid:id>/rematch", Rematch.as_view()),
]
