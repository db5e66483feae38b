from django.db import models

from casino.players.models import Player


class LaunchCode(models.Model):
    """One way in for one player. Only its SHA-256 is stored, and using it removes it."""

    digest = models.CharField(primary_key=True)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    table_id = models.UUIDField(null=True)
    return_url = models.CharField(blank=True)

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
    reference = models.CharField(unique=True, help_text="Its keyed digest, once erased.")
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

    def __str__(self) -> str:
        return f"Transfer {self.direction} {self.id}"
