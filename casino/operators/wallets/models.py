from django.conf import settings
from django.db import models

from casino.players.models import operator_field
from ledger.identifiers import new_id


class Reconciliation(models.Model):
    """An operator's file, held against a period's movements. Its upload has the same id."""

    id = models.UUIDField(primary_key=True, default=new_id)
    operator = operator_field()
    day = models.DateField()
    since = models.DateTimeField()
    until = models.DateTimeField(help_text="The first moment that the file does not cover.")
    file_name = models.CharField()
    file_digest = models.CharField(help_text="Its SHA-256.")
    choices = models.JSONField(help_text="How it was read.")
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField()
    compared_at = models.DateTimeField(null=True)
    counts = models.JSONField(default=dict, help_text="Of the matched, and of each finding.")
    notes = models.JSONField(default=list)

    class Meta:
        default_permissions = ("view", "add")

    def __str__(self) -> str:
        return f"{self.operator}, {self.day}"

    @property
    def breaks(self) -> int:
        return sum(self.counts.get(kind, 0) for kind in BREAKS)


class FindingKind(models.TextChoices):
    DIFFERENT = "different", "Different"
    ONLY_THEIRS = "only_theirs", "Only in their file"
    ONLY_OURS = "only_ours", "Only here"
    IN_OUTBOX = "in_outbox", "Still being sent"
    OTHER_DAY = "other_day", "May be in another day's file"
    SETTLED = "settled", "Settled outside"
    GIVEN_UP = "given_up", "Taken, though given up here"


BREAKS = (FindingKind.DIFFERENT, FindingKind.ONLY_THEIRS, FindingKind.ONLY_OURS)


class Finding(models.Model):
    """A movement, or a line of the file, of which there is more to say than that they agree."""

    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="findings")
    kind = models.CharField(choices=FindingKind)
    reference = models.CharField(help_text="The movement's id, or what the file has for one.")
    movement_id = models.UUIDField(null=True, db_index=True)
    row = models.PositiveIntegerField(null=True, help_text="As a spreadsheet numbers it.")
    ours = models.CharField()
    theirs = models.CharField()
    detail = models.CharField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        sides = [f"{side} {text}" for side, text in self._sides.items() if text]
        return f"{self.get_kind_display()}: {self.reference}, {', '.join(sides)}. {self.detail}"

    @property
    def _sides(self) -> dict[str, str]:
        return {"here a": self.ours, f"in row {self.row} a": self.theirs}
