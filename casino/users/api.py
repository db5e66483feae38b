from typing import Annotated

from django.contrib.auth import authenticate
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.users.tokens import issue_token
from games.api import schema
from games.api.formats import body


class Credentials(Struct, frozen=True):
    username: Annotated[str, Meta(min_length=1, max_length=150)]
    password: Annotated[str, Meta(min_length=1, max_length=256)]


class Session(Struct, frozen=True):
    token: str


class Login(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Sign in",
        request=schema.json_body(Credentials),
        responses={200: schema.record(Session)},
    )
    def post(self, request: Request) -> Response:
        given = body(request, Credentials)
        user = authenticate(request._request, username=given.username, password=given.password)
        if user is None or user.is_staff:
            raise AuthenticationFailed(
                "That username and password do not match.", "invalid_credentials"
            )
        return Response(Session(issue_token(user)))


urlpatterns = [path("auth/login", Login.as_view())]
