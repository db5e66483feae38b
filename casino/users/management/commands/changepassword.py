"""Replaces Django's command, which would neither log the change nor revoke tokens."""

from getpass import getpass

from django.core.management.base import CommandError

from casino.users import passwords
from casino.users.management.recovery import REASON, RecoveryCommand
from casino.users.models import User


class Command(RecoveryCommand):
    help = "Sets a new password, signs its user out everywhere, and lifts a lock-out."

    def recover(self, user: User) -> str:
        password = getpass(f"New password for {user}: ")
        if password != getpass("The same again: "):
            raise CommandError("The two passwords differ.")
        passwords.reset(user=user, new_password=password, by=None, reason=REASON)
        return f"{user} has a new password."
