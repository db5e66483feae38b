"""The only ways in which a list of records can be narrowed."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django import forms
from django.core.validators import MaxValueValidator
from django.db.models import Model, Q

from casino.tables.models import Table
from games.core.story import in_words

MAX_ID = 2**63 - 1


class Filter(NamedTuple):
    """`ordering` is the one that an index serves once the filter is on.

    A filter with a `subject` keeps to one record of that model, and is reached only by a link.
    """

    field: forms.Field
    condition: Callable[[Any], Q]
    ordering: tuple[str, ...] = ()
    subject: type[Model] | None = None


def equal(column: str) -> Callable[[Any], Q]:
    return lambda value: Q(**{column: value})


def of_record(model: type[Model], condition: Callable[[Any], Q], *ordering: str) -> Filter:
    options: dict[str, Any] = {"required": False, "widget": forms.HiddenInput}
    if model._meta.pk.get_internal_type() == "BigAutoField":
        field: forms.Field = forms.IntegerField(min_value=1, max_value=MAX_ID, **options)
    else:
        field = forms.UUIDField(**options)
    return Filter(field, condition, ordering, model)


def one_of(column: str, values: Callable[[], Iterable[str]]) -> Filter:
    def choices() -> list[tuple[str, str]]:
        return [("", f"Any {column}"), *((value, in_words(value)) for value in values())]

    return Filter(forms.ChoiceField(choices=choices, required=False), equal(column))


def at_table(condition: Callable[[Any], Q], *ordering: str) -> Filter:
    tables = Table.objects.only("name").order_by("name")
    field = forms.ModelChoiceField(tables, required=False, empty_label="Any table")
    return Filter(field, lambda table: condition(table.id), ordering)


def on_day(column: str, label: str = "Day") -> Filter:
    def condition(day: date) -> Q:
        start = datetime.combine(day, time(), UTC)
        return Q(**{f"{column}__gte": start, f"{column}__lt": start + timedelta(days=1)})

    field = forms.DateField(
        label=f"{label} (UTC)",
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MaxValueValidator(date.max - timedelta(days=1))],
    )
    return Filter(field, condition, (f"-{column}",))
