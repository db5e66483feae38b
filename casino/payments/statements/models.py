from django.conf import settings
from django.db import models

from casino.payments.models import Payment, Provider
from casino.players.models import Player
from casino.staff.models import Approval, ApprovalStatus
from ledger.identifiers import new_id
from ledger.private_fields import OpenedTextField
from ledger.short_ids import Brief


class RememberedLayout(models.Model):
    """How a provider's files were last read."""

    provider = models.OneToOneField(Provider, models.PROTECT, primary_key=True, related_name="+")
    layout = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Layout of {self.provider}"


class StatementQuerySet(models.QuerySet["Statement"]):
    def standing(self) -> "StatementQuerySet":
        return self.filter(withdrawn_at=None)

    def house_kinds(self, provider: Provider) -> set[str]:
        """Those that the provider's statements list. Some have only the players' payments."""
        lists = self.standing().filter(provider=provider).values_list("house_kinds", flat=True)
        return set().union(*lists.distinct())

    def latest_with_balance(self, provider: Provider, currency: str) -> "Statement | None":
        stating = self.standing().filter(provider=provider, closing_balances__has_key=currency)
        return stating.order_by("last_day", "id").last()


class Statement(models.Model):
    """The same lines for the same days are one statement, however their file was saved.

    One that is withdrawn is kept as it was, and counts for nothing.
    """

    id = models.UUIDField(primary_key=True, default=new_id)
    provider = models.ForeignKey(Provider, models.PROTECT, related_name="+", db_index=False)
    first_day = models.DateField()
    last_day = models.DateField()
    digest = models.CharField(help_text="Of its lines.")
    file_name = models.CharField()
    line_count = models.PositiveIntegerField()
    notes = models.JSONField(help_text="What the reader left out of the file.")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    closing_balances = models.JSONField(
        db_default={}, help_text="By currency, what the provider says that it holds at the end."
    )
    house_kinds = models.JSONField(
        db_default=[], help_text="Which of settlement and fee are among its lines."
    )
    withdrawn_at = models.DateTimeField(null=True)
    withdrawn_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    withdrawn_because = OpenedTextField(blank=True, db_default="")
    replaced_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="replaced")

    objects = StatementQuerySet.as_manager()

    class Meta:
        default_permissions = ("view", "add")
        permissions = [("explain_break", "Can close a break by explaining it")]
        constraints = [
            models.UniqueConstraint(
                fields=["provider", "first_day", "last_day", "digest"],
                condition=models.Q(withdrawn_at=None),
                name="statement_once",
            )
        ]

    def __str__(self) -> str:
        until = "" if self.last_day == self.first_day else f" to {self.last_day}"
        return f"{self.provider}, {self.first_day}{until}"


class AgreementQuerySet(models.QuerySet["Agreement"]):
    def standing(self) -> "AgreementQuerySet":
        return self.filter(statement__withdrawn_at=None)

    def with_payments(self) -> "AgreementQuerySet":
        """As they are amended, since those are the figures that a line matches."""
        payments = Payment.objects.as_amended().select_related("player__user")
        return self.prefetch_related(models.Prefetch("payment", payments))


class Agreement(models.Model):
    """A statement's line, and the payment that it matches."""

    statement = models.ForeignKey(Statement, models.PROTECT, related_name="matches", db_index=False)
    payment = models.ForeignKey(Payment, models.PROTECT, related_name="agreements")
    day = models.DateField(help_text="The provider's.")

    objects = AgreementQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["statement", "payment"], name="agreed_once")]

    def __str__(self) -> str:
        return f"Payment {self.payment_id} in statement {self.statement_id}"


class Trouble(models.TextChoices):
    DIFFERENT = "different", "Different"
    MISSING_HERE = "missing_here", "Only in the statement"
    MISSING_THERE = "missing_there", "Only in our books"


class LineKind(models.TextChoices):
    """A player's payment, of one of the kinds that a payment has, or the house's own money.

    A settlement's amount is negative if the provider drew it from the bank, and a fee's if it was
    given back. That of any other movement is negative if it left the provider's balance.
    """

    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    CHARGEBACK = "chargeback"
    REVERSAL = "reversal", "Chargeback reversed"
    RETURN = "return", "Withdrawal returned"
    SETTLEMENT = "settlement"
    FEE = "fee", "Provider's fee"
    OTHER = "other", "Other movement"


class LineStatus(models.TextChoices):
    """Whether the provider says that a line's money has moved."""

    COMPLETED = "completed"
    PENDING = "pending"
    FAILED = "failed"


class BreakQuerySet(models.QuerySet["Break"]):
    def standing(self) -> "BreakQuerySet":
        return self.filter(withdrawn_at=None)

    def of_lines(self) -> "BreakQuerySet":
        return self.exclude(trouble=Trouble.MISSING_THERE)

    def open(self) -> "BreakQuerySet":
        return self.filter(closed_at=None, withdrawn_at=None)


class Break(models.Model):
    """One disagreement, however many statements show it.

    Its kind, amount, fee, currency and day are the line's, or the payment's if there is no line.
    """

    id = models.UUIDField(primary_key=True, default=new_id)
    key = models.CharField(unique=True, help_text="A keyed digest of what disagrees.")
    provider = models.ForeignKey(Provider, models.PROTECT, related_name="+")
    first_seen_in = models.ForeignKey(Statement, models.PROTECT, related_name="+", db_index=False)
    statements = models.ManyToManyField(Statement, related_name="breaks")
    trouble = models.CharField(choices=Trouble)
    detail = models.CharField()
    reference = models.CharField(help_text="Its keyed digest, once the player is erased.")
    kind = models.CharField(choices=LineKind)
    amount = models.BigIntegerField()
    fee = models.BigIntegerField(null=True)
    currency = models.CharField()
    day = models.DateField()
    status = models.CharField(choices=LineStatus, db_default="completed")
    payment = models.ForeignKey(Payment, models.PROTECT, null=True, related_name="breaks")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Empty where another statement turned out to list the payment.",
    )
    explanation = OpenedTextField(blank=True)
    withdrawn_at = models.DateTimeField(
        null=True, help_text="Set while every statement that shows it is withdrawn."
    )
    booking = models.ForeignKey(
        Approval,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The latest request to book it.",
    )
    booked_as = models.UUIDField(null=True, unique=True, help_text="The transaction that did.")

    objects = BreakQuerySet.as_manager()
    seen_with = "statements.view_statement"

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["day"], condition=models.Q(closed_at=None), name="open_breaks"),
            models.Index(Brief("reference"), name="break_reference"),
        ]

    def __str__(self) -> str:
        return f"{self.get_trouble_display()}: {self.get_kind_display().lower()} of {self.day}"

    @property
    def is_booked(self) -> bool:
        return self.booked_as is not None

    @property
    def is_being_booked(self) -> bool:
        return self.booking is not None and self.booking.status == ApprovalStatus.PENDING
