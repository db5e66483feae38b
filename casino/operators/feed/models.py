from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Min, Q

from casino.players.models import operator_field
from ledger.identifiers import new_id

GONE = "It answered 410 Gone, which asks for nothing more to be sent."


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def with_backlog(self) -> "WebhookQuerySet":
        """Adds `waiting_since`: the time of the oldest item that it has yet to accept."""
        waiting = Delivery.objects.waiting().filter(webhook=models.OuterRef("id"))
        oldest = waiting.values("webhook").annotate(at=Min("due_at")).values("at")
        return self.annotate(waiting_since=models.Subquery(oldest))


class Webhook(models.Model):
    """A receiver of the feed. Each item up to `place` has had a delivery made for it."""

    id = models.UUIDField(primary_key=True, default=new_id)
    url = models.CharField()
    types = ArrayField(models.CharField(), help_text="Patterns. None is every type.")
    created_at = models.DateTimeField()
    enabled = models.BooleanField(default=True)
    operator = operator_field(null=True, help_text="It gets only what is that operator's own.")
    alerts_of = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="It gets the alerts that this member of staff may see.",
    )

    secret = models.BinaryField()
    secret_made_at = models.DateTimeField()
    old_secret = models.BinaryField(null=True)
    old_secret_until = models.DateTimeField(null=True)

    place = models.BigIntegerField()
    replay_after = models.BigIntegerField(default=0)
    replay_through = models.BigIntegerField(default=0)

    failing_since = models.DateTimeField(null=True, help_text="It has accepted nothing since.")
    problem = models.CharField(blank=True)
    rests = models.PositiveIntegerField(default=0, help_text="In a row, each longer than the last.")
    resting_until = models.DateTimeField(null=True)

    objects = WebhookQuerySet.as_manager()

    class Meta:
        default_permissions = ("view",)
        permissions = [
            ("read_feed", "Can read the feed"),
            ("read_alerts", "Can let a token read their alerts"),
            ("manage_webhook", "Can add, change and disable webhooks"),
        ]

    def __str__(self) -> str:
        """Without the path, which may hold a receiver's own secret."""
        return f"Webhook to {urlsplit(self.url).netloc}"

    @property
    def replaying(self) -> bool:
        return self.replay_after < self.replay_through


class DeliveryQuerySet(models.QuerySet["Delivery"]):
    def waiting(self) -> "DeliveryQuerySet":
        return self.filter(status=Delivery.Status.WAITING)


class Delivery(models.Model):
    """One item for one receiver. It holds neither the body nor the receiver's answer."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DELIVERED = "delivered"
        GIVEN_UP = "given_up", "Given up"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    item_id = models.UUIDField()
    place = models.BigIntegerField(help_text="0 for a test.")
    type = models.CharField()
    status = models.CharField(choices=Status, default=Status.WAITING)
    due_at = models.DateTimeField(help_text="When it happened, or its replay was begun.")
    attempts = models.PositiveIntegerField(db_default=0)
    attempted_at = models.DateTimeField(null=True)
    first_failed_at = models.DateTimeField(null=True)
    outcome = models.CharField(db_default="")
    retry_at = models.DateTimeField(null=True)

    objects = DeliveryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "deliveries"
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["webhook", "id"], name="deliveries_of_webhook"),
            models.Index(
                fields=["webhook", "status"],
                condition=~Q(status="delivered"),
                name="deliveries_not_made",
            ),
        ]

    def __str__(self) -> str:
        return f"Delivery of {self.item_id}"
