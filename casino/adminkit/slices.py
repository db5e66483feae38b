"""Several long lists on one page, each paged by itself and never counted."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from casino.adminkit.lists import page_asked_for

_ROWS = 12


@dataclass(frozen=True)
class Slice:
    """One screenful of a long list, with the addresses of its neighbours."""

    rows: list[Any]
    newer: str
    older: str


def slice_of(request: HttpRequest, name: str, rows: QuerySet) -> Slice:
    """`name` is the parameter that holds its page, and the id of the element that shows it."""
    number = page_asked_for(request, name)
    found = list(rows[(number - 1) * _ROWS : number * _ROWS + 1])

    def address(page: int) -> str:
        query = request.GET.copy()
        query[name] = str(page)
        return f"?{query.urlencode()}#{name}"

    newer = address(number - 1) if number > 1 else ""
    return Slice(found[:_ROWS], newer, address(number + 1) if len(found) > _ROWS else "")
