"""Long-lived, scoped tokens for other systems.

A token acts as the person who issued it. So it never has more power than they have at that
moment, the logs name somebody answerable, and it cannot be their second person.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models.functions import Now

from casino.staff import log
from casino.users import lockouts, tokens
from casino.users.models import Token, User
from casino.users.scopes import within_reach_of
from games.core.refusals import Forbidden, Malformed, Refused, quoted

MAX_DAYS = 365
MAX_PER_ISSUER = 20


@transaction.atomic
def issue(*, name: str, scopes: Collection[str], days: int, by: User) -> tuple[Token, str]:
    if not by.has_perm("users.issue_token"):
        raise Forbidden("permission_denied", "Your role does not allow this.")
    if by.otp_device is None:
        raise Forbidden(
            "otp_required", "A password alone yields no token. Set up an authenticator."
        )
    if not scopes or not set(scopes) <= set(within_reach_of(by)):
        raise Forbidden("scope_too_wide", "Choose among the things that you may do.", "scopes")
    if not 1 <= days <= MAX_DAYS:
        raise Malformed("invalid_life", f"A token lasts 1 to {MAX_DAYS} days.", "days")
    lockouts.take_turn(by.username)
    theirs = Token.objects.of_integrations().live().filter(user=by)
    if theirs.filter(name=name).exists():
        raise Refused("name_taken", f"You have a live token called {quoted(name)}.", "name")
    if theirs.count() >= MAX_PER_ISSUER:
        raise Refused("too_many_tokens", f"You have {MAX_PER_ISSUER} live tokens. Revoke one.")
    token, secret = tokens.mint(by, timedelta(days=days), name=name, scopes=sorted(scopes))
    _note("token_issued", token, by, after=_described(token))
    return token, secret


@transaction.atomic
def revoke(*, token: Token, by: User, reason: str) -> None:
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=Now()):
        _note("token_revoked", token, by, reason=reason, before=_described(token))


def _described(token: Token) -> dict[str, Any]:
    return {
        "name": token.name,
        "acts_as": token.user.username,
        "scopes": token.scopes,
        "expires_at": token.expires_at,
    }


def _note(action: str, token: Token, by: User, **details: Any) -> None:
    log.record(actor_id=by.pk, action=action, subject_type="token", subject_id=token.pk, **details)
