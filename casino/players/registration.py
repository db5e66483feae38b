"""Making a player's record, and changing it."""

import secrets
from datetime import date
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction

from casino.players.models import Player, Verification
from casino.players.operators import acting_for
from casino.players.protection import exclusions, fingerprints
from casino.players.protection.barring import barring
from casino.players.records import details
from casino.players.records.credentials import save_new_user
from casino.players.records.identity import identity_of
from casino.players.seamless.models import WalletSession
from casino.staff import log
from games.core.books import FIRST_OPERATOR
from games.core.refusals import Malformed, Refused, quoted
from ledger import clock, sql


@transaction.atomic
def register_player(
    *,
    username: str | None = None,
    password: str | None = None,
    by: Any | None,
    external_id: str | None = None,
    display_name: str | None = None,
    email: str | None = None,
    country: str | None = None,
    date_of_birth: date | None = None,
    verification: str = Verification.UNVERIFIED,
    operator: str | None = None,
    is_test: bool = False,
    reason: str = "",
) -> Player:
    """`by` is the member of staff, or None when players register themselves.

    With an `external_id`, the username and the password may be left out. The username is then made
    up, and without a password the player gets in only by being launched. Whoever registers somebody
    else with no `date_of_birth` vouches for their age.
    """
    given = details.cleaned(
        {
            "external_id": external_id,
            "display_name": display_name,
            "email": email,
            "country": country,
            "date_of_birth": date_of_birth,
            "verification": verification,
        }
    )
    _check_way_in(username, password, given["external_id"])
    if date_of_birth is None and by is None:
        raise Malformed("required", "Give your date of birth.", "date_of_birth")
    if settings.CASINO_BARRED_COUNTRIES and not given["country"] and by is None:
        raise Malformed("required", "Give your country.", "country")
    now = clock.now()
    if details.is_under_age(date_of_birth, now):
        raise details.under_age("date_of_birth")
    operator = acting_for(by, operator) or FIRST_OPERATOR
    _claim(given["external_id"], operator)
    user: Any = get_user_model()()
    save_new_user(user, username=username or made_up_username("player"), password=password)
    player = Player(user=user, operator_id=operator, is_test=is_test, **given)
    fingerprints.refuse_returning(player, now)
    player.save(force_insert=True)
    log.of_player(user.pk, "player_registered", by or user, reason=reason, after=facts(player))
    return player


def register_test_account(
    *, username: str, password: str, reason: str, by: Any, display_name: str | None = None
) -> Player:
    """It is nobody's, so it has no identity to check, and no player's account can become one."""
    return register_player(
        username=username,
        password=password,
        display_name=display_name,
        verification=Verification.VERIFIED,
        is_test=True,
        reason=log.required_reason(reason),
        by=by,
    )


@transaction.atomic
def change_details(*, player: Player, by: Any, reason: str = "", **wanted: Any) -> Player:
    """Takes the details that `register_player` does. Returns the player as they then are."""
    with barring(player) as locked:
        _change(locked, details.cleaned(wanted), reason, by)
    exclusions.share([locked])
    return locked


def _change(player: Player, wanted: dict[str, Any], reason: str, by: Any) -> None:
    now = clock.now()
    changed = [name for name, value in wanted.items() if getattr(player, name) != value]
    if not changed:
        return
    if "date_of_birth" in changed and wanted["date_of_birth"] is None:
        detail = "A date of birth can be corrected, and never removed."
        raise Malformed("required", detail, "date_of_birth")
    if "external_id" in changed:
        if WalletSession.objects.filter(player=player).exists():
            detail = (
                "Their operator's wallet knows them by this id, and is sent their wins under it."
            )
            raise Refused("seamless_wallet", detail, "external_id")
        _claim(wanted["external_id"], player.operator_id)
    if excluded := exclusions.exclusion_of(player, now):
        fingerprints.keep(player)
    verdict = player.verification
    for name in changed:
        setattr(player, name, wanted[name])
    fingerprints.refuse_returning(player, now, among=changed)
    player.save(update_fields=changed)
    if excluded:
        fingerprints.keep(player)
    log.of_player(
        player.pk,
        "player_changed",
        by,
        reason=reason.strip(),
        before={"verification": verdict},
        after={
            "verification": player.verification,
            "changed": changed,
            "identity": identity_of(player),
        },
    )


def facts(player: Player) -> dict[str, Any]:
    """What the staff log keeps of a registration."""
    own: dict[str, Any] = {"verification": player.verification, "identity": identity_of(player)}
    own |= {"is_test": True} if player.is_test else {}
    return own | ({} if player.operator_id == FIRST_OPERATOR else {"operator": player.operator_id})


def made_up_username(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(8)}"


def _check_way_in(username: str | None, password: str | None, external_id: str) -> None:
    if not username and (password or not external_id):
        raise Malformed("required", "Give a username, or an external id alone.", "username")
    if password is None and not external_id:
        raise Malformed("required", "Give a password, or an external id.", "password")


def _claim(external_id: str, operator: str) -> None:
    """Comes before the username, so that a repeated registration is told of the id."""
    if external_id:
        sql.take_turn(f"external id {operator} {external_id}")
        if Player.objects.of(operator).filter(external_id=external_id).exists():
            detail = f"The external id {quoted(external_id)} is another player's."
            raise Refused("external_id_taken", detail, "external_id")
