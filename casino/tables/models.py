"""Event is the truth, and Secret cannot be recomputed. The rest can be rebuilt from the log."""

import json
from enum import StrEnum
from functools import cached_property
from typing import Any, Self
from uuid import UUID

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q, Sum

from casino.players.models import Player
from casino.tables.registry import game_named
from casino.tables.storage import snapshots
from casino.tables.storage.hidden import Opener
from games.core.records import DealStatus, MatchStatus, WagerStatus
from games.core.table import Status, TableState
from ledger.identifiers import new_id
from ledger.short_ids import Brief

# A receipt needs these, which a whole shoe's wagers can lie between.
_SHUFFLE_EVENTS = ["shuffles_committed", "seed_added", "shuffles_taken", "shuffle_retired"]


def _choices(values: type[StrEnum]) -> list[tuple[str, str]]:
    return [(member.value, member.value.capitalize()) for member in values]


def open_to(operator: str | None) -> Q:
    """The condition on tables or tiers. None is staff, who see them all."""
    return Q(operators=[]) | Q(operators__contains=[operator]) if operator else Q()


def taking(currency: str) -> Q:
    return Q(currency=currency) | Q(currencies__contains=[currency])


class TableQuerySet(models.QuerySet["Table"]):
    def fixed(self) -> "TableQuerySet":
        """Those that staff made. A tier may have thousands more."""
        return self.filter(tier_id=None)


class Table(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    name = models.CharField()
    game = models.CharField()
    currency = models.CharField()
    currencies = ArrayField(models.CharField(), db_default=[], help_text="Those beside its own.")
    created_at = models.DateTimeField()
    status = models.CharField(choices=_choices(Status))
    version = models.BigIntegerField()
    head = models.CharField(help_text="The hash of the last event.")
    snapshot = models.TextField(help_text="Holds live hands: show it only through a game's view.")
    deadline = models.DateTimeField(null=True)
    deadline_failures = models.PositiveSmallIntegerField(db_default=0)
    crowded_at = models.DateTimeField(null=True, help_text="When commands last shared a commit.")
    stake = models.BigIntegerField(help_text="The least that it costs to play.")
    free_seats = models.PositiveSmallIntegerField(null=True)
    tier_id = models.UUIDField(null=True, help_text="Of the lobby's tier that it was opened for.")
    operators = ArrayField(models.CharField(), db_default=[], help_text="It is kept to these.")

    objects = TableQuerySet.as_manager()

    label = ""  # see `names.labelled`

    class Meta:
        default_permissions = ("view",)
        permissions = [
            ("manage_table", "Can create, change, open, pause, close and void tables"),
            ("deal_cards", "Can run a dealer's table"),
        ]
        indexes = [
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="table_due"
            ),
            models.Index(fields=["tier_id", "status", "free_seats"], name="table_tier"),
        ]

    def __str__(self) -> str:
        return self.label or self.name

    @cached_property
    def state(self) -> TableState:
        return snapshots.decode(game_named(self.game), self.snapshot)


