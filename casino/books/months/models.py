"""A month's close. PostgreSQL guards it with a trigger."""

from django.db import models

from casino.audit.models import AuditRun
from casino.staff.models import Approval, ApprovalStatus


class MonthClose(models.Model):
    """A month as it was prepared. Append-only: it is signed when its `approval` is approved."""

    id = models.UUIDField(primary_key=True)
    month = models.DateField(help_text="Its first day.")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="The first moment that is not in it.")
    zone = models.CharField(help_text="The gaming day's, when it was prepared.")
    figures = models.JSONField()
    checkpoint = models.TextField()
    audit = models.ForeignKey(AuditRun, models.PROTECT, related_name="+")
    approval = models.OneToOneField(Approval, models.PROTECT, related_name="+")

    class Meta:
        app_label = "cases"  # whose migrations make its table
        default_permissions = ("view",)
        permissions = [("close_month", "Can prepare a month's close, and sign somebody else's")]

    def __str__(self) -> str:
        return f"Close of {self.month:%B %Y}"

    @property
    def is_signed(self) -> bool:
        return self.approval.status == ApprovalStatus.APPROVED
