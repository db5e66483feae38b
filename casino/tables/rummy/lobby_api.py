"""The lobby's routes. A ticket's stream is in casino.tables.stream."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.db.models import Exists, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.formats import fields_of, query, record_of
from casino.api.paging import ListView
from casino.api.permissions import IsPlayer, needs
from casino.players.models import Player
from casino.players.seamless.debits import Debit
from casino.runtime.http import errands
from casino.tables.actors import operator_of
from casino.tables.models import Match, open_to
from casino.tables.rummy import absence, answers, parties, tickets
from casino.tables.rummy.answers import RummyTicket, RummyTier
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


@routes.lists("List the lobby's tiers", RummyTier, TierFilter)
class Tiers(ListView):
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Tier]:
        is_open = query(self.request, TierFilter).is_open
        offered = Tier.objects.filter(open_to(operator_of(self.request.user)))
        return offered if is_open is None else offered.filter(is_open=is_open)

    def present(self, rows: Sequence[Tier]) -> list[RummyTier]:
        return [answers.tier_for(self.request.user, row) for row in rows]


class OneTier(APIView):
    @routes.reads("A tier")
    def get(self, request: Request, id: UUID) -> RummyTier:
        queued_at = Exists(Ticket.objects.filter(player=request.user.pk, tier=id))
        operator = operator_of(request.user)
        known = Tier.objects.filter(open_to(operator) | queued_at) if operator else Tier.objects
        return answers.tier_for(request.user, get_object_or_404(known, id=id))


@routes.lists("List the pairs that are kept apart, newest first", answers.separation)
class Separations(ListView):
    permission_classes = [needs("rummy.view_tier")]
    queryset = Separation.objects.all()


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


@routes.lists("Your tickets, newest first", RummyTicket, TicketFilter)
class Queue(_TakesTickets, ListView):
    def get_queryset(self) -> QuerySet[Ticket]:
        own = Ticket.objects.filter(player=self.player)
        status = query(self.request, TicketFilter).status
        return own.filter(status=status) if status else own

    def present(self, rows: Sequence[Ticket]) -> list[RummyTicket]:
        absence.asked_after(rows)
        return [answers.ticket(row) for row in rows]

    @routes.changes("Take a ticket, which holds the entry fee", status=201, key_required=True)
    def post(self, request: Request, sent: NewTicket) -> RummyTicket:
        terms = self.terms(sent)
        if sent.code:
            return answers.ticket(parties.accept(code=sent.code, tier_id=sent.tier_id, **terms))
        if sent.tier_id:
            return answers.ticket(tickets.queue(tier_id=sent.tier_id, **terms))
        raise Malformed("required", "Give a tier_id, or an invitation's code.", "tier_id")


class OneTicket(_ForPlayers):
    @routes.reads("One of your tickets")
    def get(self, request: Request, id: UUID) -> RummyTicket:
        ticket = self.own_ticket(id)
        absence.asked_after([ticket])
        return answers.ticket(ticket)


class Cancel(_ForPlayers):
    @routes.changes("Cancel a waiting ticket, and get the fee back")
    def post(self, request: Request, id: UUID) -> RummyTicket:
        return answers.ticket(tickets.cancel(ticket=self.own_ticket(id)))


class Invitations(_ForPlayers):
    @routes.changes("Make a code for a private match. Queue with it too", status=201)
    def post(self, request: Request, sent: NewInvitation) -> RummyInvitation:
        return record_of(parties.invite(host=self.player, tier_id=sent.tier_id), RummyInvitation)


class OneInvitation(_ForPlayers):
    @routes.reads("An invitation, whose tier says what accepting it costs")
    def get(self, request: Request, code: str) -> RummyInvitation:
        return record_of(parties.invitation_with(code), RummyInvitation)


class Rematch(_TakesTickets):
    @routes.changes(
        "Accept a rematch, within 15 seconds of the result", status=201, key_required=True
    )
    def post(self, request: Request, id: UUID, sent: TicketTerms) -> RummyTicket:
        match = get_object_or_404(Match, id=id)
        return answers.ticket(parties.rematch(match=match, **self.terms(sent)))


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
