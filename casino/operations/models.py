from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from ledger.identifiers import new_id


class Bucket(models.Model):
    """One step of a histogram, summed over every process of every machine."""

    pk = models.CompositePrimaryKey("histogram", "labels", "up_to")
    histogram = models.CharField()
    labels = models.CharField(help_text="The labels' values, separated by spaces.")
    up_to = models.FloatField(help_text="Seconds. Counts only what is above the step before.")
    count = models.BigIntegerField()
    seconds = models.FloatField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.histogram} {self.labels} up to {self.up_to}"


class KeyPrint(models.Model):
    """A hash by which the database knows the key that its data was written with."""

    name = models.CharField(primary_key=True)
    digest = models.CharField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Watch(models.Model):
    """When an alert is next to be looked for, by whichever process comes first."""

    alert = models.CharField(primary_key=True)
    due_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.alert


class Occurrence(models.Model):
    """One thing that an alert found, from its raising to its clearing. It holds no name.

    They are made under one lock, so they commit in the order of their numbers.
    """

    number = models.BigAutoField(primary_key=True)
    id = models.UUIDField(default=new_id, help_text="The subject of its rows in the staff log.")
    alert = models.CharField()
    key = models.CharField(help_text="A digest, by which it is known again.")
    label = models.CharField()
    tone = models.CharField()
    record = models.UUIDField(null=True, help_text="What its link leads to.")
    only_for = ArrayField(models.UUIDField(), null=True)
    text = models.CharField(blank=True, help_text="Empty, like `url`, unless it may be mailed.")
    url = models.CharField(blank=True)
    flaps = models.PositiveIntegerField(help_text="How often it had just been cleared.")
    raised_at = models.DateTimeField()
    missing_since = models.DateTimeField(null=True)
    cleared_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["alert", "number"], name="occurrence_of_alert")]
        constraints = [
            models.UniqueConstraint(
                fields=["alert", "key"], condition=Q(cleared_at=None), name="raised_once"
            )
        ]

    def __str__(self) -> str:
        return self.label


class Mailing(models.Model):
    """Something that a member of staff has asked to be mailed."""

    id = models.UUIDField(primary_key=True, default=new_id)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField()
    try_at = models.DateTimeField(help_text="Nobody touches it before then.")
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    problem = models.CharField(blank=True)

    class Meta:
        abstract = True


class AlertMailing(Mailing):
    alert = models.CharField()
    changes = models.BigIntegerField(default=1, help_text="Rises at each raising and clearing.")
    changes_seen = models.BigIntegerField(default=0)
    told_through = models.BigIntegerField(default=0, help_text="An occurrence's number.")
    owes_clearing = models.BooleanField(default=False)
    quiet_until = models.DateTimeField(help_text="No raising is mailed before then.")
    streak = models.PositiveIntegerField(default=0, help_text="Messages in quick succession.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "alert"], name="alert_mailed_once")]

    def __str__(self) -> str:
        return f"Mailing of {self.alert}"


class ReportMailing(Mailing):
    class Every(models.TextChoices):
        DAY = "day", "Daily"
        WEEK = "week", "Weekly"
        MONTH = "month", "Monthly"

    report = models.CharField()
    every = models.CharField(choices=Every)
    format = models.CharField()
    filters = models.JSONField(help_text="With ids in place of names.")
    first_day = models.DateField(help_text="Of the next period to be sent.")
    job_id = models.UUIDField(null=True, help_text="Makes that period's file. No backup has it.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Mailing of {self.report}"
