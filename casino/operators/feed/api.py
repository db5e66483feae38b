"""The feed's route."""

from typing import Annotated, Any

import msgspec
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import query
from casino.api.permissions import needs
from casino.api.transactions import LedgerTransaction
from casino.operators.feed import items, pages, webhooks_api


class FeedRange(Struct, frozen=True):
    after: Annotated[str, Meta(description="The last page's cursor. Without it, the start.")] = "0"
    types: Annotated[str, Meta(description="Such as transaction.posted,player.*")] = ""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 200


def _feed_schema() -> dict[str, Any]:
    """A field cannot be a union of untagged records, so each family has its own item here."""
    shapes = {
        "TransactionItem": LedgerTransaction,
        "TableEventItem": items.FeedTableEvent,
        "PlayerChangeItem": items.FeedPlayerChange,
        "RestoreItem": items.FeedRestore,
        "AlertItem": items.FeedAlert,
    }
    kinds = (
        msgspec.defstruct(name, [("data", data)], bases=(items.FeedItem,))
        for name, data in shapes.items()
    )
    properties = {
        "results": {"type": "array", "items": schema.record(*kinds)},
        "cursor": {"type": "string"},
        "more": {"type": "boolean"},
    }
    return {"type": "object", "required": list(properties), "properties": properties}


class Feed(APIView):
    permission_classes = [needs("feed.read_feed")]
    for_operators = {"GET"}

    @extend_schema(
        summary="Every transaction, table event, change to a player and alert, in one order",
        description=pages.FeedPage.__doc__,
        parameters=schema.parameters(FeedRange),
        responses={200: _feed_schema()},
    )
    def get(self, request: Request) -> Response:
        wanted = query(request, FeedRange)
        types = wanted.types.replace(",", " ").split()
        return Response(
            pages.page(after=wanted.after, types=types, limit=wanted.limit, caller=request.user)
        )


urlpatterns = [path("feed", Feed.as_view()), *webhooks_api.urlpatterns]
