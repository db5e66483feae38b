from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from casino.users.models import User
from games.core.refusals import Rejection, quoted

REASON = "From the command line."


class RecoveryCommand(BaseCommand):
    """Lets one user back in when no administrator can. It goes into the staff log all the same."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def recover(self, user: User) -> str:
        raise NotImplementedError

    def handle(self, *, username: str, **options: Any) -> str:
        user = User.objects.named(username).first()
        if user is None:
            raise CommandError(f"Nobody is called {quoted(username)}.")
        try:
            return self.recover(user)
        except Rejection as rejection:
            raise CommandError(rejection.detail) from None
