import re
from collections.abc import Collection, Sequence
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from msgspec.structs import replace
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from casino.runtime import rollbacks
from casino.runtime.http import errands
from casino.users import throttling, tokens
from casino.users.models import User
from games.core.refusals import Forbidden, Refused
from ledger import sql

SCHEME = "Bearer"
HEADER = re.compile(rf"{SCHEME} +([!-~]{{1,200}}) *", re.IGNORECASE | re.ASCII)


def bearers_of(
    authorizations: Sequence[str], again: Collection[int] = ()
) -> list[tokens.Bearer | None]:
    """Whose tokens those headers hold, in one round trip that also counts a request of each player.

    `RateLimit` deals with any request that this did not count. `again` has the places of those that
    are being served again after an errand, and were counted the first time.
    """
    matches = [HEADER.fullmatch(header) for header in authorizations]
    digests = [tokens.digest_of(match[1]) if match else "" for match in matches]
    new = [digest for place, digest in enumerate(digests) if place not in again]
    _plans, found, spent = sql.together(
        [sql.BY_INDEX, tokens.finding(digests), throttling.spending(new)]
    )
    counted = {caller for (caller,) in spent}
    by_digest = {row[0]: row for row in found}
    bearers = []
    for place, digest in enumerate(digests):
        bearer = tokens.bearer_of(row) if (row := by_digest.get(digest)) else None
        if bearer and place in again:
            bearer = replace(bearer, counted=True)
        elif bearer and not bearer.expired and (caller := str(bearer.user.pk)) in counted:
            counted.remove(caller)
            bearer = replace(bearer, counted=True)
        bearers.append(bearer)
    return bearers


def accept(
    authorization: str, bearer: tokens.Bearer | None, view: Any, method: str
) -> tuple[User, tokens.Bearer]:
    """Raises what is wrong with the header, or with the token in it."""
    if not bearer and not HEADER.fullmatch(authorization):
        raise AuthenticationFailed(
            f"The Authorization header must be `{SCHEME} TOKEN`.", "invalid_token"
        )
    if not bearer:
        raise AuthenticationFailed("The token is unknown or revoked.", "invalid_token")
    if bearer.expired:
        raise AuthenticationFailed("The token has expired.", "token_expired")
    if bearer.waits:
        raise Refused(
            rollbacks.refusal().code,
            "The site has been restored. Integration tokens wait until a manager confirms it.",
        )
    # A view lists the methods in which it keeps an operator's token to what is its own.
    kept = getattr(view, "for_operators", ())
    if bearer.user.is_confined and method.replace("HEAD", "GET") not in kept:
        raise Forbidden("permission_denied", "An operator's token cannot use this route.")
    return bearer.user, bearer


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, tokens.Bearer] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        view = (request.parser_context or {}).get("view")
        again = [0] if errands.run_for(request.META, errands.Errand) else []
        return accept(header, bearers_of([header], again)[0], view, request.method or "")

    def authenticate_header(self, request: Request) -> str:
        return SCHEME


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "bearerToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
