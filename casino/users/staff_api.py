"""The routes that read staff, lock-outs and integration tokens, and the answers about them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.formats import record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.users import integrations, lockouts, staffing
from casino.users.models import User


class Member(Struct, frozen=True):
    """A member of staff. `enrolled` says whether they have set up an authenticator."""

    id: UUID
    username: str
    full_name: str
    email: str
    roles: list[str]
    active: bool
    enrolled: bool
    locked_until: datetime | None
    added_at: datetime
    last_sign_in_at: datetime | None


class Lockout(Struct, frozen=True):
    """`id` is the player's or the member's. `locked_until` is null once it is lifted."""

    id: UUID
    username: str
    is_staff: bool
    locked_until: datetime | None


class IntegrationToken(Struct, frozen=True):
    """It acts as the member `user`. One that is `replaced` still works until it expires."""

    id: UUID
    name: str
    user: UUID
    scopes: list[str]
    state: Literal["live", "replaced", "revoked", "expired"]
    created_at: datetime
    expires_at: datetime
    revoked_at: datetime | None
    operator: str | None


def member_of(user: User) -> Member:
    return _members([user])[0]


def lockout_of(user: User) -> Lockout:
    return _lockouts([user])[0]


def _members(users: Sequence[Any]) -> list[Member]:
    locked = lockouts.locked_until()
    return [
        record_of(
            user,
            Member,
            full_name=user.get_full_name(),
            roles=staffing.roles_of(user),
            active=user.is_active,
            locked_until=locked.get(user.username),
            added_at=user.date_joined,
            last_sign_in_at=user.last_login,
        )
        for user in users
    ]


def _lockouts(users: Sequence[User]) -> list[Lockout]:
    locked = lockouts.locked_until()
    return [record_of(user, Lockout, locked_until=locked.get(user.username)) for user in users]


@routes.lists("Staff, newest first", Member)
class Members(ListView):
    permission_classes = [needs("users.view_user")]
    queryset = staffing.members()

    def present(self, rows: Sequence[User]) -> list[Member]:
        return _members(rows)


class OneMember(APIView):
    permission_classes = [needs("users.view_user")]

    @routes.reads("A member of staff")
    def get(self, request: Request, id: UUID) -> Member:
        return member_of(get_object_or_404(staffing.members(), pk=id))


@routes.lists("Players and staff who are locked out", Lockout)
class Lockouts(ListView):
    permission_classes = [needs("users.unlock_user")]

    def get_queryset(self) -> QuerySet[User]:
        return User.objects.filter(username__in=lockouts.locked_until())

    def present(self, rows: Sequence[User]) -> list[Lockout]:
        return _lockouts(rows)


@routes.lists("Integration tokens, newest first, without their secrets", IntegrationToken)
class Tokens(ListView):
    permission_classes = [needs("users.view_token")]
    queryset = integrations.with_states()


urlpatterns = [
    path("staff", Members.as_view()),
    path("staff/<uuid:id>", OneMember.as_view()),
    path("lock-outs", Lockouts.as_view()),
    path("tokens", Tokens.as_view()),
]
