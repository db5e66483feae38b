"""History holds ids. Pages look the names up, for many at once."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth import get_user_model

ID_PATTERN = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


def names_of(people: Iterable[object]) -> dict[str, str]:
    users = get_user_model().objects.filter(pk__in=list(people))
    return {str(id): name for id, name in users.values_list("pk", "username")}


def as_uuid(text: object) -> UUID | None:
    try:
        return UUID(str(text))
    except ValueError:
        return None
