"""Signing in a player whom the operator's site vouches for, and signing them out again."""

import secrets
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.models import update_last_login
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from casino.operators.models import LaunchCode
from casino.players.holdings import Holding
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.protection.admission import refuse_closed
from casino.tables.models import Table, open_to
from casino.users import leaving, lockouts, tokens
from casino.users.access_log import note
from casino.users.models import Token, User
from games.core.books import FIRST_OPERATOR
from games.core.money import parse_play_currency
from games.core.refusals import Malformed
from ledger import clock

_LIFE = timedelta(seconds=60)


@transaction.atomic
def issue_code(
    *,
    player: Player,
    by: Any,
    table_id: UUID | None = None,
    return_url: str | None = None,
    currency: str | None = None,
) -> tuple[LaunchCode, str]:
    """The row, and the code, which cannot be had again."""
    if table_id and not Table.objects.filter(open_to(player.operator_id), id=table_id).exists():
        raise Malformed("unknown_table", "There is no such table.", "table_id")
    if return_url:
        _check_way_back(return_url)
    refuse_closed(lock_player(player).closed_at)
    code, now = secrets.token_urlsafe(32), clock.now()
    LaunchCode.objects.filter(player=player, expires_at__lte=now).delete()
    launch = LaunchCode.objects.create(
        digest=tokens.digest_of(code),
        player=player,
        expires_at=now + _LIFE,
        table_id=table_id,
        return_url=return_url or "",
        currency=parse_play_currency(currency) if currency else "",
    )
    note("player_launched", player.user, by=by)
    return launch, code


def address(request: HttpRequest, player: Player, code: str, language: str | None) -> str:
    """The page has its operator's branding. A browser sends a fragment to no server."""
    whose = None if player.operator_id == FIRST_OPERATOR else player.operator_id
    query = {name: one for name, one in (("operator", whose), ("lang", language)) if one}
    return f"{request.build_absolute_uri(reverse('play', query=query))}#/launch/{code}"


@transaction.atomic
def redeem(*, code: str, address: str) -> tuple[LaunchCode, Token, str]:
    """What the code was issued with, the new sign-in's token, and its secret."""
    unused = LaunchCode.objects.filter(digest=tokens.digest_of(code))
    launch = unused.filter(expires_at__gt=clock.now()).first()
    # The player's lock puts this wholly before or after a sign-out, a closure or a second use.
    if launch is None or lock_player(launch.player).closed_at or not unused.delete()[0]:
        raise lockouts.Denied("invalid_code", "This link has expired, or has been used already.")
    user = launch.player.user
    note("signed_in", user, by=user, after={"to": "launch", "address": address})
    update_last_login(User, user)
    return launch, *tokens.start_session(user)


@transaction.atomic
def sign_out(*, player: Player, by: Any) -> int:
    """Ends every sign-in, stream and wait for a match, and spoils unused codes. Counts sign-ins."""
    leaving.release_seats(player)
    lock_player(player)
    leaving.return_tickets(player)
    _forget_codes(player)
    note("player_signed_out", player.user, by=by)
    return tokens.end_sessions(player.user)


def _check_way_back(url: str) -> None:
    try:
        URLValidator(["http", "https"])(url)
    except ValidationError:
        detail = "The way back is a whole http or https address."
        raise Malformed("invalid_return_url", detail, "return_url") from None


def _forget_codes(player: Player) -> None:
    LaunchCode.objects.filter(player=player).delete()


HOLDING = Holding("launch_codes", erase=_forget_codes)
