"""What signing in leaves behind of a player."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from casino.players.holdings import Holding
from casino.players.models import Player
from casino.users import lockouts
from casino.users.models import Allowance, Token


def _sign_ins(player: Player) -> Iterable[Any]:
    return Token.objects.filter(user=player.pk).order_by("id").values("created_at", "expires_at")


def _erase(player: Player) -> None:
    Token.objects.filter(user=player.pk).delete()
    # Nothing says which of the addresses were the player's, and forgetting them only forgives.
    Allowance.objects.filter(Q(caller=str(player.pk)) | Q(caller__regex="[.:]")).delete()
    lockouts.forget(player.user.username)


SIGN_INS = Holding("sign_ins", _sign_ins, erase=_erase)
