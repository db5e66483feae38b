"""The reports' pages and downloads."""

from contextlib import suppress
from functools import cached_property, partial
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from casino import days
from casino.adminkit.pages import Page, Parent, admin_page
from casino.api.inputs import check_filters
from casino.books.reports import (
    account_codes_page,  # noqa: F401 (it registers its page)
    filters,
    results,
)
from casino.books.reports.catalogue import REPORTS, SECTIONS
from casino.books.reports.cells import Sheet
from casino.books.reports.definition import DAYS, PERMISSION, Report
from casino.books.reports.files import downloads
from casino.books.reports.filters import Filters
from casino.books.reports.form import as_typed, filter_form
from casino.jobs.admin import follow
from games.core.refusals import Malformed

PAGE_ROWS = 100


@admin_page("reports/", name="reports")
class AllReports(Page):
    permission_required = PERMISSION
    template_name = "books/reports/index.html"
    title = "Reports"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        listed = {name: [one for one in some if one.is_listed()] for name, some in SECTIONS.items()}
        return super().get_context_data(sections=listed, gaming_day=days.definition())


@admin_page("reports/ledger.beancount", name="beancount")
class Beancount(Page):
    permission_required = PERMISSION

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return downloads.beancount()

    def post(self, request: HttpRequest) -> HttpResponseBase:
        if downloads.beancount_is_long():
            return follow(request, partial(downloads.start_beancount, by=request.user))
        return redirect(request.path)


@admin_page("reports/<slug:slug>/", name="report")
class ReportPage(Page):
    permission_required = PERMISSION
    parent = Parent(AllReports.title, "reports")
    template_name = "books/reports/report.html"

    @cached_property
    def report(self) -> Report:
        if self.kwargs["slug"] not in REPORTS:
            raise Http404
        return REPORTS[self.kwargs["slug"]]

    def has_permission(self) -> bool:
        return super().has_permission() and self.request.user.has_perms(self.report.permissions)

    def get_title(self) -> str:
        return self.report.title

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            check_filters(request.GET, [*self.report.takes, "cursor", "download"])
            return self.answer(self.report.read_filters(request.GET))
        except Malformed as problem:
            sent = {name: text.replace("\0", "") for name, text in request.GET.dict().items()}
            response = self.show(filter_form(self.report, sent), problem=problem)
            response.status_code = 200 if problem.code == "required" else 400
            return response

    def post(self, request: HttpRequest, slug: str) -> HttpResponseBase:
        """Every button of the form, so that each acts on the filters as they stand in it."""
        typed, extension = self.typed_filters(), request.POST.get("download")
        try:
            asked = self.report.read_filters(typed)
        except Malformed:
            return redirect(request.path + _query(typed))  # where it is explained
        if extension in downloads.WRITERS and downloads.report_is_long(self.report, asked):
            file: Any = {"report": self.report, "filters": asked, "extension": extension}
            return follow(request, lambda: downloads.start_report_file(**file, by=request.user))
        return redirect(request.path + _query(typed | {"download": extension}))

    def typed_filters(self) -> dict[str, str]:
        typed = {name: self.request.POST.get(name, "") for name in self.report.takes}
        # The field drops the fraction of a second that a drill-down gave, and rows with it.
        with suppress(Malformed):
            shown, sent = (
                filters.read({"until": given.get("until", "")}).until
                for given in (self.request.GET, self.request.POST)
            )
            if shown and shown.replace(microsecond=0) == sent:
                typed["until"] = self.request.GET["until"]
        return typed

    def answer(self, asked: Filters) -> HttpResponseBase:
        extension = self.request.GET.get("download")
        if extension in downloads.WRITERS:
            return downloads.report_file(self.report, asked, extension)
        if extension:
            detail = f"download must be one of: {', '.join(downloads.WRITERS)}."
            raise Malformed("invalid_choice", detail, "download")
        cursor = self.request.GET.get("cursor")
        page = results.page(self.report, asked, cursor=cursor, limit=PAGE_ROWS)
        sheet = Sheet(self.report, page.filters, self.request.user)
        return self.show(
            filter_form(self.report, as_typed(asked)),
            page=page,
            columns=sheet.columns,
            rows=[sheet.cells(row) for row in page.rows],
            totals=[sheet.total_cells(total) for total in page.totals or ()],
            as_of=page.filters.end and days.local_time(page.filters.end),
            no_activity=results.NO_ACTIVITY,
        )

    def show(self, form: Any, **context: Any) -> HttpResponseBase:
        return self.render_to_response(
            self.get_context_data(
                report=self.report,
                form=form,
                shortcuts=self.shortcuts(),
                gaming_day=days.definition(),
                **context,
            )
        )

    def shortcuts(self) -> list[tuple[str, str]]:
        """Usual periods, each with the other filters as they are."""
        today = days.today()
        yesterday, month = today - days.ONE_DAY, today.replace(day=1)
        month_end = month - days.ONE_DAY
        periods: dict[str, tuple[object, object]]
        if self.report.has_period:
            periods = {
                "Today": (today, today),
                "Yesterday": (yesterday, yesterday),
                "7 days": (today - days.ONE_DAY * 6, today),
                "This month": (month, today),
                "Last month": (month_end.replace(day=1), month_end),
            }
        else:
            periods = {"Now": ("", ""), "Yesterday": ("", yesterday), "Last month": ("", month_end)}
        sent = self.request.GET
        kept = {name: sent.get(name) for name in self.report.takes if name not in DAYS}
        return [
            (label, _query({"first_day": first, "last_day": last, **kept}))
            for label, (first, last) in periods.items()
        ]


def _query(values: dict[str, Any]) -> str:
    return "?" + urlencode({name: value for name, value in values.items() if value})
