import re
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from casino.users import tokens
from casino.users.models import User

SCHEME = "Bearer"
HEADER = re.compile(rf"{SCHEME} +([!-~]{{1,200}}) *", re.IGNORECASE | re.ASCII)


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, tokens.Bearer] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        match = HEADER.fullmatch(header)
        if not match:
            raise AuthenticationFailed(
                f"The Authorization header must be `{SCHEME} TOKEN`.", "invalid_token"
            )
        bearer = tokens.find(tokens.digest_of(match[1]))
        if bearer is None:
            raise AuthenticationFailed("The token is unknown or revoked.", "invalid_token")
        if bearer.expired:
            raise AuthenticationFailed("The token has expired.", "token_expired")
        return bearer.user, bearer

    def authenticate_header(self, request: Request) -> str:
        return SCHEME


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "bearerToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
