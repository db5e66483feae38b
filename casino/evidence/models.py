"""The sequence of rows, their seals and the Merkle tree over them."""

from typing import ClassVar

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models


class _Stored(models.Model):
    class Meta:
        abstract = True
        app_label = "audit"  # whose migrations make these tables
        default_permissions: ClassVar[tuple[str, ...]] = ()


class Seal(_Stored):
    """Signs the rows appended since the seal before. Append-only, like its rows."""

    number = models.BigIntegerField(primary_key=True)
    at = models.DateTimeField(db_index=True)
    previous = models.CharField()
    row_count = models.PositiveIntegerField()
    rows_digest = models.CharField()
    complete = models.BooleanField(help_text="It left no row waiting.")
    signature = models.CharField()
    version = models.PositiveSmallIntegerField(db_default=1)

    class Meta(_Stored.Meta):
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"Seal {self.number}"


class KeySuccession(_Stored):
    """One seal key hands over to the next. Append-only, and trusted only for its signatures."""

    first_seal = models.BigIntegerField()
    old_key = models.CharField()
    new_key = models.CharField()
    old_signature = models.CharField()
    new_signature = models.CharField()

    def __str__(self) -> str:
        return f"Key {self.new_key} from seal {self.first_seal}"


class PlacedRow(_Stored):
    """A row's place in the sequence, from 1 and with no gap. Append-only."""

    class Source(models.IntegerChoices):
        EVENT = 1
        TRANSACTION = 2
        STAFF_LOG = 3

    place = models.BigIntegerField(primary_key=True)
    row_id = models.UUIDField()
    source = models.SmallIntegerField(choices=Source)
    digest = models.BinaryField()

    class Meta(_Stored.Meta):
        indexes = [models.Index(fields=["row_id"], name="place_of_row")]

    def __str__(self) -> str:
        return f"Place {self.place}"


class SealSpan(_Stored):
    """The run of places that a seal lists. Append-only.

    The arrays have one element for each place. They serve to name a row even when it is gone, and
    take far less room here than beside each place.
    """

    number = models.BigIntegerField(primary_key=True)
    last_place = models.BigIntegerField(unique=True)
    times = ArrayField(models.DateTimeField())
    tables = ArrayField(models.UUIDField(null=True))
    versions = ArrayField(models.BigIntegerField(null=True))

    class Meta(_Stored.Meta):
        indexes = [GinIndex(fields=["tables"], name="seals_of_table", fastupdate=False)]

    def __str__(self) -> str:
        return f"The places of seal {self.number}"


class SealedRow(_Stored):
    """A row as its seal lists it: a view of spans and places, quick only when read by seal."""

    pk = models.CompositePrimaryKey("seal_id", "position")
    seal = models.ForeignKey(
        Seal, models.PROTECT, related_name="rows", db_constraint=False, db_index=False
    )
    position = models.PositiveIntegerField()
    source = models.CharField()
    row_id = models.UUIDField()
    at = models.DateTimeField()
    digest = models.CharField()
    table_id = models.UUIDField(null=True)
    version = models.BigIntegerField(null=True)

    class Meta(_Stored.Meta):
        managed = False

    def __str__(self) -> str:
        return f"{self.source} {self.row_id}"


class PartsRoot(_Stored):
    """For an event that holds several players' money, what its leaf adds. Append-only."""

    place = models.BigIntegerField(primary_key=True)
    root = models.BinaryField()

    def __str__(self) -> str:
        return f"The parts of place {self.place}"


class TreeNode(_Stored):
    """The root of 2 ** `level` leaves of the transparency log. Append-only."""

    pk = models.CompositePrimaryKey("level", "index")
    index = models.BigIntegerField()
    level = models.SmallIntegerField()
    hash = models.BinaryField()

    def __str__(self) -> str:
        return f"Node {self.index} of level {self.level}"


class TreeHead(_Stored):
    """The one row that holds the log's latest checkpoint, and the latest that has cosignatures."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    checkpoint = models.TextField()
    signed_at = models.DateTimeField()
    witnessed = models.TextField(db_default="")

    def __str__(self) -> str:
        return self.checkpoint


class LogOrigin(_Stored):
    """A name that the log has had: its first, then one for each restore. Append-only."""

    origin = models.CharField(unique=True)
    public_key = models.CharField(help_text="The seal key when it began.")
    notice = models.TextField(blank=True, help_text="The signed notice of the restore.")

    def __str__(self) -> str:
        return self.origin


class WitnessContact(_Stored):
    """How the last request to one of the witnesses in the settings went."""

    key = models.CharField(primary_key=True)
    origin = models.CharField(blank=True)
    size = models.BigIntegerField(default=0, help_text="Of the last tree that it has cosigned.")
    cosigned_at = models.DateTimeField(null=True)
    asked_at = models.DateTimeField(null=True)
    problem = models.CharField(blank=True)
    refuses = models.BooleanField(default=False, help_text="As against giving no answer.")

    def __str__(self) -> str:
        return self.key
