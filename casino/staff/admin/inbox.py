"""The requests that wait for a second person, and those already decided."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.text import Truncator

from casino.adminkit.filters import one_of
from casino.adminkit.forms import Form, ReasonField
from casino.adminkit.lists import RecordAdmin, column
from casino.adminkit.pages import Done, FormPage, Parent, admin_page
from casino.adminkit.references import References
from casino.adminkit.templatetags.kit import badge, zoned
from casino.days import local_time
from casino.staff import approvals, subjects
from casino.staff.models import Approval, ApprovalStatus

TONES = {"pending": "warn", "approved": "good", "rejected": "bad", "withdrawn": ""}
DECISIONS = {
    "approve": approvals.approve,
    "reject": approvals.reject,
    "withdraw": approvals.withdraw,
}


def status_badge(approval: Approval) -> str:
    return badge(approval.get_status_display(), TONES[approval.status])


@admin.register(Approval)
class ApprovalAdmin(RecordAdmin):
    list_display = (
        column("Request", str),
        column("Status", status_badge),
        column("Why", lambda row: Truncator(row.reason).chars(60)),
        "requested_by",
        "asked",
        "decided_by",
    )
    filters = {"status": one_of("status", lambda: ApprovalStatus.values)}
    sortable_by = ("asked",)
    ordering = (F("decided_at").desc(nulls_first=True), "requested_at")
    search_fields = ("id", "summary", "requested_by__folded_name__exact")
    search_help_text = "A name, an amount or an id"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Approval]:
        return approvals.visible_to(request.user).order_by(*self.ordering)

    @admin.display(description=zoned("Asked"), ordering="requested_at")
    def asked(self, approval: Approval) -> str:
        return local_time(approval.requested_at, "%Y-%m-%d %H:%M")


class DecisionForm(Form):
    decision = forms.ChoiceField(choices=[(name, name) for name in DECISIONS])
    # A text area, so that Enter in it decides nothing.
    reason = ReasonField(
        label="Comment",
        required=False,
        widget=forms.Textarea,
        help_text="Kept in the staff log, with your name. A rejection needs one.",
    )


@admin_page("staff/approval/<uuid:id>/change/", name="staff_approval_change")
class ApprovalPage(FormPage):
    permission_required = "staff.view_approval"
    template_name = "staff/approval.html"
    form_class = DecisionForm
    parent = Parent("Approvals", "staff_approval_changelist")
    subject_name = "What approving would do"

    @cached_property
    def approval(self) -> Approval:
        return get_object_or_404(approvals.visible_to(self.request.user), id=self.kwargs["id"])

    def get_title(self) -> str:
        return approvals.KINDS[self.approval.kind].title

    def get_state(self) -> object:
        """What a request asks never changes, but a warning may come up while it is read."""
        approval = self.approval
        effect = not approvals.flaw(approval) and approvals.KINDS[approval.kind].effect(approval)
        return bool(effect and effect.warning)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # Somebody else may have decided it while this request waited.
        self.approval.refresh_from_db()
        approval, viewer = self.approval, self.request.user
        flaw, refer = approvals.flaw(approval), References(viewer)
        effect = None if flaw else approvals.KINDS[approval.kind].effect(approval)
        return super().get_context_data(
            approval=approval,
            flaw=flaw,
            warning=effect and effect.warning,
            effect=effect and render_to_string(effect.template, effect.context, self.request),
            status=status_badge(approval),
            subject=subjects.about([approval], refer)[0],
            origins=[refer.record(one) for find in approvals.ORIGINS for one in find(approval)],
            may_decide=not approvals.objection(approval, ApprovalStatus.APPROVED, viewer),
            may_withdraw=not approvals.objection(approval, ApprovalStatus.WITHDRAWN, viewer),
            **kwargs,
        )

    def perform(self, form: DecisionForm) -> Done:
        decide = DECISIONS[form.cleaned_data["decision"]]
        done = decide(self.approval.id, by=self.request.user, comment=form.cleaned_data["reason"])
        message = f"{done.get_status_display()}: {done}."
        effect = approvals.KINDS[done.kind].effect(done)
        if effect and effect.warning:
            return Done(f"{message} {effect.warning}", self.request.path, messages.WARNING)
        return Done(message, self.request.path)
