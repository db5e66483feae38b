"""The lobby's own records. Its tables and matches are those of casino.tables."""

from functools import cached_property

import msgspec
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q

from casino.players.models import Player
from casino.tables.models import Match
from games.rummy.rules import RummyRules
from ledger.identifiers import new_id


class Tier(models.Model):
    """Its currency and rules never change: tickets hold fees on those terms."""

    id = models.UUIDField(primary_key=True, default=new_id)
    name = models.CharField()
    currency = models.CharField()
    rules = models.JSONField()
    is_open = models.BooleanField(default=True)
    invitations = models.BooleanField(default=True)
    short_handed_seconds = models.PositiveIntegerField(null=True)
    min_seats = models.PositiveSmallIntegerField(default=2)
    operators = ArrayField(models.CharField(), default=list, db_default=[])

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def settings(self) -> RummyRules:
        return msgspec.convert(self.rules, RummyRules)


class Invitation(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    code = models.CharField(unique=True)
    tier = models.ForeignKey(Tier, models.PROTECT, related_name="+", db_index=False)
    host = models.ForeignKey(Player, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Invitation {self.id}"


class TicketStatus(models.TextChoices):
    WAITING = "waiting"
    MATCHED = "matched"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class TicketKind(models.TextChoices):
    PUBLIC = "public"
    INVITATION = "invitation"
    REMATCH = "rematch"


class Ticket(models.Model):
    """Its status changes only under its player's lock. Its id becomes that of the seat's wager."""

    id = models.UUIDField(primary_key=True, default=new_id)
    player = models.ForeignKey(Player, models.PROTECT, related_name="tickets")
    tier = models.ForeignKey(Tier, models.PROTECT, related_name="tickets", db_index=False)
    kind = models.CharField(choices=TicketKind)
    party = models.UUIDField(
        db_index=True,
        help_text="The tier, invitation or match whose tickets it may be seated with.",
    )
    seats = models.PositiveSmallIntegerField(help_text="How many make a full match.")
    is_host = models.BooleanField(default=False)
    will_seed = models.BooleanField()
    fee = models.BigIntegerField()
    currency = models.CharField()
    status = models.CharField(choices=TicketStatus, default=TicketStatus.WAITING)
    # No constraint: a match's row is a projection, which `rebuild` may make again.
    match = models.ForeignKey(
        Match, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    table_id = models.UUIDField(null=True)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    sign_in = models.CharField(
        default="", db_default="", help_text="The digest of the token that it ends with, if any."
    )
    unattended_since = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["party", "player"], condition=Q(status="waiting"), name="ticket_waits_once"
            )
        ]

    def __str__(self) -> str:
        return f"Ticket {self.id}"


class Separation(models.Model):
    """Two players who are never seated together."""

    id = models.UUIDField(primary_key=True, default=new_id)
    first = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    second = models.ForeignKey(Player, models.PROTECT, related_name="+")
    by_staff = models.BooleanField(help_text="If not, the chip-dumping report flags them.")
    since = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["first", "second", "by_staff"], name="separated_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="separation_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"
