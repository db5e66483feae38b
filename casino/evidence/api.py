"""The transparency log, which is public, and a player's receipts."""

from typing import Annotated, Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct, field
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes, schema
from casino.api.files import FileView
from casino.api.formats import query
from casino.api.permissions import IsPlayer
from casino.evidence.receipts.format import DealReceipt
from casino.evidence.receipts.making import DEALS, may_fetch_any, receipt_for, receipt_of
from casino.evidence.seals.lineage import LogKeys
from casino.evidence.tlog import merkle
from casino.evidence.tree import cosigning, head, identity
from casino.evidence.tree.nodes import Tree
from casino.runtime import software
from casino.tables.actors import actor_for
from games.core.refusals import Forbidden, Malformed, Missing

TreeSize = Annotated[int, Meta(ge=0)]


class CheckpointChoice(Struct, frozen=True):
    witnessed: Annotated[bool, Meta(description="The latest that has a cosignature.")] = False


class TreeSizes(Struct, frozen=True):
    old: TreeSize = field(name="from")
    to: TreeSize


class ConsistencyProof(Struct, frozen=True):
    """In the order of RFC 9162. There are none from 0, or between equal sizes."""

    hashes: list[bytes]


class Public(APIView):
    """A player's requests count as theirs, so that a crowd behind one address is not refused."""

    permission_classes = [AllowAny]

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)


class LatestCheckpoint(Public, FileView):
    @extend_schema(
        summary="The log's latest checkpoint, as a C2SP signed note",
        parameters=schema.parameters(CheckpointChoice),
        responses={(200, "text/plain"): OpenApiTypes.STR},
    )
    def get(self, request: Request) -> HttpResponse:
        checkpoint, witnessed = head.latest(), cosigning.witnessed()
        only_witnessed = query(request, CheckpointChoice).witnessed
        if only_witnessed and not witnessed:
            raise Missing("not_found", "No witness has cosigned this log yet.")
        if witnessed and (only_witnessed or witnessed.size >= checkpoint.size):
            checkpoint = witnessed
        return HttpResponse(str(checkpoint), content_type="text/plain; charset=utf-8")


class VerifierKeys(Public):
    @routes.reads("The log's keys, its changes of key, its restores and its witnesses")
    def get(self, request: Request) -> LogKeys:
        return identity.log_keys()


class RunningSoftware(Public):
    @routes.reads("The version and the digest of the software that answers")
    def get(self, request: Request) -> software.Software:
        return software.running()


class Consistency(Public):
    @routes.reads("Proof that the log at one size begins with the log at another")
    def get(self, request: Request, wanted: TreeSizes) -> ConsistencyProof:
        signed = head.latest().size
        if wanted.to > signed:
            raise Malformed("beyond_the_log", f"The log has only {signed} rows.", "to")
        if wanted.old > wanted.to:
            raise Malformed("sizes_reversed", "`from` must not be above `to`.", "from")
        hashes = merkle.consistency_proof(Tree(wanted.to).subtree, wanted.old, wanted.to)
        return ConsistencyProof(hashes)


class WhoseReceipt(Struct, frozen=True):
    player: Annotated[UUID, Meta(description="For an auditor or a manager: whose.")] | None = None


class MayHaveReceipts(IsPlayer):
    message = "A receipt is for its player. An auditor or a manager gives `player`, to say whose."

    def has_permission(self, request: Request, view: APIView) -> bool:
        names_one = "player" in request.query_params and may_fetch_any(request.user)
        return names_one or super().has_permission(request, view)


class Receipt(APIView):
    permission_classes = [MayHaveReceipts]

    @routes.reads("A player's proof of a deal. 409 not_sealed_yet until it is in the log")
    def get(self, request: Request, id: UUID, wanted: WhoseReceipt) -> DealReceipt:
        deal, whose = get_object_or_404(DEALS, id=id), wanted.player
        if whose and may_fetch_any(request.user):
            return receipt_of(deal=deal, player_id=whose)
        if whose not in (None, request.user.pk):
            raise Forbidden("permission_denied", "You can have only your own receipt.", "player")
        return receipt_for(deal=deal, player=actor_for(request.user))


urlpatterns = [
    path("evidence/checkpoint", LatestCheckpoint.as_view()),
    path("evidence/verifier-keys", VerifierKeys.as_view()),
    path("evidence/software", RunningSoftware.as_view()),
    path("evidence/consistency", Consistency.as_view()),
    path("deals/<uuid:id>/receipt", Receipt.as_view()),
]
