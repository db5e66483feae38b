from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from games.core.refusals import Malformed, Refused, quoted
from games.players.models import Player
from games.staff import log


def register_player(*, username: str, password: str, by: Any | None) -> Player:
    """`by` is the member of staff, or None when players register themselves."""
    user_model = get_user_model()
    user = user_model(username=user_model.normalize_username(username))
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError as error:
        raise Malformed("invalid_username", " ".join(error.messages), "username") from None
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Malformed("weak_password", " ".join(error.messages), "password") from None
    user.set_password(password)

    with transaction.atomic():
        try:
            user.save(force_insert=True)
        except IntegrityError:
            raise Refused(
                "username_taken", f"The username {quoted(username)} is taken.", "username"
            ) from None
        log.record(
            actor_id=(by or user).pk,
            action="player_registered",
            subject_type="player",
            subject_id=user.pk,
            after={"username": user.username},
        )
        return Player.objects.create(user=user)
