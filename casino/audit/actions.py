"""Starting an audit, and owning up to its faults."""

from typing import Annotated, Any, Literal
from uuid import UUID

from django.forms import HiddenInput
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Done
from casino.adminkit.record_forms import look
from casino.adminkit.references import page_url
from casino.audit.api import audit_answer
from casino.audit.checks import acknowledgements
from casino.audit.models import AuditRun
from casino.audit.tasks import request_audit
from casino.staff.actions import Action, Resource
from casino.staff.api import present
from casino.staff.models import Approval
from casino.tables.models import Table
from casino.users.models import User


class NewAudit(Struct, frozen=True, forbid_unknown_fields=True):
    only_new: Annotated[bool, Meta(description="Only what the last sound audit did not see.")] = (
        False
    )


class AuditScope(Struct, frozen=True):
    scope: Annotated[
        Literal["all", "new"],
        look(
            label="What to check",
            labels={"all": "Everything", "new": "What is new since the last sound audit"},
            help="The second also checks the day's share of older records, if it is still due.",
        ),
    ]


class NewAcknowledgement(Struct, frozen=True):
    """`subject` is the person or table whose open faults are meant, as a finding's place has it."""

    subject: Annotated[UUID, look(widget=HiddenInput)]
    reason: Annotated[
        StaffReason,
        look(help="How it happened, and what was done about it. Every later audit shows this."),
    ]


def person_or_table(id: UUID) -> User | Table:
    return Table.objects.filter(pk=id).first() or get_object_or_404(User, pk=id)


def _start(*, by: Any, only_new: bool = False, scope: str = "all") -> AuditRun:
    return request_audit(by=by, only_new=only_new or scope == "new")


def _acknowledge(*, subject: UUID, reason: str, by: Any) -> Approval:
    found = person_or_table(subject)
    return acknowledgements.request_acknowledgement(subject=found, reason=reason, by=by)


def _sent(record: None, asked: Approval) -> Done:
    message = f"Sent for approval: {asked}. Audits after its approval will show it."
    return Done(message, page_url(Approval, asked.id))


Resource(
    records=AuditRun.objects.all(), name="audit", route="audits", page="audit", answer=audit_answer
)
Action(
    on=AuditRun,
    of_record=False,
    name="",
    page="start",
    title="Start an audit",
    summary="Start an audit. A worker runs it: ask for it by id until it has finished",
    permission="audit.start_audit",
    run=_start,
    takes=NewAudit,
    form=AuditScope,
    initial=lambda record, user: {"scope": "all"},
    status=201,
    leads=True,
    intro=(
        "An audit replays every table, recomputes the shuffles and payouts, ties the ledger to "
        "its causes, replays limits, exclusions and roles, and checks the seals. It only reads, "
        "and play goes on meanwhile."
    ),
    submit="Start the audit",
    done=lambda record, run: Done("", page_url(AuditRun, run.id)),
)
ACKNOWLEDGE = Action(
    on=AuditRun,
    of_record=False,
    name="acknowledgements",
    page=None,  # its address names the subject: see admin/acknowledging.py
    title="Ask a second person to acknowledge the open faults about a person or a table",
    permission=acknowledgements.ACKNOWLEDGEMENT.permission,
    run=_acknowledge,
    takes=NewAcknowledgement,
    intro=(
        "History is never edited, so these faults stay in it. Once a second person approves, "
        "audits list them as acknowledged, and they keep no month from closing. No money moves."
    ),
    template="audit/acknowledge.html",
    answer=present,
    status=201,
    submit="Ask for approval",
    done=_sent,
)
