"""An unconfirmed restore, a full disk, and a site with no backup."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.urls import reverse

from casino.adminkit.alerts import Notice, alert
from casino.days import TO_THE_MINUTE, local_time
from casino.operations.backups import dumping
from casino.operations.models import AlertMailing, ReportMailing
from casino.operations.rollbacks import going_back
from casino.runtime import fitness, long_transactions
from casino.runtime.models import Residence

BACKUP_DUE_AFTER = timedelta(days=7)


@alert("Unconfirmed restore", "bad", None, link_permission="runtime.view_rollback", mail_text=True)
def restore_unconfirmed(now: datetime) -> Iterator[Notice]:
    if waiting := list(going_back.unconfirmed()):
        since = local_time(going_back.lost_since(waiting), TO_THE_MINUTE)
        text = f"The records went back to {since}. Play and payouts wait until a manager confirms."
        yield Notice(text, reverse("admin:restore"))


@alert("Disk nearly full", "bad", "tables.view_table", mail_text=True)
def disk_low(now: datetime) -> Iterator[Notice]:
    if (disk := fitness.embedded_disk()) and disk.is_low:
        yield Notice(
            f"The database's disk has {disk.free_bytes // fitness.MEGABYTE:,} MB left. "
            "When it is full, play and payments stop. Tell whoever runs the server."
        )


@alert("Long transaction", "warn", "tables.view_table", mail_text=True)
def long_transaction(now: datetime) -> Iterator[Notice]:
    for pid, role in long_transactions.old_holders():
        yield Notice(
            f"Session {pid} of the database's role {role} has long had one transaction open, "
            "which slows play more and more. Unless it is an audit or a backup, have it ended.",
            key=pid,
        )


@alert("No backup", "warn", "audit.view_auditrun", mail_text=True)
def no_backup(now: datetime) -> Iterator[Notice]:
    if (since := unsaved_since()) and now - since > BACKUP_DUE_AFTER:
        yield Notice(
            f"No backup has been made for {(now - since).days} days, and this disk holds the only "
            "copy. Have whoever runs the server run `casino backup`."
        )


@alert("Mail failing", "warn", "feed.view_webhook")
def mail_failing(now: datetime) -> Iterator[Notice]:
    mailings = (AlertMailing, ReportMailing)
    if settings.CASINO_SENDS_MAIL and any(one.objects.exclude(problem="") for one in mailings):
        yield Notice(
            "The mail server has not accepted some mail to staff, which will be tried again. "
            "Tell whoever runs the server."
        )


def unsaved_since() -> datetime | None:
    """None where backups are not this site's to make: in the demo, or on a database server."""
    if settings.CASINO_DEMO or not settings.CASINO_EMBEDDED_DATABASE:
        return None
    return dumping.last_made() or Residence.objects.values_list("since", flat=True).first()
