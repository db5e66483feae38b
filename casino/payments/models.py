from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Cast, Coalesce

from casino.players.models import Player
from casino.staff.models import Approval
from games.core.money import format_money
from ledger.identifiers import new_id
from ledger.short_ids import Brief


class Provider(models.Model):
    """A bank or payment service. Its id is the owner of its clearing and fee accounts."""

    id = models.UUIDField(primary_key=True, default=new_id)
    code = models.CharField(unique=True, help_text="In lower case.")
    name = models.CharField()

    class Meta:
        default_permissions = ("view", "add")
        ordering = ("code",)

    def __str__(self) -> str:
        return self.name


class PaymentKind(models.TextChoices):
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    CHARGEBACK = "chargeback"
    REVERSAL = "reversal", "Chargeback reversed"
    RETURN = "return", "Withdrawal returned"
    SETTLEMENT = "settlement", "Settlement to the bank"
    TOP_UP = "top_up", "Top-up from the bank"
    FEE = "fee", "Provider's fee"
    FEE_REFUND = "fee_refund", "Provider's fee refunded"


# Those between the house and the provider, which have no player.
HOUSE_KINDS = (PaymentKind.SETTLEMENT, PaymentKind.TOP_UP, PaymentKind.FEE, PaymentKind.FEE_REFUND)
# Those whose amount adds to what the provider holds for the house. The others take from it.
INWARD_KINDS = (
    *(PaymentKind.DEPOSIT, PaymentKind.REVERSAL, PaymentKind.RETURN),
    *(PaymentKind.TOP_UP, PaymentKind.FEE_REFUND),
)


class PaymentQuerySet(models.QuerySet["Payment"]):
    def as_amended(self) -> Any:
        """Adds `booked_amount` and `booked_fee`: what the books hold, amendments included."""
        own = Amendment.objects.filter(payment=OuterRef("pk")).order_by().values("payment")

        def booked(name: str) -> Any:
            changes = Subquery(own.annotate(total=Sum(name)).values("total"))
            return F(name) + Cast(Coalesce(changes, 0), models.BigIntegerField())

        return self.annotate(booked_amount=booked("amount"), booked_fee=booked("fee"))


