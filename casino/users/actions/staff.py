"""Adding staff, setting their roles and deactivating them."""

from functools import partial
from typing import Annotated, Any

from django import forms
from msgspec import Meta, Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Parent
from casino.adminkit.record_forms import Choices, look
from casino.players.actions.record import Password, Username
from casino.staff.actions import Action, Resource
from casino.users import staffing
from casino.users.models import User
from casino.users.passwords import STRENGTH
from casino.users.staff_api import member_of

_DUTIES = {
    "manager": "runs tables, approves requests, protects players, issues tokens",
    "dealer": "opens and closes betting, enters cards",
    "cashier": "registers players, takes deposits, pays withdrawals",
    "auditor": "reads everything and changes nothing; holds no other role",
    staffing.ADMINISTRATOR: "may do everything, and manages staff",
}
_Roles = Annotated[
    tuple[str, ...],
    Meta(description=f"Any of {', '.join(staffing.ASSIGNABLE)}."),
    look(widget=forms.CheckboxSelectMultiple, help="Choose one or more."),
]


class NewMember(Struct, frozen=True, kw_only=True):
    username: Annotated[Username, look(widget=forms.TextInput({"autocomplete": "off"}))]
    full_name: Annotated[str, Meta(max_length=150)] = ""
    email: staffing.Email = ""
    password: Annotated[Password, look(label="First password", help=STRENGTH)]
    roles: _Roles


class RolesChange(Struct, frozen=True):
    """`roles` take the place of all that the member holds."""

    roles: _Roles
    reason: StaffReason


class EmailChange(Struct, frozen=True):
    """An empty one stops all of their mail."""

    email: staffing.Email = ""


class AccessChange(Struct, frozen=True):
    reason: StaffReason


def _roles(member: User | None, user: Any) -> Choices:
    return [(role, f"{role.capitalize()}: {_DUTIES[role]}") for role in staffing.ASSIGNABLE]


def _before_setting_roles(member: User) -> str:
    """A form that comes back keeps its ticks, so they do not show what a colleague has changed."""
    held = ", ".join(staffing.roles_of(member)) or "none"
    return f"Their roles now: {held}. A change holds from their next request, for their tokens too."


def is_another(member: User, user: Any) -> bool:
    return member.pk != user.pk


STAFF = Resource(
    records=staffing.members(),
    name="member",
    route="staff",
    page="access/staff",
    passed_as="user",
    answer=member_of,
    state=lambda member: (staffing.roles_of(member), member.is_active, member.email),
    template="users/form.html",
    parent=Parent("Staff", "users_user_changelist"),
)
staff_action = partial(
    Action, on=STAFF, permission="users.manage_staff", in_person=True, takes=AccessChange
)

staff_action(
    name="",
    title="Add a member of staff",
    run=staffing.add,
    takes=NewMember,
    of_record=False,
    status=201,
    leads=True,
    intro="Ask them to sign in at once, set up their authenticator and change this password. "
    "A staff account can never play.",
    submit="Add",
    choices={"roles": _roles},
    template="users/form.html",
    done="{result} is added.",
)
staff_action(
    name="roles",
    title="Set roles",
    run=staffing.set_roles,
    takes=RolesChange,
    summary="Set a member's roles",
    open_when=is_another,
    intro=_before_setting_roles,
    submit="Save",
    choices={"roles": _roles},
    initial=lambda member, user: {"roles": staffing.roles_of(member)},
    done="The roles of {record} are saved.",
)
staff_action(
    name="email",
    title="Set email address",
    run=staffing.set_email,
    takes=EmailChange,
    summary="Set a member's email address",
    intro="They choose what is sent there, under My account. With no address, nothing is.",
    submit="Save",
    initial=lambda member, user: {"email": member.email},
    done="The email address of {record} is saved.",
)
staff_action(
    name="deactivate",
    title="Deactivate",
    run=partial(staffing.set_active, active=False),
    summary="Deactivate a member, signing them out and revoking their integration tokens",
    open_when=lambda member, user: member.is_active and is_another(member, user),
    dangerous=True,
    intro="They are signed out at once, and the integration tokens that they issued are revoked.",
    done="{record} is deactivated.",
)
staff_action(
    name="reactivate",
    title="Reactivate",
    run=partial(staffing.set_active, active=True),
    summary="Let a deactivated member sign in again",
    open_when=lambda member, user: not member.is_active,
    leads=True,
    intro="They get back their roles, password and authenticator. Revoked tokens stay revoked.",
    done="{record} can sign in again.",
)
