"""Requests that wait for a second person, and those that were turned down."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Exists, F, OuterRef

from casino.adminkit.alerts import BAD_NEWS_SHOWN, Notice, alert, since
from casino.adminkit.references import page_url
from casino.staff import approvals
from casino.staff.models import Approval, ApprovalStatus


@alert("To approve", "warn", "staff.view_approval")
def request_to_approve(now: datetime) -> Iterator[Notice]:
    return _waiting(now, ApprovalStatus.APPROVED)


@alert("You asked", "info", "staff.view_approval")
def own_request(now: datetime) -> Iterator[Notice]:
    return _waiting(now, ApprovalStatus.WITHDRAWN)


@alert("Turned down", "warn", "staff.view_approval")
def request_turned_down(now: datetime) -> Iterator[Notice]:
    return turned_down_since(now - BAD_NEWS_SHOWN)


def turned_down_since(moment: datetime, **conditions: Any) -> Iterator[Notice]:
    """Those that somebody else rejected or ended, each for whoever asked, until they ask again."""
    same = {name: OuterRef(name) for name in ("kind", "subject_id", "requested_by")}
    asked_again = Approval.objects.filter(id__gt=OuterRef("id"), **same)
    ended = Approval.objects.filter(
        ~Exists(asked_again),
        status__in=(ApprovalStatus.REJECTED, ApprovalStatus.WITHDRAWN),
        decided_at__gt=moment,
        **conditions,
    ).exclude(decided_by=F("requested_by"))
    for one in ended.select_related("decided_by").order_by("-decided_at"):
        text = f"{one}: {one.status} by {one.decided_by}. {one.comment}"
        yield Notice(text, page_url(Approval, one.id), is_for=partial(_asked, one))


def _asked(approval: Approval, user: Any) -> bool:
    return approval.requested_by_id == user.pk


def _waiting(now: datetime, decision: ApprovalStatus) -> Iterator[Notice]:
    """Each is for whoever could make that decision."""
    for one in approvals.pending().select_related("requested_by"):
        text = f"{one}, asked by {one.requested_by} {since(one.requested_at, now)} ago."
        yield Notice(text, page_url(Approval, one.id), is_for=partial(_may, one, decision))


def _may(approval: Approval, decision: ApprovalStatus, user: Any) -> bool:
    return not approvals.objection(approval, decision, user)
