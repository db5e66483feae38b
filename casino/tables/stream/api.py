"""Who may open a stream. Being ordinary routes, these share the API's errors, limits and CORS."""

from contextlib import suppress
from typing import Annotated, Any, Literal, cast
from urllib.parse import urlencode
from uuid import UUID

import msgspec
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import query
from casino.api.permissions import IsPlayer
from casino.tables.actors import actor_for
from casino.tables.api.events import EventStart, event_types
from casino.tables.registry import game_named
from casino.tables.reserved import heading_for
from casino.tables.rummy import absence
from casino.tables.rummy import models as rummy
from casino.tables.rummy.answers import RummyTicket
from casino.tables.stream import frames, grants, live, lobby, own
from casino.tables.stream.grants import Grant, Subject
from casino.users import tokens
from casino.users.authentication import BearerToken
from casino.users.models import User
from games.core.money import parse_play_currency
from games.core.parsing import parse
from games.core.refusals import Malformed

TICKET_SECONDS = 60
HANDED_OVER = "casino.tables.stream"
_Currency = Annotated[
    str, Meta(description="Of the live view's `balance`, if not the table's own.")
]


class StreamTicket(Struct, frozen=True):
    """Opens this table's stream, for a minute. For EventSource, which cannot send a token."""

    ticket: str
    url: str


class StreamStart(EventStart, frozen=True):
    view: (
        Annotated[Literal["live"], Meta(description="The whole table, and then what changes.")]
        | None
    ) = None
    currency: _Currency | None = None


class TicketRequest(Struct, frozen=True):
    after: (
        Annotated[int, Meta(ge=0, le=2**53, description="By default, the table's version now.")]
        | None
    ) = None
    view: Literal["live"] | None = None
    currency: _Currency | None = None


class Ticket(BaseAuthentication):
    parameter = "ticket"

    def authenticate(self, request: Request) -> tuple[User, tokens.Bearer] | None:
        if self.parameter not in request.query_params:
            return None
        signer = _signer(cast(Any, request.parser_context)["kwargs"]["id"])
        with suppress(signing.BadSignature):
            digest = signer.unsign(request.query_params[self.parameter], max_age=TICKET_SECONDS)
            if (bearer := tokens.find(digest)) and not (bearer.expired or bearer.waits):
                return bearer.user, bearer
        raise AuthenticationFailed("The ticket is not valid. Ask for a new one.", "invalid_ticket")


class TicketScheme(OpenApiAuthenticationExtension):
    target_class = Ticket
    name = "streamTicket"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "query", "name": Ticket.parameter}


