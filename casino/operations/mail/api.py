"""The routes by which a member of staff chooses their own mail."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal
from uuid import UUID

from django.conf import settings
from django.urls import path
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.adminkit.alerts import open_to
from casino.api import routes
from casino.api.formats import record_of
from casino.api.permissions import needs
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.definition import PERMISSION
from casino.operations.mail import choices, reports
from casino.operations.models import ReportMailing
from casino.users.staffing import Email

if TYPE_CHECKING:
    _Slug = str
else:
    _Slug = Literal[*REPORTS]


class MailedReport(Struct, frozen=True):
    id: UUID
    report: str
    every: str
    format: str
    filters: dict[str, Any]
    next_at: datetime


class Mail(Struct, frozen=True):
    """Nothing is sent unless the site `sends_mail`. `problem` is why the last try failed."""

    sends_mail: bool
    email: str
    alerts: list[str]
    alerts_offered: list[str]
    reports: list[MailedReport]
    problem: str | None


class MailChanges(Struct, frozen=True):
    """What is left out stays as it is. `alerts` take the place of all that were chosen."""

    email: Email | UnsetType = UNSET
    alerts: Annotated[tuple[str, ...], Meta(max_length=200)] | UnsetType = UNSET


class NewMailedReport(Struct, frozen=True):
    report: _Slug
    every: Literal["day", "week", "month"]
    format: Literal["csv", "xlsx"] = "xlsx"
    filters: Annotated[dict[str, str], Meta(description="The report's own, but for its days.")] = {}


def _report(one: ReportMailing) -> MailedReport:
    return record_of(one, MailedReport, next_at=reports.due_at(one.first_day, one.every))


def _mail(user: Any) -> Mail:
    return Mail(
        sends_mail=settings.CASINO_SENDS_MAIL,
        email=user.email,
        alerts=choices.alerts_of(user),
        alerts_offered=list(open_to(user)),
        reports=list(map(_report, choices.reports_of(user))),
        problem=choices.problem_of(user) or None,
    )


class _InPerson(BasePermission):
    message = "Only a member of staff can do this, by their own sign-in."

    def has_permission(self, request: Request, view: APIView) -> bool:
        user: Any = request.user
        return user.is_staff and user.scope is None


class OwnMail(APIView):
    permission_classes = [_InPerson]

    @routes.reads("What the caller is mailed")
    def get(self, request: Request) -> Mail:
        return _mail(request.user)

    @routes.changes("Set the caller's email address, or their alerts")
    def post(self, request: Request, sent: MailChanges) -> Mail:
        choices.change(by=request.user, **{k: v for k, v in asdict(sent).items() if v is not UNSET})
        return _mail(request.user)


class AddReport(APIView):
    permission_classes = [_InPerson, needs(PERMISSION)]

    @routes.changes("Have a report's file mailed to the caller", status=201)
    def post(self, request: Request, sent: NewMailedReport) -> MailedReport:
        mailing = choices.add_report(
            report=REPORTS[sent.report],
            every=sent.every,
            extension=sent.format,
            filters=sent.filters,
            by=request.user,
        )
        return _report(mailing)


class StopReport(APIView):
    permission_classes = [_InPerson]

    @routes.changes("Stop mailing a report to the caller")
    def post(self, request: Request, id: UUID) -> Mail:
        choices.stop_report(id, by=request.user)
        return _mail(request.user)


urlpatterns = [
    path("me/mail", OwnMail.as_view()),
    path("me/mail/reports", AddReport.as_view()),
    path("me/mail/reports/<uuid:id>/stop", StopReport.as_view()),
]
