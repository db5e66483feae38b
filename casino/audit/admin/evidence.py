"""Audits, seals and evidence bundles."""

from datetime import datetime
from typing import Any

import msgspec
from django import forms
from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from casino import days
from casino.adminkit.filters import choice, equal
from casino.adminkit.lists import RecordAdmin
from casino.adminkit.pages import Page, admin_page, show_rejection
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import badge, zoned
from casino.audit.bundle import export
from casino.audit.checks import acknowledgements
from casino.audit.checks.runs import verdict_of
from casino.audit.models import AuditRun
from casino.audit.tasks import latest_job
from casino.evidence.history import sequencer
from casino.evidence.history.records import moment
from casino.evidence.history.stored import is_id
from casino.evidence.seals import store
from casino.evidence.tree import cosigning, head, identity
from casino.jobs.requests import attachment
from casino.tables.models import Table
from games.core.refusals import Rejection

TONES: dict[str, str] = {
    AuditRun.Status.SOUND: "good",
    AuditRun.Status.FAULTY: "bad",
    AuditRun.Status.INTERRUPTED: "warn",
}


@admin.register(AuditRun)
class AuditRunAdmin(RecordAdmin):
    printed_short = "id"
    list_display = ("requested", "result", "faults", "covered", "events", "started_by")
    filters = {
        "status": choice("status", lambda: dict(AuditRun.Status.choices), equal("status")),
        "origin": choice("origin", lambda: dict(AuditRun.Origin.choices), equal("origin")),
    }
    unread = ("findings", "notes")
    list_select_related = ("requested_by",)
    list_before_template = "audit/audits_head.html"
    ordering = ("-id",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "Audits"})

    @admin.display(description=zoned("Requested"))
    def requested(self, run: AuditRun) -> str:
        return days.local_time(run.requested_at)

    def result(self, run: AuditRun) -> str:
        return badge(run.get_status_display(), TONES.get(run.status, "info"))

    def faults(self, run: AuditRun) -> str | None:
        owned = f" ({run.acknowledged_count:,} acknowledged)" * bool(run.acknowledged)
        return f"{run.fault_count:,}{owned}" if run.has_verdict else None

    def covered(self, run: AuditRun) -> str | None:
        if not run.has_verdict:
            return None
        return (
            f"Since {days.local_time(run.since, '%Y-%m-%d %H:%M')}" if run.since else "Everything"
        )

    def events(self, run: AuditRun) -> str | None:
        return f"{run.checked.get('events', 0):,}" if run.has_verdict else None

    def started_by(self, run: AuditRun) -> str:
        return str(run.requested_by or run.get_origin_display())


@admin_page("audit/auditrun/<uuid:id>/change/", name="audit_auditrun_change")
class AuditResult(RecordPage):
    records = AuditRun.objects.all()
    template_name = "audit/audit.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        run, verdict = self.record, verdict_of(self.record)
        findings, name_of = verdict.findings, acknowledgements.names_in(verdict.acknowledged).get
        ids = filter(is_id, {one.place.table or "" for one in findings})
        named = Table.objects.filter(id__in=list(ids)).values_list("id", "name")
        names: dict[str | None, str] = {str(table): name for table, name in named}
        return super().get_context_data(
            run=run,
            job=latest_job(run),
            tone=TONES.get(run.status, "info"),
            findings=[(finding, names.get(finding.place.table)) for finding in findings],
            acknowledged=[
                (one, name_of(one.requested_by), name_of(one.approved_by), moment(one.approved_at))
                for one in verdict.acknowledged
            ],
            left_out=run.fault_count - len(findings),
            checked=sorted(run.checked.items()),
        )


class DaysForm(forms.Form):
    first_day = forms.DateField(widget=forms.DateInput({"type": "date"}), initial=days.today)
    last_day = forms.DateField(widget=forms.DateInput({"type": "date"}), initial=days.today)


@admin_page("evidence/", name="evidence")
class Evidence(Page):
    permission_required = "audit.view_seal"
    title = "Seals and evidence"
    template_name = "audit/evidence.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        kwargs.setdefault("form", DaysForm())
        seal = store.latest()
        try:
            kwargs |= {
                "checkpoint": head.latest(),
                "verifier_key": identity.log_keys().keys[-1].key,
                "restores": identity.restores(),
            }
        except Rejection as trouble:
            kwargs["log_trouble"] = trouble.detail
        return super().get_context_data(
            witnesses=cosigning.contacts(),
            successions=store.successions(),
            seal=seal,
            sealed_at=seal and datetime.fromisoformat(seal.at),
            waiting=sequencer.count_awaiting_seal(),
            public_key=store.public_key(),
            gaming_day=days.definition(),
            **kwargs,
        )


@admin_page("evidence/bundle/", name="evidence_bundle")
class BundleDownload(Evidence):
    permission_required = "audit.export_evidence"

    def post(self, request: HttpRequest) -> Any:
        form = DaysForm(request.POST)
        if form.is_valid():
            try:
                return attachment(export.as_file(**form.cleaned_data, by=request.user))
            except Rejection as rejection:
                show_rejection(form, rejection)
        return self.render_to_response(self.get_context_data(form=form))


@admin_page("evidence/public-key/", name="evidence_public_key")
class PublicKeyDownload(Page):
    permission_required = "audit.view_seal"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return download("public-key.txt", "text/plain", store.public_key().encode())


@admin_page("evidence/latest-seal/", name="evidence_latest_seal")
class SealDownload(Page):
    permission_required = "audit.view_seal"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if seal := store.latest():
            name = f"seal-{seal.number}.json"
            return download(name, "application/json", msgspec.json.encode(seal))
        raise Http404("No seal has been made yet.")


def download(name: str, content_type: str, content: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content + b"\n", content_type=content_type, headers=headers)
