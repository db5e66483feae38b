"""Providers' statements: their uploads, matches and breaks."""

from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.jobs.models import Upload
from casino.jobs.sheets import findings
from casino.jobs.uploads import store
from casino.jobs.uploads.routes import KeptFile, kept_file, routes_of
from casino.payments.models import PaymentKind, Provider
from casino.payments.providers import find_provider
from casino.payments.statements.breaks import MAY_VIEW
from casino.payments.statements.models import (
    Agreement,
    Break,
    LineKind,
    LineStatus,
    Statement,
    Trouble,
)
from casino.payments.statements.requests import STATEMENT_FILES, arguments_of

_READERS = [needs(MAY_VIEW)]


class StatementUpload(Struct, frozen=True):
    """`status` is reading, faulty, waiting, stopped or reconciled, which has a `statement`."""

    id: UUID
    status: str
    file_name: str
    provider: str
    first_day: date
    last_day: date
    uploaded_by: UUID
    uploaded_at: datetime
    statement: UUID | None
    file: KeptFile | None


class ProviderStatement(Struct, frozen=True):
    """`notes` say what was left out of the file. One that is withdrawn counts for nothing.

    `closing_balances` has, by currency, what the file says that the provider holds at its end.
    """

    id: UUID
    provider: str
    first_day: date
    last_day: date
    file_name: str
    line_count: int
    match_count: int
    break_count: int
    open_break_count: int
    notes: list[str]
    closing_balances: dict[str, int]
    by: UUID
    at: datetime
    withdrawn_at: datetime | None
    withdrawn_by: UUID | None
    withdrawn_because: str
    replaced_by: UUID | None


class MatchedPayment(Struct, frozen=True):
    """`day` is the provider's. A settlement or a provider's own fee has no `player`."""

    payment: UUID
    reference: str
    kind: PaymentKind
    player: UUID | None
    amount: int
    fee: int
    currency: str
    day: date


class StatementBreak(Struct, frozen=True):
    """Its kind, amount, fee, currency and day are the line's or, with no line, the payment's."""

    id: UUID
    provider: str
    first_seen_in: UUID
    trouble: Trouble
    detail: str
    reference: str
    kind: LineKind
    amount: int
    fee: int | None
    currency: str
    day: date
    status: LineStatus
    payment: UUID | None
    player: UUID | None
    closed_at: datetime | None
    closed_by: UUID | None
    explanation: str
    withdrawn_at: datetime | None
    booking: UUID | None
    booked_as: UUID | None


class StatementFilter(Struct, frozen=True):
    provider: str | None = None


class BreakFilter(StatementFilter, frozen=True):
    statement: UUID | None = None
    open: bool | None = None


def upload_answer(upload: Upload) -> StatementUpload:
    # The job first: once it is over, the upload holds its result.
    job = store.latest_job(upload.id, STATEMENT_FILES.job)
    upload = store.find(upload.id) or upload
    asked = arguments_of(upload)
    if asked.statement:
        status = "reconciled"
    elif job and not job.finished_at:
        status = "reading"
    elif found := findings.of(upload):
        status = "faulty" if found.problem_count else "waiting"
    else:
        status = "stopped"
    return record_of(
        upload,
        StatementUpload,
        status=status,
        file_name=upload.name,
        provider=Provider.objects.get(id=asked.provider).code,
        first_day=asked.first_day,
        last_day=asked.last_day,
        statement=asked.statement,
        file=None if asked.statement else kept_file(STATEMENT_FILES, upload, job),
    )


def statement_answer(statement: Statement) -> ProviderStatement:
    return record_of(
        statement,
        ProviderStatement,
        provider=statement.provider.code,
        match_count=statement.matches.count(),
        break_count=statement.breaks.count(),
        open_break_count=0 if statement.withdrawn_at else statement.breaks.open().count(),
    )


def _matched(row: Agreement) -> MatchedPayment:
    payment: Any = row.payment
    booked = {"amount": payment.booked_amount, "fee": payment.booked_fee}
    return record_of(payment, MatchedPayment, payment=payment.id, day=row.day, **booked)


def _break(row: Break) -> StatementBreak:
    return record_of(row, StatementBreak, provider=row.provider.code)


def _of_provider(rows: QuerySet, code: str | None) -> Any:
    rows = rows.select_related("provider")
    return rows.filter(provider=find_provider(code)) if code else rows


@routes.lists("Reconciled statements, newest first", statement_answer, StatementFilter)
class Statements(ListView):
    permission_classes = _READERS

    def get_queryset(self) -> QuerySet[Statement]:
        return _of_provider(Statement.objects.all(), query(self.request, StatementFilter).provider)


class OneStatement(APIView):
    permission_classes = _READERS

    @routes.reads("A reconciled statement")
    def get(self, request: Request, id: UUID) -> ProviderStatement:
        return statement_answer(get_object_or_404(Statement, id=id))


@routes.lists("The payments that a statement's lines match", _matched)
class Matches(ListView):
    permission_classes = _READERS

    def get_queryset(self) -> QuerySet[Agreement]:
        return get_object_or_404(Statement, id=self.kwargs["id"]).matches.with_payments()


@routes.lists("Breaks in statements, newest first", _break, BreakFilter)
class Breaks(ListView):
    permission_classes = _READERS

    def get_queryset(self) -> QuerySet[Break]:
        wanted = query(self.request, BreakFilter)
        rows = _of_provider(Break.objects.all(), wanted.provider)
        rows = rows.filter(statements=wanted.statement) if wanted.statement else rows.standing()
        if wanted.open is None:
            return rows
        return rows.open() if wanted.open else rows.exclude(closed_at=None, withdrawn_at=None)


urlpatterns = [
    *routes_of(
        STATEMENT_FILES,
        "statements/uploads",
        noun="statement upload",
        records=lambda: Upload.objects.kept().filter(purpose=STATEMENT_FILES.purpose),
        answer=upload_answer,
    ),
    path("statements", Statements.as_view()),
    path("statements/<uuid:id>", OneStatement.as_view()),
    path("statements/<uuid:id>/matches", Matches.as_view()),
    path("breaks", Breaks.as_view()),
]