class Payment(models.Model):
    """Money that moved through a provider: one line of its statement. Its id is its transaction's.

    A chargeback, a reversal or a return undoes its `origin`, and carries its reference. Any other
    has a reference of its own. The house bears the `fee`, on top of the `amount`. Both stay as they
    were first recorded, whatever amendments follow.
    """

    id = models.UUIDField(primary_key=True)
    provider = models.ForeignKey(Provider, models.PROTECT, related_name="payments", db_index=False)
    reference = models.CharField(help_text="Its keyed digest, once the player is erased.")
    kind = models.CharField(choices=PaymentKind)
    origin = models.ForeignKey("self", models.PROTECT, null=True, related_name="sequels")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="payments")
    amount = models.BigIntegerField()
    fee = models.BigIntegerField()
    currency = models.CharField()
    at = models.DateTimeField()

    objects = PaymentQuerySet.as_manager()

    class Meta:
        default_permissions = ("view",)
        permissions = [
            ("record_chargeback", "Can record and reverse chargebacks"),
            ("record_settlement", "Can record providers' settlements and fees"),
            ("request_booking", "Can ask to book a break"),
            ("approve_booking", "Can approve the booking of a break"),
        ]
        indexes = [
            models.Index(fields=["provider", "at"]),
            models.Index(Brief("reference"), name="payment_reference"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["provider", "reference"],
                condition=Q(origin=None),
                name="provider_reference_used_once",
            ),
            models.UniqueConstraint(
                fields=["origin"], condition=~Q(kind="chargeback"), name="payment_undone_once"
            ),
            models.CheckConstraint(condition=Q(amount__gt=0, fee__gte=0), name="payment_amounts"),
            models.CheckConstraint(
                condition=Q(kind__in=HOUSE_KINDS) ^ Q(player__isnull=False),
                name="payment_has_player_or_is_the_houses",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {format_money(self.amount, self.currency)}"

    @property
    def party(self) -> Player:
        """The player, of a kind that has one."""
        assert self.player
        return self.player


def left_of(payment: Payment) -> int:
    """Its amount as amended, less what has been undone: what still can be."""
    amended = payment.amount + sum(one.amount for one in payment.amendments.all())
    return amended - sum(map(left_of, payment.sequels.all()))


class Amendment(models.Model):
    """What a booked break added to a payment's amount and fee. Its id is its transaction's."""

    id = models.UUIDField(primary_key=True)
    payment = models.ForeignKey(Payment, models.PROTECT, related_name="amendments")
    amount = models.BigIntegerField()
    fee = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Amendment of payment {self.payment_id}"


class WithdrawalStatus(models.TextChoices):
    REQUESTED = "requested"
    APPROVED = "approved"
    SENT = "sent"
    PAID = "paid"
    REJECTED = "rejected"
    CANCELLED = "cancelled"
    FAILED = "failed"
    RETURNED = "returned"


# While a request is in one of these, its amount is in the player's held account.
OPEN = (WithdrawalStatus.REQUESTED, WithdrawalStatus.APPROVED, WithdrawalStatus.SENT)
_TONES = {
    **{"requested": "warn", "approved": "info", "sent": "info", "paid": "good"},
    **dict.fromkeys(("rejected", "failed", "returned"), "bad"),
}


class WithdrawalQuerySet(models.QuerySet["WithdrawalRequest"]):
    def with_payouts(self) -> "WithdrawalQuerySet":
        """For a list that reads each one's `paid_amount`."""
        of_returns = ("payment__sequels__amendments", "payment__sequels__sequels")
        return self.select_related("payment").prefetch_related("payment__amendments", *of_returns)


class WithdrawalRequest(models.Model):
    """It changes only under its player's lock. Who took each step, and why, is in the staff log."""

    id = models.UUIDField(primary_key=True, default=new_id)
    player = models.ForeignKey(Player, models.PROTECT, related_name="withdrawal_requests")
    amount = models.BigIntegerField()
    currency = models.CharField()
    status = models.CharField(choices=WithdrawalStatus, default=WithdrawalStatus.REQUESTED)
    requested_at = models.DateTimeField()
    changed_at = models.DateTimeField(help_text="When it took its status.")
    approved_at = models.DateTimeField(null=True, help_text="When it was last approved.")
    approval = models.ForeignKey(
        Approval,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="The latest request for a second person.",
    )
    provider = models.ForeignKey(
        Provider, models.PROTECT, null=True, related_name="+", db_index=False
    )
    reference = models.CharField(blank=True, help_text="The provider's, as a payment holds it.")
    payment = models.OneToOneField(Payment, models.PROTECT, null=True, related_name="request")

    objects = WithdrawalQuerySet.as_manager()

    class Meta:
        default_permissions = ("view",)
        verbose_name = "withdrawal"
        permissions = [
            ("handle_withdrawal", "Can approve, reject and pay withdrawals"),
            ("second_withdrawal", "Can be the second to approve a large withdrawal"),
        ]
        indexes = [
            models.Index(fields=["status", "requested_at"]),
            models.Index(Brief("reference"), name="withdrawal_reference"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["provider", "reference"], name="payout_sent_once"),
            models.CheckConstraint(condition=Q(amount__gt=0), name="withdrawal_amount"),
        ]

    def __str__(self) -> str:
        return f"Withdrawal of {format_money(self.amount, self.currency)}"

    @property
    def is_recalled(self) -> bool:
        """It was approved, and then something stopped payouts to its player."""
        return self.status == WithdrawalStatus.REQUESTED and self.approved_at is not None

    @property
    def can_cancel(self) -> bool:
        is_waiting = self.status == WithdrawalStatus.REQUESTED and not self.is_recalled
        return is_waiting and bool(settings.CASINO_CANCEL_WITHDRAWALS)

    @property
    def paid_amount(self) -> int:
        """What has reached the player and stayed there, which a booked break may have changed."""
        return left_of(self.payment) if self.payment else 0

    @property
    def label(self) -> str:
        """That of its badge: its status, unless the money says otherwise."""
        return self._badge()[0]

    @property
    def tone(self) -> str:
        """That of its badge."""
        return self._badge()[1]

    def _badge(self) -> tuple[str, str]:
        paid = self.paid_amount
        if paid == self.amount:
            return WithdrawalStatus.PAID.label, _TONES[WithdrawalStatus.PAID]
        if paid:
            return f"Paid as {format_money(paid, self.currency)}", "warn"
        if self.status == WithdrawalStatus.PAID:
            return "Not paid after all", "bad"
        return self.get_status_display(), _TONES.get(self.status, "")
