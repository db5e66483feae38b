from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction

from casino.players.credentials import save_new_user
from casino.players.models import Player
from casino.staff import log


@transaction.atomic
def register_player(*, username: str, password: str, by: Any | None) -> Player:
    """`by` is the member of staff, or None when players register themselves."""
    user = get_user_model()()
    save_new_user(user, username=username, password=password)
    log.record(
        actor_id=(by or user).pk,
        action="player_registered",
        subject_type="player",
        subject_id=user.pk,
        after={"username": user.username},
    )
    return Player.objects.create(user=user)
