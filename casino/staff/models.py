from django.conf import settings
from django.db import models
from django.db.models import F, Q

from ledger.identifiers import new_id
from ledger.private_fields import OpenedCharField, OpenedJSONField, OpenedTextField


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
    reason = OpenedTextField(blank=True)
    before = models.JSONField(default=dict)
    after = OpenedJSONField(default=dict)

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


class ApprovalStatus(models.TextChoices):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


class Approval(models.Model):
    """A request that waits for a second person. A trigger lets it change once: when decided."""

    id = models.UUIDField(primary_key=True, default=new_id)
    kind = models.CharField()
    subject_type = models.CharField()
    subject_id = models.CharField()
    summary = OpenedCharField()
    facts = models.JSONField(help_text="Pairs of a label and a text, for whoever decides.")
    payload = models.JSONField(help_text="What the kind's function needs.")
    reason = OpenedTextField()
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    requested_at = models.DateTimeField()
    status = models.CharField(choices=ApprovalStatus, default=ApprovalStatus.PENDING)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    decided_at = models.DateTimeField(null=True)
    comment = OpenedTextField(blank=True)

    class Meta:
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["status", "requested_at"]),
            models.Index(fields=["status", "decided_at"], name="approval_decided"),
            models.Index(fields=["subject_id", "requested_at"]),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~Q(status="approved") | ~Q(decided_by=F("requested_by")),
                name="nobody_approves_their_own",
            ),
            models.CheckConstraint(
                condition=Q(status="pending", decided_by=None, decided_at=None)
                | ~Q(status="pending") & Q(decided_by__isnull=False, decided_at__isnull=False),
                name="decision_names_its_maker",
            ),
        ]

    def __str__(self) -> str:
        return self.summary
