"""Signing in and out, passwords and self-registration."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.db import transaction
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.adminkit.record_forms import look
from casino.api import routes, schema
from casino.api.formats import body
from casino.api.idempotency import respond_once
from casino.players.actions.record import NewPlayer, Password, Username
from casino.players.records.details import COUNTRIES
from casino.players.registration import register_player
from casino.users import integrations, lockouts, passwords, sign_in, staff_api, tokens
from casino.users.authentication import SCHEME
from casino.users.models import Token
from games.core.refusals import Forbidden, Refused

NewPassword = Annotated[
    Password, look(help=passwords.STRENGTH, repeat=("repeated", "The same again"))
]


class Credentials(Struct, frozen=True):
    """`otp` is for staff: the code from their authenticator app."""

    username: Username
    password: Password
    otp: Annotated[str, Meta(max_length=16)] = ""


class Session(Struct, frozen=True):
    """`id` is the user's."""

    token: str
    expires_at: datetime
    id: UUID
    username: str


class Registration(Struct, frozen=True):
    """`countries` is there if a new player must give theirs, and has every code."""

    open: bool
    countries: list[str] | UnsetType = UNSET


class PasswordChange(Struct, frozen=True):
    current_password: Annotated[
        Password, look(widget=forms.PasswordInput({"autocomplete": "current-password"}))
    ]
    new_password: NewPassword


class PasswordChanged(Struct, frozen=True):
    tokens_revoked: int


def _session(token: Token, secret: str, status: int) -> Response:
    answer = Session(secret, token.expires_at, token.user_id, token.user.username)
    return Response(answer, status, headers={"Cache-Control": "no-store"})


class OpenToAnyone(APIView):
    """Ignores the Authorization header, so that a stale token blocks nobody."""

    authentication_classes = []
    permission_classes = [AllowAny]

    def get_authenticate_header(self, request: Request) -> str:
        return SCHEME


class Login(OpenToAnyone):
    """A 401 has the code `invalid_credentials`, `locked_out`, `otp_required`, `invalid_otp` or
    `otp_not_enrolled`."""

    @extend_schema(
        summary="Sign in",
        request=schema.json_body(Credentials),
        responses={200: schema.record(Session)},
    )
    def post(self, request: Request) -> Response:
        try:
            token, secret = sign_in.to_api(request, **asdict(body(request, Credentials)))
        except lockouts.Denied as denial:
            raise AuthenticationFailed(denial.detail, denial.code) from denial
        return _session(token, secret, 200)


class Register(OpenToAnyone):
    @routes.reads("Whether players may register themselves")
    def get(self, request: Request) -> Registration:
        countries = sorted(COUNTRIES) if settings.CASINO_BARRED_COUNTRIES else UNSET
        return Registration(settings.CASINO_SELF_REGISTRATION, countries)

    @extend_schema(
        summary="Register as a player, and sign in",
        request=schema.json_body(NewPlayer),
        responses={201: schema.record(Session)},
    )
    def post(self, request: Request) -> Response:
        if not settings.CASINO_SELF_REGISTRATION:
            raise Forbidden("registration_closed", "Ask the cashier for an account.")
        with transaction.atomic():
            try:
                player = register_player(**asdict(body(request, NewPlayer)), by=None)
            except Refused as refusal:
                if refusal.code == "player_excluded":  # which a stranger must not learn
                    refusal.code = "registration_refused"
                raise
            return _session(*tokens.start_session(player.user), 201)


class Logout(APIView):
    for_operators = {"POST"}

    @extend_schema(summary="Revoke the caller's token", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        bearer: Any = request.auth
        if not bearer.is_integration:
            sign_in.end(bearer)
        else:
            token = Token.objects.get(digest=bearer.digest)
            integrations.revoke(token=token, by=bearer.user, reason="The integration signed out.")
        return Response(status=204)


class ChangePassword(APIView):
    """Every other sign-in ends. A wrong `current_password` counts towards a lock-out."""

    @extend_schema(
        summary="Change the caller's password",
        parameters=[schema.key_parameter()],
        request=schema.json_body(PasswordChange),
        responses={200: schema.record(PasswordChanged)},
    )
    def post(self, request: Request) -> Response:
        bearer: Any = request.auth
        if bearer.is_integration:
            raise Forbidden("permission_denied", "An integration cannot change a password.")
        given = asdict(body(request, PasswordChange))

        def change() -> PasswordChanged:
            return PasswordChanged(
                passwords.change(user=bearer.user, keep_token=bearer.digest, **given)
            )

        with lockouts.attempt(request, bearer.user.username):
            return respond_once(request, change)


urlpatterns = [
    path("auth/login", Login.as_view()),
    path("auth/logout", Logout.as_view()),
    path("auth/password", ChangePassword.as_view()),
    path("auth/register", Register.as_view()),
    *staff_api.urlpatterns,
]
