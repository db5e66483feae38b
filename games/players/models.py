from django.conf import settings
from django.db import models


class Player(models.Model):
    """Somebody who may hold money and play. A player's id is their user's."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="player"
    )

    class Meta:
        default_permissions = ("view", "add")
        permissions = [("move_cash", "Can take deposits and pay withdrawals")]

    def __str__(self) -> str:
        return self.user.get_username()
