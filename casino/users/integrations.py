"""Long-lived, scoped tokens for other systems.

A token acts as the person who issued it. So it never has more power than they have at that
moment, the logs name somebody answerable, and it cannot be their second person.
Its issuer and its name together identify the system, through any number of replacements.
One that belongs to an operator reaches only that operator's players.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Value, When
from django.db.models.functions import Least, Now

from casino.api.permissions import require
from casino.players import operators
from casino.players.models import Operator
from casino.staff import log
from casino.users import lockouts, tokens
from casino.users.models import MANAGE_OPERATORS, Token, TokenQuerySet, User
from casino.users.scopes import OF_OPERATORS, SCOPES, within_reach_of
from games.core.books import FIRST_OPERATOR
from games.core.refusals import Forbidden, Malformed, Refused, quoted

MAX_DAYS = 365
MAX_PER_ISSUER = 20
OVERLAP_HOURS = 24


@transaction.atomic
def issue(
    *, name: str, scopes: Collection[str], days: int, by: User, operator: str | None = None
) -> tuple[Token, str]:
    _check_in_person(by)
    _check_terms(within_reach_of(by), scopes, days)
    return _first_of(name, scopes, days, by, _owner(operator, scopes))


@transaction.atomic
def issue_to_operator(
    *, operator: Operator, scopes: Collection[str], days: int, by: User
) -> tuple[Token, str]:
    """For whoever runs the server. It replaces the one that `by` gave that operator before."""
    require(by, MANAGE_OPERATORS, f"{by} may not manage operators. Name a manager.")
    _check_terms({*within_reach_of(by), "operator_site"}, scopes, days)
    name, owner = f"Operator {operator.code}", _owner(operator.code, scopes)
    for token in _live_under_lock(by):
        if (token.name, token.operator_id, token.state) == (name, owner, "live"):
            return _succeed(token, scopes, days, by)
    return _first_of(name, scopes, days, by, owner)


@transaction.atomic
def replace(*, token: Token, days: int, by: User) -> tuple[Token, str]:
    """A successor with the same name and scopes. The old one lasts OVERLAP_HOURS more at most."""
    if token.user_id != by.pk:
        raise Forbidden("not_own_token", f"Only {token.user}, who issued it, can replace it.")
    _check_in_person(by)
    _check_terms(within_reach_of(by), token.scopes or (), days)
    live = {one: one.state for one in _live_under_lock(by)}
    if token not in live:
        raise Refused("token_ended", "This token is no longer live. Issue one under the same name.")
    if live[token] == "replaced":
        raise Refused("token_replaced", "This token was replaced already. Replace its successor.")
    return _succeed(token, token.scopes or (), days, by)


def _succeed(token: Token, scopes: Collection[str], days: int, by: User) -> tuple[Token, str]:
    before, overlap_ends = _described(token), Now() + timedelta(hours=OVERLAP_HOURS)
    Token.objects.filter(pk=token.pk).update(expires_at=Least("expires_at", overlap_ends))
    token.refresh_from_db(fields=["expires_at"])
    _note("token_replaced", token, by, before=before, after=_described(token))
    return _mint(token.name, scopes, days, by, token.operator_id)


@transaction.atomic
def revoke(*, token: Token, by: User, reason: str) -> None:
    reason = log.required_reason(reason)
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=Now()):
        _note("token_revoked", token, by, reason=reason, before=_described(token))


def with_states() -> TokenQuerySet:
    """All of them, each with its `state`. One that is "replaced" still works until it expires."""
    issued = Token.objects.of_integrations()
    namesakes = issued.live().filter(user=OuterRef("user"), name=OuterRef("name"))
    state = Case(
        When(revoked_at__isnull=False, then=Value("revoked")),
        When(~Exists(namesakes.filter(pk=OuterRef("pk"))), then=Value("expired")),
        When(
            Exists(namesakes.filter(created_at__gt=OuterRef("created_at"))), then=Value("replaced")
        ),
        default=Value("live"),
    )
    return issued.annotate(state=state).select_related("user", "operator")


def _first_of(
    name: str, scopes: Collection[str], days: int, by: User, operator: str | None
) -> tuple[Token, str]:
    live = _live_under_lock(by)
    if name in {token.name for token in live}:
        raise Refused("name_taken", f"You have a live token called {quoted(name)}.", "name")
    if len({token.name for token in live if token.operator_id == operator}) >= MAX_PER_ISSUER:
        raise Refused("too_many_tokens", f"You have {MAX_PER_ISSUER} live tokens. Revoke one.")
    return _mint(name, scopes, days, by, operator)


def _owner(operator: str | None, scopes: Collection[str]) -> str | None:
    """A token for an operator's site is never everybody's."""
    if not operator and "operator_site" not in scopes:
        return None
    if not operators.several():
        return operators.operator_coded(operator or FIRST_OPERATOR).code
    if not operator:
        raise Malformed("required", "Choose the operator whose site this is.", "operator")
    if wider := sorted(set(scopes) - set(OF_OPERATORS)):
        detail = f"An operator's token cannot have this scope: {SCOPES[wider[0]].label}."
        raise Forbidden("scope_too_wide", detail, "scopes")
    return operators.operator_coded(operator).code


def _check_in_person(by: User) -> None:
    require(by, "users.issue_token")
    if by.otp_device is None:
        raise Forbidden(
            "otp_required", "A password alone yields no token. Set up an authenticator."
        )


def _check_terms(reach: Collection[str], scopes: Collection[str], days: int) -> None:
    if not scopes or not set(scopes) <= set(reach):
        raise Forbidden("scope_too_wide", "Choose among the things that you may do.", "scopes")
    if not 1 <= days <= MAX_DAYS:
        raise Malformed("invalid_life", f"A token lasts 1 to {MAX_DAYS} days.", "days")


def _live_under_lock(issuer: User) -> list[Any]:
    lockouts.take_turn(issuer.username)
    return list(with_states().live().filter(user=issuer))


def _mint(
    name: str, scopes: Collection[str], days: int, by: User, operator: str | None
) -> tuple[Token, str]:
    terms = {"name": name, "scopes": sorted(scopes), "operator_id": operator}
    token, secret = tokens.mint(by, timedelta(days=days), **terms)
    _note("token_issued", token, by, after=_described(token))
    return token, secret


def _described(token: Token) -> dict[str, Any]:
    return {
        "name": token.name,
        "acts_as": token.user.username,
        "scopes": token.scopes,
        "expires_at": token.expires_at,
        **({"operator": token.operator_id} if token.operator_id else {}),
    }


def _note(action: str, token: Token, by: User, **details: Any) -> None:
    log.record(actor_id=by.pk, action=action, subject_type="token", subject_id=token.pk, **details)
