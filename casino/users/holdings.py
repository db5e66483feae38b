"""What signing in leaves behind of a player."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from casino.players.holdings import Holding
from casino.players.models import Player
from casino.users import lockouts
from casino.users.models import Allowance, Token, User


def _sign_ins(player: Player) -> Iterable[Any]:
    return Token.objects.filter(user=player.pk).order_by("id").values("created_at", "expires_at")


def _preferences(player: Player) -> Iterable[Any]:
    return User.objects.filter(pk=player.pk).values("reality_check_minutes")


def _reset_preferences(player: Player) -> None:
    usual = User._meta.get_field("reality_check_minutes").get_default()
    User.objects.filter(pk=player.pk).update(reality_check_minutes=usual)


def _erase(player: Player) -> None:
    Token.objects.filter(user=player.pk).delete()
    # Nothing says which of the addresses were the player's, and forgetting them only forgives.
    Allowance.objects.filter(Q(caller=str(player.pk)) | Q(caller__regex="[.:]")).delete()
    lockouts.forget(player.user.username)


SIGN_INS = Holding("sign_ins", _sign_ins, erase=_erase)
PREFERENCES = Holding("preferences", _preferences, erase=_reset_preferences)
