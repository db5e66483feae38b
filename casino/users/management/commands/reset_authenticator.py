from casino.users import authenticators
from casino.users.management.recovery import REASON, RecoveryCommand
from casino.users.models import User


class Command(RecoveryCommand):
    help = "Forgets a lost authenticator, so that its owner can set up a new one."

    def recover(self, user: User) -> str:
        authenticators.reset(user=user, by=None, reason=REASON)
        return f"{user} can now sign in with their password and set up a new authenticator."
