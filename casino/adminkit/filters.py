"""The only ways in which a list of records can be narrowed."""

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Model, Q

from casino import days
from casino.adminkit.templatetags.kit import zoned
from games.core.parsing import with_its_plus
from games.core.story import in_words

MAX_ID = 2**63 - 1
# Beyond these, a day in some zone has a bound that no datetime can hold.
_FIRST_DAY, _LAST_DAY = date.min + days.ONE_DAY, date.max - 2 * days.ONE_DAY


class Filter(NamedTuple):
    """`ordering` is the one that an index serves once the filter is on.

    A filter with a `subject` keeps to one record of that model, and is reached only by a link.
    """

    field: forms.Field
    condition: Callable[[Any], Q]
    ordering: tuple[str, ...] = ()
    subject: type[Model] | None = None


class _LinkedTime(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        return super().to_python(value and with_its_plus(value))


def equal(column: str) -> Callable[[Any], Q]:
    return lambda value: Q(**{column: value})


def of_record(model: type[Model], condition: Callable[[Any], Q], *ordering: str) -> Filter:
    options: dict[str, Any] = {"required": False, "widget": forms.HiddenInput}
    if model._meta.pk.get_internal_type() == "BigAutoField":
        field: forms.Field = forms.IntegerField(min_value=1, max_value=MAX_ID, **options)
    else:
        field = forms.UUIDField(**options)
    return Filter(field, condition, ordering, model)


def choice(
    noun: str, labels: Callable[[], Mapping[str, str]], condition: Callable[[Any], Q]
) -> Filter:
    def choices() -> list[tuple[str, str]]:
        return [("", f"Any {noun}"), *labels().items()]

    field = forms.ChoiceField(label=in_words(noun), choices=choices, required=False)
    return Filter(field, condition)


def one_of(column: str, values: Callable[[], Iterable[str]]) -> Filter:
    return choice(column, lambda: {value: in_words(value) for value in values()}, equal(column))


def on_day(column: str, label: str = "Day") -> Filter:
    def condition(day: date) -> Q:
        return Q(**{f"{column}__gte": days.start_of(day), f"{column}__lt": days.end_of(day)})

    return Filter(_gaming_day(label), condition, (f"-{column}",))


def since_day(column: str) -> Filter:
    return Filter(_gaming_day("Since"), lambda day: Q(**{f"{column}__gte": days.start_of(day)}))


def time_bound(lookup: str, label: str) -> Filter:
    """Reached only by a link. The label is read in "Only those <label> <time>"."""
    bounds = (datetime.combine(day, time(), UTC) for day in (_FIRST_DAY, _LAST_DAY))
    field = _LinkedTime(
        label=label, required=False, widget=forms.HiddenInput, validators=_between(*bounds)
    )
    return Filter(field, equal(lookup))


def _gaming_day(label: str) -> forms.Field:
    return forms.DateField(
        label=zoned(label),
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=_between(_FIRST_DAY, _LAST_DAY),
    )


def _between(first: date, last: date) -> list[Any]:
    return [MinValueValidator(first), MaxValueValidator(last)]
