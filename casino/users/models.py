from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower

from ledger.identifiers import new_id


class User(AbstractUser):
    """A member of staff, or a player's sign-in. Never deleted, since history names them."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That username is taken.",
            )
        ]
