from django.conf import settings
from django.db import models

from ledger.identifiers import new_id


class StaffLog(models.Model):
    """Who did what, when and why, and the values before and after. Append-only, and sealed."""

    id = models.UUIDField(primary_key=True, default=new_id)
    at = models.DateTimeField()
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty for the system, and for somebody who failed to sign in.",
    )
    action = models.CharField()
    subject_type = models.CharField()
    subject_id = models.CharField()
    reason = models.TextField(blank=True)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    class Meta:
        default_permissions = ("view",)
        verbose_name = "staff log entry"
        verbose_name_plural = "staff log"
        indexes = [
            models.Index(fields=["at"]),
            models.Index(fields=["action", "at"]),
            models.Index(fields=["subject_id", "at"]),
        ]

    def __str__(self) -> str:
        return f"{self.action} on {self.subject_type} {self.subject_id}"
