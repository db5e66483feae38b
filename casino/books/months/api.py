"""Months' closes, as routes give them."""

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

from casino.api import routes
from casino.api.files import FileView
from casino.api.formats import record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.books.months import models, proof, sheets
from casino.books.months.figures import Figures
from casino.jobs.api import ANY_FILE
from casino.jobs.requests import attachment
from casino.staff.models import ApprovalStatus
from games.core.refusals import Refused

_READERS = [needs("cases.view_monthclose")]
_CLOSES = models.MonthClose.objects.select_related("approval")


class MonthClose(Struct, frozen=True):
    """`status` is that of its `approval`: an approved close is signed."""

    id: UUID
    month: date
    starts_at: datetime
    ends_at: datetime
    zone: str
    status: ApprovalStatus
    approval: UUID
    audit: UUID


class MonthCloseWithFigures(MonthClose, frozen=True):
    figures: Figures
    checkpoint: str


def _present(row: models.MonthClose) -> MonthClose:
    return record_of(row, MonthClose, status=row.approval.status)


def _unaltered(id: UUID) -> models.MonthClose:
    close = get_object_or_404(_CLOSES, id=id)
    if altered := proof.alteration(close):
        raise Refused("close_altered", f"{altered} Tell an auditor.")
    return close


@routes.lists("List months' closes, newest first", _present)
class Closes(ListView):
    permission_classes = _READERS
    queryset = _CLOSES.defer("figures")


class OneClose(APIView):
    permission_classes = _READERS

    @routes.reads(
        "A month's close, with its figures",
        "409 `close_altered` if it is not what the staff log sealed.",
    )
    def get(self, request: Request, id: UUID) -> MonthCloseWithFigures:
        close = _unaltered(id)
        figures, listed = sheets.figures_of(close), asdict(_present(close))
        return MonthCloseWithFigures(**listed, figures=figures, checkpoint=close.checkpoint)


class Workbook(FileView):
    permission_classes = _READERS

    @extend_schema(summary="A close's workbook", responses={(200, ANY_FILE): OpenApiTypes.BINARY})
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        response = attachment(sheets.workbook(_unaltered(id)))
        response["Content-Type"] = ANY_FILE
        return response


urlpatterns = [
    path("months", Closes.as_view()),
    path("months/<uuid:id>", OneClose.as_view()),
    path("months/<uuid:id>/workbook", Workbook.as_view()),
]
