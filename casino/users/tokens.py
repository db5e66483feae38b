"""API tokens. Only their hashes are stored."""

from datetime import timedelta

from knox.models import AuthToken

from casino.users.models import User


def issue_token(user: User, life: timedelta = timedelta(hours=12)) -> str:
    return AuthToken.objects.create(user, life)[1]
