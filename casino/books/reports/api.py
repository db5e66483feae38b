"""Each report as a typed, paged route, and as files."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from django.http import StreamingHttpResponse
from django.urls import URLPattern, path, reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from casino.api import routes, schema
from casino.api.files import FileView
from casino.api.formats import query
from casino.api.inputs import check_filters
from casino.api.permissions import needs
from casino.books.reports import drills, results
from casino.books.reports.actions import AllAccountCodes
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.columns import Column, Row
from casino.books.reports.definition import PERMISSION, Balances, Report
from casino.books.reports.definitions.books import TRIAL_BALANCE
from casino.books.reports.files import downloads
from casino.books.reports.filters import Filters
from casino.jobs.api import BackgroundJob, job_answer

if TYPE_CHECKING:
    _Slug = str
else:
    _Slug = Literal[*REPORTS]

Links = Annotated[dict[str, str], Meta(description="For each figure, the list of what it sums.")]


class Paging(Struct, frozen=True):
    cursor: str | None = None
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100


class _OfReport(APIView):
    report: Report

    def get_permissions(self) -> list[Any]:
        return [needs(one)() for one in self.report.permissions]


class ReportView(_OfReport):
    def get(self, request: Request) -> Response:
        paging = query(request, Paging)
        asked = self.report.read_filters(request.query_params)
        page = results.page(self.report, asked, cursor=paging.cursor, limit=paging.limit)
        here, cursor = request.build_absolute_uri(), page.next_cursor
        answer: dict[str, Any] = {
            "results": self.linked(page.rows, page.filters),
            "next": cursor and replace_query_param(here, "cursor", cursor),
            "since": page.filters.start,
            "until": page.filters.end,
            "note": None if page.rows else results.NO_ACTIVITY,
            "totals": page.totals and self.linked(page.totals, page.filters),
        }
        return Response(answer | {"balances": page.balances} if page.balances else answer)

    def linked(self, rows: list[Row], filters: Filters) -> list[Row]:
        leads = {one.name: one.drill for one in self.report.columns if one.drill}
        routes = {
            drill.report: self.request.build_absolute_uri(reverse(f"report-{drill.report}"))
            for drill in leads.values()
        }

        def links(row: Row) -> Iterator[tuple[str, str]]:
            for name, drill in leads.items():
                if name in row:
                    narrowed = drills.query_behind(self.report, filters, row, drill)
                    yield name, f"{routes[drill.report]}?{narrowed}"

        return [row | {"links": dict(links(row))} for row in rows]


class ReportFile(_OfReport, FileView):
    extension: str

    def get(self, request: Request) -> StreamingHttpResponse:
        asked = self.report.read_filters(request.query_params)
        return downloads.report_file(self.report, asked, self.extension)


def _file(extension: str) -> dict[Any, Any]:
    return {(200, downloads.MEDIA_TYPES[extension]): OpenApiTypes.BINARY}


class Beancount(FileView):
    permission_classes = [needs(PERMISSION)]

    @extend_schema(summary="The whole ledger, for Beancount", responses=_file("beancount"))
    def get(self, request: Request) -> StreamingHttpResponse:
        return downloads.beancount()

    @routes.changes("Have a worker make the Beancount file", status=201)
    def post(self, request: Request) -> BackgroundJob:
        return job_answer(downloads.start_beancount(by=request.user))


class NewReportFile(Struct, frozen=True, forbid_unknown_fields=True):
    report: _Slug
    format: Literal["csv", "xlsx"]
    filters: Annotated[dict[str, str], Meta(description="As in the report's query string.")] = {}


class ReportFiles(APIView):
    permission_classes = [needs(PERMISSION)]

    @routes.changes(
        "Have a worker make a report's file. Ask for the job by id until it has finished",
        status=201,
    )
    def post(self, request: Request, sent: NewReportFile) -> BackgroundJob:
        report = REPORTS[sent.report]
        check_filters(sent.filters, report.takes)
        filters = report.read_filters(sent.filters)
        job = downloads.start_report_file(
            report=report, filters=filters, extension=sent.format, by=request.user
        )
        return job_answer(job)


def _row_type(name: str, columns: Iterable[Column]) -> Any:
    fields = [(one.name, Annotated[one.type, Meta(title=one.label)]) for one in columns]
    return msgspec.defstruct(name, [*fields, ("links", Links)])


def _page_type(report: Report) -> Any:
    name = report.slug.title().replace("-", "")
    row: Any = _row_type(f"{name}Row", report.columns)
    total: Any = _row_type(f"{name}Total", results.total_columns(report))
    about_totals = Meta(description="Of all pages, per currency. Null after the first page.")
    fields: list[tuple[str, Any]] = [
        ("results", list[row]),
        ("next", str | None),
        ("since", datetime | None),
        ("until", datetime),
        ("note", str | None),
        ("totals", Annotated[list[total] | None, about_totals]),
    ]
    balances = [("balances", Balances)] if report.balances else []
    return msgspec.defstruct(f"{name}Report", [*fields, *balances])


PAGE_TYPES = {slug: _page_type(report) for slug, report in REPORTS.items()}


def _filter_parameters(report: Report) -> list[Any]:
    return [one for one in schema.parameters(Filters) if one.name in report.takes]


def report_view(report: Report) -> Any:
    described = extend_schema(
        summary=report.title,
        description=report.description,
        parameters=[*_filter_parameters(report), *schema.parameters(Paging)],
        responses={200: schema.record(PAGE_TYPES[report.slug])},
    )
    view: Any = type("Report", (ReportView,), {"report": report})
    return extend_schema_view(get=described)(view).as_view()


def _file_view(report: Report, extension: str) -> Any:
    described = extend_schema(
        summary=f"{report.title}, as {extension.upper()}",
        parameters=_filter_parameters(report),
        responses=_file(extension),
    )
    view: Any = type("File", (ReportFile,), {"report": report, "extension": extension})
    return extend_schema_view(get=described)(view).as_view()


def report_routes() -> Iterator[URLPattern]:
    for slug, report in REPORTS.items():
        yield path(f"reports/{slug}", report_view(report), name=f"report-{slug}")
        for extension in downloads.WRITERS:
            yield path(f"reports/{slug}/{extension}", _file_view(report, extension))


urlpatterns = [
    path("ledger/trial-balance", report_view(TRIAL_BALANCE)),
    path("ledger/beancount", Beancount.as_view()),
    path("account-codes", AllAccountCodes.as_view()),
    path("reports/files", ReportFiles.as_view()),
    *report_routes(),
]