class ErrorsAsJson(DefaultContentNegotiation):
    """A client that accepts only text/event-stream is still told why it was refused."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Stream(APIView):
    authentication_classes = [BearerToken, Ticket]
    content_negotiation_class = ErrorsAsJson

    @extend_schema(
        summary="A table's events as they commit, or its live view, redacted for the caller",
        description=(
            "Server-sent events. `id` is the version, and `data` is one event as JSON. "
            "With `view=live`, it is a LiveFrame."
        ),
        parameters=[
            *schema.parameters(StreamStart),
            OpenApiParameter(
                "Last-Event-ID", int, OpenApiParameter.HEADER, description="Overrides `after`."
            ),
        ],
        responses={(200, "text/event-stream"): schema.server_sent(*event_types(), live.LiveFrame)},
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        table = heading_for(request.user, id)
        wanted = query(request, StreamStart)
        _refuse_live_from_a_version(request)
        after, is_live = wanted.after, wanted.view == "live"
        if resumed := request.headers.get("Last-Event-ID"):
            after = parse({"after": resumed}, EventStart, from_text=True).after
        if after > table.version and not is_live:
            detail = f"The table is only at version {table.version}. Read it again."
            raise Malformed("version_ahead", detail, "after")

        viewer, response = actor_for(request.user), _opened()
        subject = Subject.LIVE_VIEW if is_live else Subject.EVENTS
        currency = parse_play_currency(wanted.currency or table.currency)
        where = {"table_id": str(id), "game": table.game, "currency": currency}
        if _keep_open(request, response, subject, **where, version=table.version, after=after):
            return response
        if is_live:
            audience = live.Audience(live.LiveTable(str(id)), [live.Watcher(viewer, currency)])
            response.writelines(live.advance([audience]).frames.values())
        else:
            game = game_named(table.game)
            response.write(frames.render(game, frames.load(game, str(id), after), viewer))
        return response


class QueueStream(APIView):
    permission_classes = [IsPlayer]
    content_negotiation_class = ErrorsAsJson

    @extend_schema(
        summary="One of your Rummy tickets: at once, and again the moment that it ends",
        description=(
            "Server-sent events. The stream closes after a ticket that is not `waiting`. If you "
            "close it sooner, the ticket is not seated until you ask after it again, and is "
            "cancelled after 30 seconds."
        ),
        responses={(200, "text/event-stream"): schema.server_sent(RummyTicket)},
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        ticket = get_object_or_404(rummy.Ticket, id=id, player_id=request.user.pk)
        response = _opened()
        response.write(lobby.frame(ticket))
        if ticket.status != rummy.TicketStatus.WAITING:
            return response
        absence.followed(ticket, sign_in=cast(Any, request.auth).digest)
        _keep_open(request, response, Subject.TICKET, ticket_id=str(id))
        return response


class OwnStream(APIView):
    permission_classes = [IsPlayer]
    content_negotiation_class = ErrorsAsJson

    @extend_schema(
        summary="Your wallets, tickets and turns: at once, and again whenever they change",
        description="Server-sent events. A change arrives within about a second.",
        responses={(200, "text/event-stream"): schema.server_sent(own.OwnFrame)},
    )
    def get(self, request: Request) -> HttpResponse:
        response = _opened()
        if not _keep_open(request, response, Subject.PLAYER):
            response.writelines(own.advance([own.Follower(str(request.user.pk))]).values())
        return response


class IssueTicket(APIView):
    @extend_schema(
        summary="A short-lived ticket for the stream's URL",
        parameters=schema.parameters(TicketRequest),
        request=None,
        responses={200: schema.record(StreamTicket)},
    )
    def post(self, request: Request, id: UUID) -> Response:
        table = heading_for(request.user, id)
        wanted = query(request, TicketRequest)
        _refuse_live_from_a_version(request)
        after = table.version if wanted.after is None else wanted.after
        ticket = _signer(id).sign(cast(Any, request.auth).digest)
        live_in = {"currency": parse_play_currency(wanted.currency)} if wanted.currency else {}
        start = urlencode({"view": wanted.view, **live_in} if wanted.view else {"after": after})
        url = request.build_absolute_uri(f"stream?{start}&ticket={ticket}")
        return Response(StreamTicket(ticket, url))


def _refuse_live_from_a_version(request: Request) -> None:
    if {"view", "after"} <= request.query_params.keys():
        detail = "The live view starts with the table as it is. Give after or view, not both."
        raise Malformed("invalid", detail, "after")


def _opened() -> HttpResponse:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(frames.OPENING, "text/event-stream", headers=headers)


def _keep_open(request: Request, response: HttpResponse, subject: Subject, **where: Any) -> bool:
    """False under plain WSGI, which cannot wait without a thread. The client then reconnects."""
    if not request.META.get("asgi.scope", {}).get(HANDED_OVER):
        return False
    grant = Grant(subject, actor_for(request.user), cast(Any, request.auth).digest, **where)
    response[grants.HEADER] = msgspec.json.encode(grant).hex()
    return True


def _signer(table_id: UUID) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"stream {table_id}", sep=".")


urlpatterns = [
    path("tables/<uuid:id>/stream", Stream.as_view()),
    path("tables/<uuid:id>/stream-ticket", IssueTicket.as_view()),
    path("rummy/queue/<uuid:id>/stream", QueueStream.as_view()),
    path("me/stream", OwnStream.as_view()),
]