class Event(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    table = models.ForeignKey(Table, models.PROTECT, related_name="events", db_index=False)
    version = models.BigIntegerField()
    type = models.CharField()
    schema_version = models.PositiveSmallIntegerField()
    payload = models.JSONField(help_text="Holds live hands: show it only through `visibility`.")
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    at = models.DateTimeField()
    deal_id = models.UUIDField(null=True)
    match_id = models.UUIDField(null=True)
    salt = models.CharField()
    digest = models.CharField()
    previous = models.CharField()
    hash = models.CharField()
    hidden = models.BinaryField(null=True, help_text="The salt and hidden cards, encrypted.")
    disclosed = models.BinaryField(null=True, help_text="The key to `hidden`, as its deal ends.")

    class Meta:
        default_permissions = ("view",)
        permissions = [("audit_log", "Can see who caused each event, and its hashes")]
        constraints = [models.UniqueConstraint(fields=["table", "version"], name="event_version")]
        indexes = [
            models.Index(fields=["at"]),
            # Without `version`, a deal's events share one index tuple.
            models.Index(
                fields=["deal_id"], condition=Q(deal_id__isnull=False), name="event_of_deal"
            ),
            models.Index(
                fields=["match_id"], condition=Q(match_id__isnull=False), name="event_match"
            ),
            models.Index(
                fields=["table", "version"],
                condition=Q(type__in=_SHUFFLE_EVENTS),
                name="event_shuffle",
            ),
            # For the signs of chip dumping, which are looked for every few minutes.
            models.Index(fields=["at"], condition=Q(type="deal_scored"), name="event_scored"),
            models.Index(
                fields=["at"],
                condition=Q(type__in=["deal_corrected", "deal_voided", "match_voided"]),
                name="event_undoing",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.type} (version {self.version})"

    @classmethod
    def from_db(cls, *arguments: Any, **options: Any) -> Self:
        """A row that is read whole has its hidden cards and salt, as it had before encryption."""
        row = super().from_db(*arguments, **options)
        kept = None if row.get_deferred_fields() else row.hidden
        if kept and (found := Opener().open(row.deal_id, row.digest, bytes(kept))):
            row.salt, row.payload = found[0], row.payload | json.loads(f"{{{found[1]}")
        return row


class Keyframe(models.Model):
    """A table's state after one of its events, encrypted. Any may be deleted, and is made again."""

    pk = models.CompositePrimaryKey("table", "version")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    version = models.BigIntegerField()
    state = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Table {self.table_id} at version {self.version}"


class Secret(models.Model):
    """A shuffle's secret, encrypted under a key that the database never sees."""

    commitment = models.CharField(primary_key=True)
    ciphertext = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.commitment


class Shuffle(models.Model):
    id = models.CharField("commitment", primary_key=True)
    table = models.ForeignKey(Table, models.PROTECT, related_name="shuffles")
    seeds = models.JSONField()
    secret = models.CharField(blank=True, help_text="Empty until it is published.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.id


class Match(models.Model):
    id = models.UUIDField(primary_key=True)
    table = models.ForeignKey(Table, models.PROTECT, related_name="matches", db_index=False)
    status = models.CharField(choices=_choices(MatchStatus))
    rules = models.JSONField()
    summary = models.JSONField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view",)
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["table", "id"]),
            models.Index(fields=["started_at"]),
            models.Index(Brief("id"), name="match_short_id"),
        ]

    def __str__(self) -> str:
        return f"Match {self.id}"


class Deal(models.Model):
    id = models.UUIDField(primary_key=True)
    table = models.ForeignKey(Table, models.PROTECT, related_name="deals", db_index=False)
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="deals")
    shuffle = models.ForeignKey(Shuffle, models.PROTECT, null=True, related_name="deals")
    number = models.PositiveIntegerField(help_text="In its shoe or match.")
    status = models.CharField(choices=_choices(DealStatus))
    rules = models.JSONField()
    players = ArrayField(models.UUIDField(), help_text="Those who hold private cards.")
    result = models.JSONField(null=True)
    cards = models.JSONField(null=True, help_text="Only for viewers that `visibility` allows.")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["table", "id"]),
            models.Index(fields=["started_at"]),
            models.Index(fields=["started_at"], condition=Q(status="running"), name="deal_running"),
            models.Index(Brief("id"), name="deal_short_id"),
        ]

    def __str__(self) -> str:
        return f"Deal {self.id}"


class WagerQuerySet(models.QuerySet["Wager"]):
    def in_play(self) -> dict[UUID, dict[str, int]]:
        """The open stakes, by table and currency."""
        stakes = self.filter(status=WagerStatus.OPEN).values_list("table", "currency")
        totals: dict[UUID, dict[str, int]] = {}
        for table, currency, amount in stakes.annotate(Sum("amount")).order_by("currency"):
            totals.setdefault(table, {})[currency] = amount
        return totals


class Wager(models.Model):
    """Money put in play: a stake on a deal, or the fee for a seat in a match."""

    id = models.UUIDField(primary_key=True)
    table = models.ForeignKey(Table, models.PROTECT, related_name="wagers", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="wagers", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="wagers")
    match = models.ForeignKey(
        Match, models.PROTECT, null=True, related_name="wagers", db_index=False
    )
    spot = models.CharField()
    amount = models.BigIntegerField()
    currency = models.CharField()
    status = models.CharField(choices=_choices(WagerStatus))
    payout = models.BigIntegerField(null=True, help_text="Stake included, commission taken off.")
    commission = models.BigIntegerField(null=True)
    placed_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    objects = WagerQuerySet.as_manager()

    class Meta:
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["table", "player"], condition=Q(status="open"), name="wager_open"),
            # With the table too, since a plan may take either for a player's wagers at one.
            models.Index(
                fields=["player", "table"], condition=Q(status="open"), name="wager_in_play"
            ),
            models.Index(fields=["player", "placed_at"]),
            models.Index(fields=["match"], condition=Q(match__isnull=False), name="wager_match"),
            models.Index(
                fields=["closed_at"], condition=Q(closed_at__isnull=False), name="wager_closed"
            ),
        ]

    def __str__(self) -> str:
        return f"Wager {self.id}"


class Heartbeat(models.Model):
    """When some process of a kind was last alive, and since when without a gap."""

    process = models.CharField(primary_key=True)
    alive_since = models.DateTimeField()
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.process
