"""How other lists and pages lead to a table, a deal or a match."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from casino.adminkit.filters import Filter, choice
from casino.adminkit.lists import RecordAdmin
from casino.adminkit.references import References
from casino.tables import names
from casino.tables.models import Deal, Match


def at_table(condition: Callable[[Any], Q], *ordering: str) -> Filter:
    by_label = choice(
        "table",
        lambda: {str(id): label for id, label in names.labels().items()},
        lambda id: condition(UUID(id)),
    )
    return by_label._replace(ordering=ordering)


class AtTableAdmin(RecordAdmin):
    """A list of records that each belong to a table."""

    def prepare(self, rows: Sequence[Any]) -> None:
        names.labelled(row.table for row in rows)


def play_links(refer: References, deal_id: object, match_id: object) -> list[tuple[str, str]]:
    """Labelled links to whichever of the two there is."""
    ids = ((Deal, deal_id), (Match, match_id))
    return [(model.__name__, refer.to(model, id, id)) for model, id in ids if id]
