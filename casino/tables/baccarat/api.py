"""The routes that change no table. Each command has its route from casino.tables."""

from typing import Annotated
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import routes, schema
from casino.api.formats import body
from casino.tables.actors import actor_for
from casino.tables.execution import apply_deadline
from casino.tables.models import Table
from casino.tables.path.history import StoredHistory
from casino.tables.path.orders import TableNow
from games.baccarat.cards import odds
from games.baccarat.cards.tableau import Tableau
from games.baccarat.commands import Preview
from games.baccarat.play.preview import DealPreview, preview
from games.baccarat.rules import MAX_DECKS, BaccaratRules, Pays, SideBet
from games.core import lifecycle
from games.core.fields import BASIS_POINTS
from games.core.parsing import parse
from ledger import clock

_DEFAULTS = BaccaratRules()


class PayTable(Struct, frozen=True):
    decks: Annotated[int, Meta(ge=1, le=MAX_DECKS)] = _DEFAULTS.decks
    tableau: Tableau = _DEFAULTS.tableau
    commission_bp: Annotated[int, Meta(ge=0, le=BASIS_POINTS)] = _DEFAULTS.commission_bp
    tie_pays: Pays = _DEFAULTS.tie_pays
    pair_pays: Pays = _DEFAULTS.pair_pays
    banker_six_pays_half: bool = _DEFAULTS.banker_six_pays_half
    side_bets: Annotated[
        str, Meta(max_length=200, description=f"Any of {', '.join(SideBet)}, with commas between.")
    ] = ""

    def rules(self) -> BaccaratRules:
        names = [name.strip() for name in self.side_bets.split(",") if name.strip()]
        return parse(asdict(self) | {"side_bets": names}, BaccaratRules)


class Odds(Struct, frozen=True):
    """`house_edge` has each spot, and `pair` for one hand's. `exact_edge` has it as "n/d"."""

    combinations: odds.Combinations
    house_edge: dict[str, float]
    exact_edge: dict[str, str]


class ExactOdds(APIView):
    @routes.reads("The exact odds of a fresh shoe")
    def get(self, request: Request, wanted: PayTable) -> Odds:
        rules = wanted.rules()
        edges = {str(spot): edge for spot, edge in odds.house_edges(rules).items()}
        edges["pair"] = edges["player_pair"]
        return Odds(
            odds.combinations(rules.decks, rules.tableau),
            house_edge={spot: float(edge) for spot, edge in edges.items()},
            exact_edge={spot: str(edge) for spot, edge in edges.items()},
        )


class PreviewCards(APIView):
    @extend_schema(
        operation_id="tables_preview",
        summary="The totals of the cards so far, and who draws next",
        description="Changes nothing. For dealers.",
        request=schema.json_body(Preview),
        responses={200: schema.record(DealPreview)},
    )
    def post(self, request: Request, id: UUID) -> Response:
        dealer = actor_for(request.user)
        lifecycle.require_power(Preview, dealer)
        cards = body(request, Preview)
        apply_deadline(id)
        table = TableNow.of(get_object_or_404(Table, id=id), clock.now())
        history = StoredHistory(table.game, table.state)
        lifecycle.permit(table.game, table.state, Preview, dealer, history)
        return Response(preview(table.state, cards))


urlpatterns = [
    path("baccarat/odds", ExactOdds.as_view()),
    path("tables/<uuid:id>/preview", PreviewCards.as_view()),
]
