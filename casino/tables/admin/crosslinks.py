"""How other lists and pages lead to a table, a deal or a match."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Q

from casino.adminkit.filters import Filter
from casino.adminkit.references import References
from casino.tables.models import Deal, Match, Table


def at_table(condition: Callable[[Any], Q], *ordering: str) -> Filter:
    tables = Table.objects.only("name").order_by("name")
    field = forms.ModelChoiceField(tables, required=False, empty_label="Any table")
    return Filter(field, lambda table: condition(table.id), ordering)


def play_links(refer: References, deal_id: object, match_id: object) -> list[tuple[str, str]]:
    """Labelled links to whichever of the two there is."""
    ids = ((Deal, deal_id), (Match, match_id))
    return [(model.__name__, refer.to(model, id, id)) for model, id in ids if id]
