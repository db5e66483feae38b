"""Logs the staff that a program makes or changes through the ORM, as one written for 0.1.0 does.

A row says what the database held before the change. So a role granted by SQL is still a fault after
any change made here.
"""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models.signals import m2m_changed, post_save, pre_save

from casino.users.access_log import note
from casino.users.models import LOGGED_BY_CALLER, User
from casino.users.staffing import roles_of

_WATCHED = {"is_staff", "is_superuser", "is_active"}
# Carries what was found from the signal before a change to the one after it.
_FOUND = "_staff_before_the_change"


class _Post(NamedTuple):
    user: User
    roles: list[str]


def connect() -> None:
    pre_save.connect(_before_save, sender=User)
    post_save.connect(_after, sender=User)
    m2m_changed.connect(_around_groups, sender=User.groups.through)


def _before_save(instance: User, raw: bool, update_fields: Any, **_: Any) -> None:
    if instance.is_staff and not raw and _WATCHED & (update_fields or _WATCHED):
        _before(instance, [instance.pk])


def _around_groups(instance: Any, action: str, reverse: bool, pk_set: Any, **_: Any) -> None:
    if action.startswith("post_"):
        _after(instance)
    elif reverse:
        _before(instance, pk_set or list(instance.user_set.values_list("pk", flat=True)))
    else:
        _before(instance, [instance.pk])


def _before(instance: Any, ids: Collection[Any]) -> None:
    if not LOGGED_BY_CALLER.get():
        vars(instance)[_FOUND] = ids, _posts(ids)


def _after(instance: Any, **_: Any) -> None:
    ids, before = vars(instance).pop(_FOUND, ((), {}))
    for id, now in _posts(ids).items():
        for action, was, is_ in _changes(before.get(id), now):
            note(action, now.user, by=None, before=was, after=is_)


def _posts(ids: Collection[Any]) -> dict[Any, _Post]:
    if not ids:
        return {}
    staff = User.objects.filter(pk__in=ids, is_staff=True).prefetch_related("groups")
    return {user.pk: _Post(user, roles_of(user)) for user in staff}


def _changes(was: _Post | None, now: _Post) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
    active = now.user.is_active
    if was is None:
        yield "staff_carried_over", {"roles": []}, {"roles": now.roles, "active": active}
        return
    if was.roles != now.roles:
        yield "roles_changed", {"roles": was.roles}, {"roles": now.roles}
    if was.user.is_active != active:
        action = "staff_reactivated" if active else "staff_deactivated"
        yield action, {"active": not active}, {"active": active}
