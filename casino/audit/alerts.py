"""A failed audit, and trouble with the transparency log."""

from collections.abc import Iterator
from datetime import datetime

from django.urls import reverse

from casino.adminkit.alerts import Notice, alert
from casino.adminkit.references import page_url
from casino.audit.models import AuditRun
from casino.evidence.tree.health import troubles
from games.core.story import counted


@alert("Audit failed", "bad", "audit.view_auditrun", mail_text=True)
def audit_failed(now: datetime) -> Iterator[Notice]:
    runs = AuditRun.objects.with_verdict().order_by("-finished_at", "-id").defer("findings")
    # An audit of only what is new says nothing of a fault found earlier.
    last = runs.exclude(status=AuditRun.Status.SOUND, since__isnull=False).first()
    if last and not last.sound:
        faults = counted(last.fault_count, "fault")
        yield Notice(f"{last} found {faults}.", page_url(AuditRun, last.id))


@alert(
    "Transparency log",
    "warn",
    "audit.view_auditrun",
    link_permission="audit.view_seal",
    mail_text=True,
)
def transparency_log_in_trouble(now: datetime) -> Iterator[Notice]:
    for one in troubles(now):
        url = reverse("admin:evidence")
        yield Notice(one.text, url, one.label, "bad" if one.grave else None, key=one.about)
