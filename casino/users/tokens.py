"""API tokens. Only their hashes are stored."""

from knox.models import AuthToken

from casino.users.models import User


def issue_token(user: User) -> str:
    return AuthToken.objects.create(user)[1]
