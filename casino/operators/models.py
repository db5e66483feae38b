from django.db import models

from casino.players.models import Operator, Player, operator_field
from games.core.books import FIRST_OPERATOR


class Branding(models.Model):
    """`chosen` is a `branding.OperatorBranding`."""

    operator = models.OneToOneField(
        Operator, models.PROTECT, to_field="code", primary_key=True, related_name="+"
    )
    chosen = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Branding of {self.operator_id}"


class LaunchCode(models.Model):
    """One way in for one player. Only its SHA-256 is stored, and using it removes it."""

    digest = models.CharField(primary_key=True)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    table_id = models.UUIDField(null=True)
    return_url = models.CharField(blank=True)
    currency = models.CharField(blank=True, db_default="")

    class Meta:
        default_permissions = ()
        permissions = [("launch_player", "Can launch a player, and sign them out")]

    def __str__(self) -> str:
        return f"Launch of {self.player_id}"


class TransferDirection(models.TextChoices):
    IN = "in"
    OUT = "out"


class Transfer(models.Model):
    """What was asked under a reference, and the answer. Its id is its transaction's, if any."""

    id = models.UUIDField(primary_key=True)
    operator = operator_field(db_default=FIRST_OPERATOR)
    reference = models.CharField(help_text="Its keyed digest, once erased.")
    player = models.ForeignKey(Player, models.PROTECT, related_name="transfers")
    direction = models.CharField(choices=TransferDirection)
    currency = models.CharField()
    all = models.BooleanField()
    amount = models.BigIntegerField()
    repaid = models.BigIntegerField()
    balance = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        permissions = [("transfer_money", "Can move money to and from the operator's wallet")]
        indexes = [models.Index(fields=["operator", "id"], name="transfer_of_operator")]
        constraints = [
            models.UniqueConstraint(fields=["reference", "operator"], name="reference_used_once")
        ]

    def __str__(self) -> str:
        return f"Transfer {self.direction} {self.id}"
