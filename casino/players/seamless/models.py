from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import GreaterThan

from casino.players.models import Operator, Player, operator_field
from ledger.identifiers import new_id


class WalletLink(models.Model):
    """How an operator's wallet is reached. An operator has one from the start, or never."""

    operator = models.OneToOneField(
        Operator, models.PROTECT, to_field="code", primary_key=True, related_name="wallet"
    )
    url = models.CharField()
    public_key = models.TextField(help_text="The operator's, in PEM.")
    our_public_key = models.TextField()
    our_private_key = models.BinaryField(help_text="Encrypted.")
    set_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="+",
        help_text="Who answers for the players that it launches.",
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Wallet of {self.operator_id}"


class WalletSession(models.Model):
    """A player's latest launch in one currency, and what their operator last said they have."""

    wallet = models.CharField(primary_key=True, help_text="The code of their wallet here.")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    currency = models.CharField()
    token = models.CharField()
    game_code = models.CharField()
    balance = models.BigIntegerField(default=0)
    balance_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.wallet


class MovementKind(models.TextChoices):
    BET = "bet"
    WIN = "win"
    ROLLBACK = "rollback"


class MovementState(models.TextChoices):
    ASKING = "asking", "Being asked for"
    IN_PLAY = "in_play", "In play"
    WAITING = "waiting", "Waiting to be sent"
    DONE = "done", "Done"
    REFUSED = "refused", "Refused"
    GIVEN_UP = "given_up", "Given up, and rolled back"
    SETTLED = "settled", "Settled outside"


UNFINISHED = (MovementState.ASKING, MovementState.IN_PLAY, MovementState.WAITING)
# Few take so long, so an index of those finds all that ended on a day, and costs play nothing.
SLOW_AFTER = timedelta(minutes=1)
SLOW = GreaterThan(F("ended_at") - F("created_at"), SLOW_AFTER)


class Movement(models.Model):
    """One change to a balance that an operator keeps. Those that wait are the outbox.

    A bet is asked for while its player waits, unless it collects a debt. A rollback has its bet's
    amount, which is held here only if that bet was ever staked.
    """

    id = models.UUIDField(primary_key=True, default=new_id)
    operator = operator_field()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    kind = models.CharField(choices=MovementKind)
    state = models.CharField(choices=MovementState)
    currency = models.CharField()
    amount = models.BigIntegerField()
    is_held = models.BooleanField(help_text="Its amount is, or was, in the player's held account.")
    round = models.UUIDField(db_index=True)
    bet_id = models.UUIDField(null=True, help_text="Of the bet that it pays or rolls back.")
    deal_id = models.UUIDField(null=True)
    game_code = models.CharField()
    token = models.CharField()
    created_at = models.DateTimeField()
    due_at = models.DateTimeField(help_text="When it is next sent, or is given up if being asked.")
    attempts = models.PositiveIntegerField(db_default=0)
    outcome = models.CharField(db_default="")
    ended_at = models.DateTimeField(null=True, help_text="When the wallet's answer was recorded.")

    class Meta:
        default_permissions = ("view",)
        permissions = [("handle_movement", "Can send a movement now, or ask to settle it outside")]
        indexes = [
            models.Index(fields=["operator", "ended_at"], condition=Q(SLOW), name="movement_slow"),
            models.Index(fields=["operator", "created_at"], name="movement_of_operator"),
            models.Index(
                fields=["state", "operator", "due_at"],
                condition=Q(state__in=["asking", "waiting"]),
                name="movement_due",
            ),
            models.Index(
                fields=["player", "deal_id"], condition=Q(state="in_play"), name="bet_in_play"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.id}"


class Stake(models.Model):
    """A wager, or a ticket, that a bet paid for."""

    wager_id = models.UUIDField(primary_key=True)
    bet = models.ForeignKey(Movement, models.PROTECT, related_name="stakes")
    is_open = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Stake {self.wager_id}"
