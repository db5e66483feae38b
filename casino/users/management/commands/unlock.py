from casino.users import lockouts
from casino.users.management.recovery import REASON, RecoveryCommand
from casino.users.models import User


class Command(RecoveryCommand):
    help = "Lifts the lock-out that follows too many failed sign-ins."

    def recover(self, user: User) -> str:
        lockouts.unlock(user=user, by=None, reason=REASON)
        return f"{user} is not locked out any more."
