"""The checklist of the next month to close, and the page and workbook of each close."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from casino.adminkit.pages import Page, Parent, admin_page, telling_rejections
from casino.adminkit.records import RecordPage
from casino.adminkit.references import page_url
from casino.audit.models import AuditRun
from casino.audit.tasks import request_audit
from casino.books.months import closing, periods, proof, sheets
from casino.books.months.checklist import checklist
from casino.books.months.jobs import start_preparing, start_rechecking
from casino.books.months.models import MonthClose
from casino.jobs import requests as jobs
from casino.jobs.admin import follow
from casino.staff.admin.inbox import status_badge
from casino.staff.models import StaffLog
from ledger import clock

_CLOSES = MonthClose.objects.select_related("approval__requested_by", "approval__decided_by")


@admin_page("months/", name="months")
class MonthsPage(Page):
    permission_required = "cases.view_monthclose"
    permission_to_post = closing.MAY_CLOSE
    title = "Month close"
    template_name = "books/months/months.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        months, now = periods.closable(), clock.now()
        asked = [one for one in months if str(one.first_day) == self.request.GET.get("month")]
        month = (asked or [one for one in months if one.ends_at <= now] or months)[-1]
        items = checklist(month)
        closes = _CLOSES.defer("figures").order_by("-month", "-id")
        return super().get_context_data(
            months=months,
            month=month,
            checklist=items,
            is_ready=not any(item.obstacles for item in items),
            is_over=month.ends_at <= now,
            auditing=AuditRun.objects.unfinished().exclude(origin=AuditRun.Origin.COMMAND).first(),
            waiting=periods.waiting(),
            closes=[(one, status_badge(one.approval)) for one in closes],
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        months = {str(one.first_day): one for one in periods.closable()}
        if not (month := months.get(request.POST.get("month", ""))):
            messages.error(request, "That is not the next month to close.")
            return redirect("admin:months")
        with telling_rejections(request):
            if "audit" not in request.POST:
                job = start_preparing(month=month.first_day, by=request.user)
                return redirect("admin:job", job.id)
            request_audit(by=request.user, only_new=False)
        return redirect(f"{reverse('admin:months')}?month={month.first_day}")


class _AboutClose(RecordPage):
    records = _CLOSES.select_related("audit")


@admin_page("months/<uuid:id>/", name="cases_monthclose_change")
class ClosePage(_AboutClose):
    parent = Parent(MonthsPage.title, "months")
    template_name = "books/months/month.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        close = self.record
        if altered := proof.alteration(close):
            return super().get_context_data(altered=altered)
        rechecks = StaffLog.objects.filter(subject_id=str(close.id), action="month_rechecked")
        return super().get_context_data(
            close=close,
            status=status_badge(close.approval),
            facts=sheets.particulars(close),
            tables=sheets.tables(close),
            recheck=rechecks.order_by("at", "id").last(),
        )

    def post(self, request: HttpRequest, id: Any) -> HttpResponse:
        return follow(request, lambda: start_rechecking(close=self.record, by=request.user))


@admin_page("months/<uuid:id>/workbook/", name="month_workbook")
class WorkbookDownload(_AboutClose):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:  # type: ignore[override]
        if proof.alteration(self.record):
            return redirect(page_url(MonthClose, self.record.id))
        return jobs.attachment(sheets.workbook(self.record))
