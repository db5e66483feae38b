"""Finding the player whom a request's body names."""

from typing import Any
from uuid import UUID

from django.contrib.auth import get_user_model

from casino.adminkit.names import as_uuid
from casino.players.models import Player
from games.core.refusals import Malformed, quoted


def player_with_id(id: UUID, attr: str) -> Player:
    if player := Player.objects.filter(pk=id).first():
        return player
    raise Malformed("unknown_player", "No player has that id.", attr)


def player_named(text: str, attr: str) -> Player:
    """By their id or their username."""
    users: Any = get_user_model().objects
    found = Player.objects.filter(pk=as_uuid(text)).first()
    if found := found or Player.objects.filter(user__in=users.named(text)).first():
        return found
    raise Malformed("unknown_player", f"There is no player {quoted(text)}.", attr)
