"""Letting somebody back in: a forgotten password, a lost authenticator, a lock-out."""

from dataclasses import replace

from django.urls import reverse
from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Parent
from casino.players.actions.resource import PLAYERS
from casino.staff.actions import Action, Resource
from casino.users import authenticators, lockouts, passwords
from casino.users.actions.staff import AccessChange, is_another, staff_action
from casino.users.api import NewPassword
from casino.users.models import User
from casino.users.staff_api import lockout_of

_NEW_PASSWORD = "Make sure who is asking. This signs them out everywhere, and lifts a lock-out."


class PasswordReset(Struct, frozen=True):
    """It signs them out everywhere, and lifts a lock-out."""

    new_password: NewPassword
    reason: StaffReason


staff_action(
    name="password",
    title="New password",
    run=passwords.reset,
    takes=PasswordReset,
    summary="Give a member a new password",
    open_when=is_another,
    intro=_NEW_PASSWORD,
    submit="Set password",
    done="{record} has a new password.",
)
Action(
    on=replace(PLAYERS, page="access/players"),
    name="password",
    title="New password",
    permission="users.reset_player_password",
    run=lambda player, **given: passwords.reset(user=player.user, **given),
    takes=PasswordReset,
    in_person=True,
    summary="Give a player a new password",
    intro=_NEW_PASSWORD,
    submit="Set password",
    done="{record} has a new password.",
)
staff_action(
    name="reset-authenticator",
    title="Reset authenticator",
    run=authenticators.reset,
    summary="Remove a member's authenticator, so that they can set up another",
    page="authenticator",
    open_when=lambda member, user: member.enrolled and is_another(member, user),
    dangerous=True,
    intro="Make sure who is asking. This signs them out everywhere, and whoever next signs in "
    "with their password sets up the new authenticator.",
    done="{record} can now set up a new authenticator.",
)
Action(
    on=Resource(
        records=User.objects.all(),
        name="unlock",
        route="lock-outs",
        page="access/lock-outs",
        passed_as="user",
        answer=lockout_of,
        state=lambda user: user.username,
        parent=Parent("Lock-outs", "lockouts"),
        url=lambda user: reverse("admin:lockouts"),
    ),
    name="",
    title="Unlock",
    permission="users.unlock_user",
    run=lockouts.unlock,
    takes=AccessChange,
    in_person=True,
    route="lock-outs/<uuid:id>/lift",
    summary="Lift a player's or a member's lock-out",
    open_when=lambda locked, user: locked.username in lockouts.locked_until(),
    intro="Make sure that the failed attempts were their own.",
    done="{record} can sign in again.",
)
