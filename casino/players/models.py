from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower

from casino.days import TO_THE_MINUTE, local_time
from games.core.actors import anonymous_name
from games.core.books import FIRST_OPERATOR
from ledger.identifiers import new_id
from ledger.private_fields import OpenedTextField
from ledger.short_ids import Brief


class Verification(models.TextChoices):
    """The verdict of the operator's identity check."""

    UNVERIFIED = "unverified"
    PENDING = "pending"
    VERIFIED = "verified"
    REJECTED = "rejected"


class PlayerStatus(models.TextChoices):
    ACTIVE = "active"
    SUSPENDED = "suspended"
    CLOSED = "closed"
    ERASED = "erased"


class Operator(models.Model):
    """A site that brings players. Other rows name it by its code, which never changes."""

    id = models.UUIDField(primary_key=True, default=new_id)
    code = models.CharField(unique=True)
    name = models.CharField()

    class Meta:
        default_permissions = ("view",)
        permissions = [("manage_operator", "Can add and change operators")]

    def __str__(self) -> str:
        return self.name


def operator_field(**options: Any) -> Any:
    """A row's operator. Its `operator_id` is the code."""
    return models.ForeignKey(
        Operator, models.PROTECT, to_field="code", related_name="+", db_index=False, **options
    )


class PlayerQuerySet(models.QuerySet["Player"]):
    def of(self, operator: str | None) -> "PlayerQuerySet":
        """That operator's, or with None everybody's."""
        return self.filter(operator=operator) if operator else self


