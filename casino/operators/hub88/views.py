"""The routes under /hub88/CODE/. They speak as that reference does, and not as our API does."""

from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.core import signing
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from msgspec import Meta, Struct
from rest_framework.exceptions import ParseError

from casino.adminkit.names import as_uuid
from casino.api.formats import check_storable
from casino.operators import launching
from casino.operators.hub88 import launches
from casino.operators.operators_api import offers_to
from casino.players.seamless import hub88
from casino.players.seamless.models import Movement, Stake, WalletLink
from casino.runtime import rollbacks
from casino.tables.actors import actor_for
from casino.tables.models import Wager
from casino.tables.stories import Telling
from casino.users import throttling
from games.core.currencies import PLAY_MONEY
from games.core.parsing import parse
from games.core.refusals import Malformed, Missing, Rejection

ROUND_PAGE_LASTS = timedelta(hours=1)
_CATEGORIES = {"baccarat": "Baccarat", "rummy": "Table Games"}
_SIGNER = signing.TimestampSigner(salt="hub88 round")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"


class RoundRequest(Struct, frozen=True):
    """A movement's id, or else a round's."""

    transaction_uuid: Annotated[str, Meta(max_length=255)] | None = None
    round: Annotated[str, Meta(max_length=255)] | None = None


def _signed(answer: Callable[[HttpRequest, WalletLink, Any], Any]) -> Callable[..., HttpResponse]:
    """A wrong signature and a code that is nobody's get the same refusal."""

    @csrf_exempt
    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        link = WalletLink.objects.filter(operator__code=code).select_related("set_by").first()
        signature = request.headers.get(hub88.SIGNATURE, "")
        if not (link and hub88.is_signed(request.body, signature, link.public_key)):
            status = 429 if throttling.spend_anonymously(request) else 401
            return _json({"error": "RS_ERROR_INVALID_SIGNATURE"}, status)
        try:
            if rollbacks.is_unconfirmed():
                raise rollbacks.refusal()
            return _json(answer(request, link, _fields(request.body)))
        except Rejection as rejection:
            status = 400 if isinstance(rejection, Malformed) else 404
            return _json({"error": rejection.detail, "code": rejection.code}, status)

    return view


def _fields(body: bytes) -> Any:
    try:
        check_storable(fields := msgspec.json.decode(body))
    except (msgspec.DecodeError, UnicodeError, RecursionError, ParseError):
        raise Malformed("parse_error", "The body must be a JSON object.") from None
    return fields


def _json(answer: Any, status: int = 200) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(msgspec.json.encode(answer), "application/json", status, headers=headers)


def game_url(request: HttpRequest, link: WalletLink, fields: Any) -> Any:
    wanted = parse(fields, launches.GameUrlRequest)
    player, code = launches.launch(link, wanted)
    return {"url": launching.address(request, player, code, wanted.language)}


def game_list(request: HttpRequest, link: WalletLink, fields: Any) -> Any:
    thumb, background = (
        request.build_absolute_uri(static(f"play/images/{name}.svg")) for name in ("icon", "felt")
    )
    return [
        {
            "game_code": offer.id,
            "name": offer.name,
            "product": "Casino back office",
            "category": _CATEGORIES.get(offer.game, "Table Games"),
            "enabled": offer.is_open,
            "platforms": ["GPL_DESKTOP", "GPL_MOBILE"],
            "url_thumb": thumb,
            "url_background": background,
            "freebet_support": False,
            "demo_game_support": PLAY_MONEY in offer.currencies,
            "blocked_countries": sorted(settings.CASINO_BARRED_COUNTRIES),
            "currencies": [one for one in offer.currencies if one != PLAY_MONEY],
        }
        for offer in offers_to(link.operator_id)
    ]


def game_round(request: HttpRequest, link: WalletLink, fields: Any) -> Any:
    wanted = parse(fields, RoundRequest)
    named = Q(id=as_uuid(wanted.transaction_uuid or "")) | Q(round=as_uuid(wanted.round or ""))
    movement = Movement.objects.filter(named, operator__code=link.operator_id).first()
    if movement is None:
        raise Missing("unknown_round", "No round or transaction of yours has that id.")
    page = reverse("hub88_round", args=[_SIGNER.sign(str(movement.round))])
    return {"url": request.build_absolute_uri(page)}


@require_safe
def round_page(request: HttpRequest, ticket: str) -> HttpResponse:
    """For the operator's support desk: one player's part of a round, with no rival in it."""
    try:
        round_id = UUID(_SIGNER.unsign(ticket, max_age=ROUND_PAGE_LASTS))
    except signing.BadSignature:
        return _framable(render(request, "operators/round.html", status=404))
    staked = Stake.objects.filter(bet__round=round_id).values("wager_id")
    wagers = list(Wager.objects.filter(id__in=staked).select_related("table").order_by("id"))
    story = None
    if wagers and (deal := wagers[0].deal):
        viewer = actor_for(wagers[0].player.user)
        story = Telling(deal, viewer, [wager.id for wager in wagers]).story()
    context = {
        "round": round_id,
        "story": story,
        "wagers": [(one, story.wagers.get(str(one.id), ()) if story else ()) for one in wagers],
        "movements": Movement.objects.filter(round=round_id).order_by("created_at", "id"),
    }
    return _framable(render(request, "operators/round.html", context))


def _framable(response: HttpResponse) -> HttpResponse:
    response["Content-Security-Policy"], response["Cache-Control"] = _POLICY, "no-store"
    response.xframe_options_exempt = True  # the reference lets an operator frame it
    return response


urlpatterns = [
    path("<slug:code>/game/url", _signed(game_url)),
    path("<slug:code>/game/list", _signed(game_list)),
    path("<slug:code>/game/round", _signed(game_round)),
    path("rounds/<str:ticket>", round_page, name="hub88_round"),
]
