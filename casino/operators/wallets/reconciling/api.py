"""Reconciliations of operators' files, and what each found."""

from datetime import date, datetime
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Struct

from casino.api import routes
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.jobs.uploads.routes import KeptFile, kept_file, routes_of
from casino.operators.wallets.models import Finding, FindingKind, Reconciliation
from casino.operators.wallets.reconciling.requests import (
    WALLET_FILES,
    ReconciliationStage,
    current,
    state_of,
)
from casino.operators.wallets.reconciling.running import MAY_VIEW


class WalletReconciliation(Struct, frozen=True):
    """Once it is `compared`, `counts` has the `matched` and each kind of finding, and the `file`
    is deleted. `breaks` adds up those that are `different`, `only_theirs` and `only_ours`.
    """

    id: UUID
    status: ReconciliationStage
    operator: str
    day: date
    since: datetime
    until: datetime
    file_name: str
    file_digest: str
    uploaded_by: UUID
    uploaded_at: datetime
    counts: dict[str, int]
    breaks: int | None
    notes: list[str]
    file: KeptFile | None


class WalletFinding(Struct, frozen=True):
    """`ours` and `theirs` say in words what each side has. `row` is the file's."""

    kind: FindingKind
    reference: str
    movement_id: UUID | None
    row: int | None
    ours: str
    theirs: str
    detail: str


class WalletFindingFilter(Struct, frozen=True):
    kind: FindingKind | None = None


def reconciliation_of(origin: Reconciliation) -> WalletReconciliation:
    stage, upload, job = state_of(origin)
    return record_of(
        origin,
        WalletReconciliation,
        status=stage,
        breaks=origin.breaks if origin.compared_at else None,
        file=upload and kept_file(WALLET_FILES, upload, job),
    )


@routes.lists("What a reconciliation found", WalletFinding, WalletFindingFilter)
class Findings(ListView):
    permission_classes = [needs(MAY_VIEW)]
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Finding]:
        rows = get_object_or_404(current(), id=self.kwargs["id"]).findings.all()
        kind = query(self.request, WalletFindingFilter).kind
        return rows.filter(kind=kind) if kind else rows


urlpatterns = [
    *routes_of(
        WALLET_FILES,
        "reconciliations",
        noun="reconciliation",
        records=current,
        answer=reconciliation_of,
    ),
    path("reconciliations/<uuid:id>/findings", Findings.as_view()),
]