class Player(models.Model):
    """Somebody who may hold money and play. A player's id is their user's."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="player"
    )
    operator = operator_field(default=FIRST_OPERATOR, db_default=FIRST_OPERATOR)
    suspended = models.BooleanField(default=False, db_default=False)
    external_id = models.CharField(blank=True, db_default="", help_text="The operator's own id.")
    display_name = models.CharField(blank=True, db_default="", help_text="What rivals see.")
    email = models.CharField(blank=True, db_default="")
    country = models.CharField(blank=True, db_default="", help_text="As ISO 3166, such as IN.")
    date_of_birth = models.DateField(null=True, blank=True)
    verification = models.CharField(
        choices=Verification, default=Verification.UNVERIFIED, db_default="unverified"
    )
    closed_at = models.DateTimeField(null=True, blank=True)
    erased_at = models.DateTimeField(null=True, blank=True)
    is_test = models.BooleanField(
        default=False, db_default=False, help_text="Set at registration. A trigger keeps it so."
    )

    objects = PlayerQuerySet.as_manager()

    class Meta:
        default_permissions = ("view", "add")
        indexes = [
            models.Index(fields=["operator", "user"], name="player_of_operator"),
            models.Index(Lower("email"), name="player_email"),
            models.Index(Brief("user_id"), name="player_short_id"),
            models.Index(Brief("external_id"), name="player_external_id"),
            models.Index(Brief("display_name"), name="player_display_name"),
            models.Index(fields=["user"], condition=Q(is_test=True), name="player_test"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["external_id", "operator"],
                condition=~Q(external_id=""),
                name="external_id_taken_once",
            )
        ]
        permissions = [
            ("edit_player", "Can change a player's details and verification"),
            ("add_test_account", "Can register a test account"),
            ("export_player", "Can download all that is held about a player"),
            ("erase_player", "Can erase a closed account"),
            ("move_cash", "Can take deposits and pay withdrawals"),
            ("request_adjustment", "Can ask for an adjustment to a wallet"),
            ("approve_adjustment", "Can approve somebody else's adjustment"),
            ("request_write_off", "Can ask to write off a debt"),
            ("suspend_player", "Can suspend and reinstate players"),
            ("protect_player", "Can set limits, time-outs and exclusions"),
        ]

    def __str__(self) -> str:
        return self.user.get_username()

    @property
    def shown_name(self) -> str:
        """All that rivals see of who this is. A username is half of a sign-in, so never that."""
        return self.display_name or anonymous_name(str(self.pk))

    @property
    def status(self) -> PlayerStatus:
        if self.closed_at:
            return PlayerStatus.ERASED if self.erased_at else PlayerStatus.CLOSED
        return PlayerStatus.SUSPENDED if self.suspended else PlayerStatus.ACTIVE


class LimitKind(models.TextChoices):
    DEPOSIT = "deposit"
    WAGER = "wager"
    LOSS = "loss"


class LimitPeriod(models.TextChoices):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


class SetBy(models.TextChoices):
    PLAYER = "player"
    STAFF = "staff"


class Limit(models.Model):
    """The player and staff each keep their own, so neither can lift the other's.

    An empty amount is no limit. `next_amount` takes over at `loosens_at`, with no task to run.
    """

    player = models.ForeignKey(Player, models.PROTECT, related_name="limits", db_index=False)
    currency = models.CharField()
    kind = models.CharField(choices=LimitKind)
    period = models.CharField(choices=LimitPeriod)
    set_by = models.CharField(choices=SetBy)
    amount = models.BigIntegerField(null=True)
    next_amount = models.BigIntegerField(null=True)
    loosens_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["player", "currency", "kind", "period", "set_by"], name="one_limit_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} limit per {self.period} in {self.currency}"

    def catch_up(self, now: datetime) -> None:
        """Applies, in memory, a loosening whose time has come."""
        if self.loosens_at and self.loosens_at <= now:
            self.amount, self.next_amount, self.loosens_at = self.next_amount, None, None


class ExclusionKind(models.TextChoices):
    TIME_OUT = "time_out", "Time-out"
    SELF_EXCLUSION = "self_exclusion", "Self-exclusion"


class ExclusionQuerySet(models.QuerySet["Exclusion"]):
    def running(self, now: datetime) -> "ExclusionQuerySet":
        """The one that ends last comes first."""
        unfinished = self.filter(Q(ends_at=None) | Q(ends_at__gt=now), lift=None)
        return unfinished.order_by(F("ends_at").desc(nulls_first=True), "-id")


class Exclusion(models.Model):
    """Append-only, so that not even the database's owner shortens one by mistake."""

    id = models.UUIDField(primary_key=True, default=new_id)
    player = models.ForeignKey(Player, models.PROTECT, related_name="exclusions")
    kind = models.CharField(choices=ExclusionKind)
    set_by = models.CharField(choices=SetBy)
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True, help_text="Empty if it never ends.")
    origin = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="copies",
        help_text="The exclusion of a linked account, if this is a copy of it.",
    )

    objects = ExclusionQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.term}"

    @property
    def term(self) -> str:
        ends = self.ends_at
        return f"until {local_time(ends, TO_THE_MINUTE)}" if ends else "with no end"

    def outlasts(self, other: "Exclusion") -> bool:
        return other.ends_at is not None and (self.ends_at is None or self.ends_at > other.ends_at)


class ExclusionLift(models.Model):
    """Ends a copy of an exclusion, where the two accounts are different people's. Append-only."""

    exclusion = models.OneToOneField(
        Exclusion, models.PROTECT, primary_key=True, related_name="lift"
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Lift of {self.exclusion_id}"


class Fingerprint(models.Model):
    """A keyed digest of a detail of somebody excluded, which outlives the detail itself."""

    digest = models.CharField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="fingerprints")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["digest", "player"], name="one_fingerprint")]

    def __str__(self) -> str:
        return self.digest


class Note(models.Model):
    """What staff want each other to know about a player. Append-only."""

    id = models.UUIDField(primary_key=True, default=new_id)
    player = models.ForeignKey(Player, models.PROTECT, related_name="notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    text = OpenedTextField()

    class Meta:
        default_permissions = ("add",)

    def __str__(self) -> str:
        return self.text


class FloorStop(models.Model):
    """While this table's one row exists, nobody can wager or join."""

    id = models.BooleanField(primary_key=True, default=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    reason = models.TextField()

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=Q(id=True), name="one_floor_stop")]

    def __str__(self) -> str:
        return f"New play stopped by {self.by}"
