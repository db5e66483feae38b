"""Keeps somebody who is excluded from coming back under a new account, even once erased."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from casino.players.models import Exclusion, Fingerprint, Player
from casino.usernames import fold
from games.core.books import FIRST_OPERATOR
from games.core.refusals import Refused


def keep(player: Player) -> None:
    """Of the details that the player has at this moment. Those kept before stay."""
    keep_all([player])


def keep_all(players: Iterable[Player]) -> None:
    rows = [Fingerprint(player=one, digest=kept) for one in players for kept in _of(one).values()]
    Fingerprint.objects.bulk_create(rows, ignore_conflicts=True)


def refuse_returning(player: Player, now: datetime, *, among: list[str] | None = None) -> None:
    """`among` names the details to look at, if not all."""
    digests = {
        digest: name for name, digest in _of(player).items() if among is None or name in among
    }
    others = Fingerprint.objects.filter(digest__in=digests).exclude(player=player)
    if found := others.filter(player__in=_excluded(now)).first():
        detail = "These details cannot be used for an account at present."
        raise Refused("player_excluded", detail, digests[found.digest], reason="details")


def in_force(now: datetime) -> set[str]:
    """The digests of all who are excluded."""
    kept = Fingerprint.objects.filter(player__in=_excluded(now))
    return set(kept.values_list("digest", flat=True))


def make_again(now: datetime) -> None:
    """Under a new `SECRET_KEY`. The old digests stay, in case the old key is found."""
    excluded = Player.objects.filter(pk__in=_excluded(now), erased_at=None)
    keep_all(excluded.select_related("user"))


def count_erased(now: datetime) -> int:
    """Those who are excluded, and known by nothing but their digests."""
    return Player.objects.filter(pk__in=_excluded(now)).exclude(erased_at=None).count()


def forget_spent(now: datetime) -> None:
    Fingerprint.objects.exclude(player__in=_excluded(now)).delete()


def _excluded(now: datetime) -> QuerySet[Exclusion, Any]:
    return Exclusion.objects.running(now).order_by().values("player")


def _of(player: Player) -> dict[str, str]:
    spellings = spellings_of(
        player.external_id, player.email, player.user.username, player.operator_id
    )
    return {name: digest_of(text) for name, text in spellings.items()}


def digest_of(spelling: str) -> str:
    return salted_hmac("excluded player", spelling, algorithm="sha256").hexdigest()


def spellings_of(
    external_id: str, email: str, username: str, operator: str = FIRST_OPERATOR
) -> dict[str, str]:
    """A username is often a contact too, so the two are digested alike.

    An outside id says who somebody is only at their own operator.
    """
    at = "" if operator == FIRST_OPERATOR else f"@{operator}"
    spellings = {
        "external_id": external_id and f"id{at} {external_id}",
        "email": email and f"contact {fold(email)}",
        "username": username and f"contact {fold(username)}",
    }
    return {name: text for name, text in spellings.items() if text}
