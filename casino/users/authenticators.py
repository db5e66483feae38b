"""The second factor: one authenticator app (TOTP) per member of staff."""

from django.conf import settings
from django.db import transaction
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.users import lockouts, tokens
from casino.users.access_log import note
from casino.users.models import User
from games.core.refusals import Malformed, Refused


def is_required() -> bool:
    return settings.CASINO_STAFF_OTP == "required"


def device_of(user: User) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=user, confirmed=True).first()


def check_code(device: TOTPDevice, code: str, attr: str = "otp") -> None:
    """Call this inside `lockouts.attempt`, whose lock makes sure that a code works only once."""
    if not code.strip():
        raise lockouts.Denied("otp_required", "Enter the code from your authenticator app.", attr)
    if not _accepts(device, code):
        raise lockouts.WrongGuess(
            "invalid_otp", "That code is wrong or has been used. Wait for the next one.", attr
        )


@transaction.atomic
def enrol(*, user: User, key: str, code: str, current_code: str | None = None) -> TOTPDevice:
    """Replacing an authenticator takes a code from it, and so belongs in `lockouts.attempt`."""
    lockouts.take_turn(user.username)
    old = device_of(user)
    if old:
        if current_code is None:
            raise Refused("already_enrolled", "This account already has an authenticator.")
        check_code(old, current_code, "current_code")
        old.delete()
    device = TOTPDevice.objects.create(user=user, name="Authenticator", key=key)
    if not _accepts(device, code):
        raise Malformed(
            "invalid_otp", "That code does not match. Check the time on your phone.", "code"
        )
    note("authenticator_replaced" if old else "authenticator_enrolled", user, by=user)
    return device


@transaction.atomic
def reset(*, user: User, by: User | None, reason: str) -> None:
    """For a lost device. Whatever was signed in with its codes is signed out."""
    if by == user:
        raise Refused("own_account", "Another administrator must reset your authenticator.")
    lockouts.take_turn(user.username)
    if not TOTPDevice.objects.filter(user=user).delete()[0]:
        raise Refused("not_enrolled", f"{user} has no authenticator.")
    tokens.end_sessions(user)
    note("authenticator_reset", user, by=by, reason=reason)


def _accepts(device: TOTPDevice, code: str) -> bool:
    return device.verify_token("".join(code.split()))  # apps show "123 456"
