"""Audits, seals and evidence bundles."""

from datetime import date, datetime
from uuid import UUID

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes, schema
from casino.api.files import FileView
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.audit.bundle import export
from casino.audit.checks.runs import verdict_of
from casino.audit.models import AuditRun
from casino.evidence import api
from casino.evidence.history.findings import Acknowledged, Finding
from casino.evidence.seals import store
from casino.evidence.seals.chain import SignedSeal
from casino.jobs.requests import attachment
from games.core.refusals import Missing


class AuditSummary(Struct, frozen=True):
    """`status` is queued, running, sound, faulty or interrupted. `since` is null for everything."""

    id: UUID
    status: str
    origin: str
    requested_by: UUID | None
    requested_at: datetime
    finished_at: datetime | None
    since: datetime | None
    last_seal: int
    fault_count: int
    checked: dict[str, int]


class Audit(AuditSummary, frozen=True):
    """`notes` say what could not be judged."""

    findings: list[Finding]
    notes: list[str]
    acknowledged: list[Acknowledged] = []


class PublicKey(Struct, frozen=True):
    algorithm: str
    public_key: str


class GamingDays(Struct, frozen=True):
    first_day: date
    last_day: date


def audit_answer(run: AuditRun) -> Audit:
    verdict = verdict_of(run)
    return record_of(run, Audit, findings=verdict.findings, acknowledged=verdict.acknowledged)


@routes.lists("Audits, newest first", AuditSummary)
class Audits(ListView):
    permission_classes = [needs("audit.view_auditrun")]
    queryset = AuditRun.objects.defer("findings", "notes", "acknowledged")


class OneAudit(APIView):
    permission_classes = [needs("audit.view_auditrun")]

    @routes.reads("An audit and its findings")
    def get(self, request: Request, id: UUID) -> Audit:
        return audit_answer(get_object_or_404(AuditRun, id=id))


class SealKey(APIView):
    permission_classes = [needs("audit.view_seal")]

    @routes.reads("The key that checks seals and bundles")
    def get(self, request: Request) -> PublicKey:
        return PublicKey("Ed25519", store.public_key())


class LatestSeal(APIView):
    permission_classes = [needs("audit.view_seal")]

    @routes.reads("The latest seal, to keep")
    def get(self, request: Request) -> SignedSeal:
        if seal := store.latest():
            return seal
        raise Missing("not_found", "No seal has been made yet.")


class Bundle(FileView):
    permission_classes = [needs("audit.export_evidence")]

    @extend_schema(
        summary="The evidence bundle of some gaming days, for `casino verify`",
        parameters=schema.parameters(GamingDays),
        responses={(200, "application/gzip"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        return attachment(export.as_file(**asdict(query(request, GamingDays)), by=request.user))


urlpatterns = [
    path("audits", Audits.as_view()),
    path("audits/<uuid:id>", OneAudit.as_view()),
    path("evidence/public-key", SealKey.as_view()),
    path("evidence/latest-seal", LatestSeal.as_view()),
    path("evidence/bundle", Bundle.as_view()),
    *api.urlpatterns,
]
