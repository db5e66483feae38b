"""Lets a visitor to the demo play at once. Elsewhere these routes do not exist."""

import secrets
from typing import Any

from django.conf import settings
from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.demo import setup
from casino.users.tokens import issue_token


@extend_schema(exclude=True)
class DemoOnly(APIView):
    authentication_classes = ()
    permission_classes = [AllowAny]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not settings.CASINO_DEMO:
            raise Http404


class IsDemo(DemoOnly):
    def get(self, request: Request) -> Response:
        return Response({"demo": True})


class Guest(DemoOnly):
    def post(self, request: Request) -> Response:
        username, password = f"guest-{secrets.token_hex(3)}", setup.new_password()
        player = setup.funded_player(username, password)
        return Response(setup.Login(username, password, issue_token(player.user)), 201)


urlpatterns = [path("demo", IsDemo.as_view()), path("demo/guest", Guest.as_view())]
