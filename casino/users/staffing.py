"""Who works here, and in which roles."""

from collections.abc import Collection
from typing import Annotated

from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator, validate_email
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from msgspec import Meta

from casino.players.records.credentials import save_new_user
from casino.staff.log import required_reason
from casino.users import integrations, tokens
from casino.users.access_log import note
from casino.users.models import Authenticator, Token, User, logged_by_caller
from casino.users.roles import ROLES
from games.core.refusals import Forbidden, Malformed, Refused, quoted

# Not a group: an administrator is a superuser.
ADMINISTRATOR = "administrator"
ASSIGNABLE = [*ROLES, ADMINISTRATOR]
Email = Annotated[str, Meta(max_length=254, description="Where their alerts and reports are sent.")]
# Mail programs decode RFC 2047's =?charset?q?text?= into another address, or a line break.
_validate_literal = RegexValidator(r"=\?", inverse_match=True)


def members() -> QuerySet[User]:
    """All staff, each with whether they have `enrolled` an authenticator."""
    enrolled = Exists(Authenticator.objects.filter(user=OuterRef("pk"), confirmed=True))
    return User.objects.filter(is_staff=True).annotate(enrolled=enrolled).prefetch_related("groups")


def roles_of(user: User) -> list[str]:
    held = {group.name for group in user.groups.all()}
    return [role for role in ROLES if role in held] + [ADMINISTRATOR] * user.is_superuser


@transaction.atomic
@logged_by_caller()
def add(
    *,
    username: str,
    full_name: str,
    password: str,
    roles: Collection[str],
    by: User,
    email: str = "",
) -> User:
    user = User(first_name=full_name, is_staff=True)
    _lock_for_change(user, by)
    save_new_user(user, username=username, password=password)
    _assign(user, roles)
    note("staff_added", user, by=by, after={"username": user.username, "roles": roles_of(user)})
    set_email(user=user, email=email, by=by)
    return user


@transaction.atomic
def set_email(*, user: User, email: str, by: User) -> None:
    """One's own, or by an administrator. Empty is none, which stops all of their mail."""
    if user != by:
        _lock_for_change(user, by)
    try:
        if email := email.strip():
            validate_email(email)
            _validate_literal(email)
    except ValidationError:
        detail = f"{quoted(email)} is not an email address. Give one, as in name@example.com."
        raise Malformed("invalid_email", detail, "email") from None
    if User.objects.filter(pk=user.pk).exclude(email=email).update(email=email):
        note("email_changed", user, by=by, after={"address": email})
    user.email = email


def enter_in_log(user: User) -> None:
    """For staff made in bulk, which sends no signal. Until then, the audit faults them."""
    note(
        "staff_carried_over",
        user,
        by=None,
        after={"roles": roles_of(user), "active": user.is_active},
    )


@transaction.atomic
@logged_by_caller()
def set_roles(*, user: User, roles: Collection[str], by: User, reason: str) -> None:
    reason = required_reason(reason)
    _lock_for_change(user, by)
    user.refresh_from_db()
    before = {"roles": roles_of(user)}
    _assign(user, roles)
    after = {"roles": roles_of(user)}
    if after != before:
        note("roles_changed", user, by=by, reason=reason, before=before, after=after)


@transaction.atomic
def set_active(*, user: User, active: bool, by: User, reason: str) -> None:
    """No sign-in lasts through either change. Deactivating revokes integrations' tokens too."""
    reason = required_reason(reason)
    _lock_for_change(user, by)
    if not User.objects.filter(pk=user.pk, is_active=not active).update(is_active=active):
        return
    note(
        "staff_reactivated" if active else "staff_deactivated",
        user,
        by=by,
        reason=reason,
        before={"active": not active},
        after={"active": active},
    )
    tokens.end_sessions(user)
    if not active:
        for token in Token.objects.of_integrations().filter(user=user, revoked_at=None):
            integrations.revoke(token=token, by=by, reason=f"{user} was deactivated.")


def _lock_for_change(user: User, by: User) -> None:
    """One administrator always remains: none changes their own account, and they take turns."""
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if by not in administrators.select_for_update(no_key=True) or by.scope is not None:
        raise Forbidden("permission_denied", "Only an administrator can change staff.")
    if user == by:
        raise Refused("own_account", "Another administrator must change your account.")
    if not user.is_staff:
        raise Refused("not_staff", f"{user} is a player, and a player is never staff.")


def _assign(user: User, roles: Collection[str]) -> None:
    if not roles or not set(roles) <= set(ASSIGNABLE):
        raise Malformed("invalid_role", f"Choose from {', '.join(ASSIGNABLE)}.", "roles")
    if "auditor" in roles and len(set(roles)) > 1:
        raise Refused(
            "auditor_only", "An auditor changes nothing, and so holds no other role.", "roles"
        )
    user.groups.set(Group.objects.filter(name__in=roles))
    user.is_superuser = ADMINISTRATOR in roles
    user.save(update_fields=["is_superuser"])
