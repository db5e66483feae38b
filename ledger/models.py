"""PostgreSQL guards these tables with the triggers in migrations/0002_guards.py."""

from django.db import models
from django.db.models import Q

from ledger.identifiers import new_id
from ledger.private_fields import OpenedCharField
from ledger.short_ids import Brief


class Account(models.Model):
    code = models.CharField(unique=True)
    kind = models.CharField()
    owner = models.CharField()
    currency = models.CharField()
    may_overdraw = models.BooleanField()
    balance = models.BigIntegerField(db_default=0)
    entry_count = models.BigIntegerField(db_default=0)
    last_entry_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["owner"]),
            models.Index(fields=["kind", "currency"]),
            models.Index(fields=["currency", "code"], name="account_in_reports_order"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(may_overdraw=True) | Q(balance__gte=0), name="account_not_overdrawn"
            )
        ]

    def __str__(self) -> str:
        return self.code


class CauseType(models.TextChoices):
    EVENT = "event"
    PERSON = "person"
    SYSTEM = "system"


class Transaction(models.Model):
    id = models.UUIDField(primary_key=True, default=new_id)
    key = models.CharField()
    kind = models.CharField()
    reference = OpenedCharField(blank=True)
    cause_type = models.CharField(choices=CauseType)
    cause = models.UUIDField(db_index=True)
    at = models.DateTimeField()
    entry_count = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["at"], name="transaction_at"),
            models.Index(Brief("reference"), name="transaction_reference"),
        ]
        constraints = [models.UniqueConstraint(fields=["key"], name="transaction_posted_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Entry(models.Model):
    # The entries' trigger checks both references for a whole statement at once, and neither
    # target can be deleted. Foreign keys would check them row by row.
    transaction = models.ForeignKey(
        Transaction, models.PROTECT, related_name="entries", db_constraint=False, db_index=False
    )
    account = models.ForeignKey(
        Account, models.PROTECT, related_name="entries", db_constraint=False, db_index=False
    )
    position = models.PositiveSmallIntegerField(help_text="In its transaction, from 1.")
    number = models.BigIntegerField(help_text="In its account, from 1.")
    kind = models.CharField()
    amount = models.BigIntegerField(help_text="Positive for a credit, negative for a debit.")
    balance_after = models.BigIntegerField()
    at = models.DateTimeField(help_text="Never earlier than the account's entry before.")

    class Meta:
        default_permissions = ("view",)
        verbose_name_plural = "entries"
        indexes = [
            # Without `number`, the entries of one settlement share one index tuple.
            models.Index(fields=["account", "at"], name="entry_account_at"),
            models.Index(fields=["at"]),
            models.Index(
                fields=["at"],
                condition=Q(kind__in=["adjustment", "write_off"]),
                name="entry_by_hand",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["transaction", "position"], name="entry_position"),
            models.UniqueConstraint(fields=["account", "number"], name="entry_number"),
            models.CheckConstraint(condition=~Q(amount=0), name="entry_moves_money"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.position} of {self.transaction_id}"


class UnsealedRow(models.Model):
    """A row awaiting its place, queued by a trigger in the transaction that appended it.

    A range of ids or times would miss a row that commits late; a queue cannot.
    """

    source = models.CharField()
    row_id = models.UUIDField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.source} {self.row_id}"


class PrivateText(models.Model):
    """Text about a person, kept beside the permanent record so that it can be erased."""

    token = models.CharField(primary_key=True, db_collation="C")
    about = models.CharField(help_text="The person's id.")
    salt = models.CharField()
    text = models.TextField()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["about"]),
            models.Index(Brief("text"), name="private_text_quoted"),
        ]

    def __str__(self) -> str:
        return self.token
