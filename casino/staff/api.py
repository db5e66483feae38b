"""The staff log, and requests that wait for a second person, as routes give them."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.staff import approvals, log_filters, models
from casino.staff.log import UNSHOWN_VALUE
from casino.staff.models import ApprovalStatus

_READERS = [needs("staff.view_approval")]


class Approval(Struct, frozen=True):
    """`terms` are what approving carries out, and `facts` say the same in words."""

    id: UUID
    kind: str
    status: ApprovalStatus
    subject_type: str
    subject_id: str
    summary: str
    facts: dict[str, str]
    terms: dict[str, Any]
    reason: str
    requested_by: UUID
    requested_at: datetime
    decided_by: UUID | None
    decided_at: datetime | None
    comment: str


class ApprovalFilter(Period, frozen=True):
    status: ApprovalStatus | None = None
    subject_id: str | None = None


def present(row: models.Approval) -> Approval:
    return record_of(row, Approval, facts=dict(row.facts), terms=row.payload)


# What an action shares whose function only asks: `Action(..., **ASKS_A_SECOND_PERSON)`.
ASKS_A_SECOND_PERSON: dict[str, Any] = {
    "answer": present,
    "status": 201,
    "submit": "Ask for approval",
    "done": "Sent for approval: {result}.",
}


@routes.lists("The caller's requests and those they may decide", present, ApprovalFilter)
class Approvals(ListView):
    permission_classes = _READERS

    def get_queryset(self) -> QuerySet[models.Approval]:
        wanted, rows = query(self.request, ApprovalFilter), approvals.visible_to(self.request.user)
        only = {"status": wanted.status, "subject_id": wanted.subject_id}
        return narrowed(rows, wanted, "requested_at", **only)


class OneApproval(APIView):
    permission_classes = _READERS

    @routes.reads("One request")
    def get(self, request: Request, id: UUID) -> Approval:
        return present(get_object_or_404(approvals.visible_to(request.user), id=id))


class StaffLogEntry(Struct, frozen=True):
    """`actor` is null for the system, the command line and a failed sign-in."""

    id: UUID
    at: datetime
    actor: UUID | None
    action: str
    subject_type: str
    subject_id: str
    reason: str
    before: dict[str, Any]
    after: dict[str, Any]


class StaffLogFilter(Period, frozen=True):
    action: log_filters.ActionName | None = None
    actor: log_filters.ActorName | None = None
    subject_id: str | None = None


def _entry(row: models.StaffLog) -> StaffLogEntry:
    shown = {name: value for name, value in row.after.items() if name != UNSHOWN_VALUE}
    return record_of(row, StaffLogEntry, after=shown)


@routes.lists("The staff log, newest first", _entry, StaffLogFilter)
class StaffLog(ListView):
    permission_classes = [needs("staff.view_stafflog")]
    ordering = ("-at", "-id")

    def get_queryset(self) -> QuerySet[models.StaffLog]:
        wanted = query(self.request, StaffLogFilter)
        return narrowed(
            models.StaffLog.objects.all(),
            wanted,
            "at",
            action=wanted.action and log_filters.action_named(wanted.action),
            actor=wanted.actor and log_filters.actor_named(wanted.actor),
            subject_id=wanted.subject_id,
        )


urlpatterns = [
    path("staff-log", StaffLog.as_view()),
    path("approvals", Approvals.as_view()),
    path("approvals/<uuid:id>", OneApproval.as_view()),
]
