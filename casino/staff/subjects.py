"""What a log entry or a request is about, by name."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user_model

from casino.staff.admin.links import record_link
from casino.staff.models import Approval, StaffLog
from casino.tables.models import Table

MODELS = {
    "player": "players.player",
    "staff": settings.AUTH_USER_MODEL.lower(),
    "table": "tables.table",
    "deal": "tables.deal",
}
NAMELESS = {"floor": "The whole floor", "stranger": "An unknown name"}


@dataclass(frozen=True)
class Subject:
    link: str
    table: Table | None


def subjects_of(rows: Sequence[StaffLog | Approval], viewer: Any) -> list[Subject]:
    """In two queries, however many rows there are."""
    ids = set()
    for row in rows:
        with suppress(ValueError):
            ids.add(UUID(row.subject_id))
    people = get_user_model().objects.filter(pk__in=ids)
    tables = {str(table.pk): table for table in Table.objects.filter(pk__in=ids).defer("snapshot")}
    names = {str(person.pk): person.get_username() for person in people}
    names |= {key: table.name for key, table in tables.items()}
    return [Subject(_link(row, names, viewer), tables.get(row.subject_id)) for row in rows]


def _link(row: StaffLog | Approval, names: dict[str, str], viewer: Any) -> str:
    kind, key = row.subject_type, row.subject_id
    name = names.get(key) or NAMELESS.get(kind) or f"{kind.capitalize()} …{key[-8:]}"
    return record_link(viewer, MODELS[kind], key, name) if kind in MODELS else name
