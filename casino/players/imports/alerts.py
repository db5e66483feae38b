"""Imports that were approved, and did not happen."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from casino.adminkit.alerts import BAD_NEWS_SHOWN, Notice, alert
from casino.adminkit.references import page_url
from casino.players.imports.models import Import
from casino.players.imports.requests import Stage, latest_standing_of
from casino.players.imports.running import MAY_VIEW
from casino.staff.models import Approval, ApprovalStatus


@alert("Import stopped", "bad", MAY_VIEW)
def import_stopped(now: datetime) -> Iterator[Notice]:
    """Until it has run, or whoever uploaded it has had a later file imported."""
    approved = Import.objects.filter(
        approval__status=ApprovalStatus.APPROVED, approval__decided_at__gt=now - BAD_NEWS_SHOWN
    )
    for one in approved.filter(imported_at=None):
        later = approved.filter(uploaded_by=one.uploaded_by_id, id__gt=one.id)
        stopped = latest_standing_of(one).stage in (Stage.STOPPED, Stage.DROPPED)
        if stopped and one.approval and not later.exclude(imported_at=None):
            text = f"{one} was approved, but it stopped, and nobody was imported."
            yield Notice(text, page_url(Import, one.id), is_for=partial(_took_part, one.approval))


def _took_part(approval: Approval, user: Any) -> bool:
    return user.pk in (approval.requested_by_id, approval.decided_by_id)
