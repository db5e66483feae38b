"""A report's one definition. Its page, its route and its files are all made from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from casino import days
from casino.books.reports import filters
from casino.books.reports.columns import Column
from casino.books.reports.filters import Filters
from ledger import clock

PERMISSION = "ledger.view_entry"
DAYS = ("first_day", "last_day", "until")
A_MOMENT = ("last_day", "until")


@dataclass(frozen=True)
class Select:
    """SQL with a column for each of the report's, and any values beyond `entries.parameters`."""

    text: str
    values: Mapping[str, Any] = field(default_factory=dict)


class Balances(Struct, frozen=True):
    account: str
    currency: str
    opening: int
    closing: int


@dataclass(frozen=True)
class Report:
    slug: str
    title: str
    description: str
    takes: tuple[str, ...]  # the names of its filters
    columns: tuple[Column, ...]  # a new one goes last: a file's readers may know them by place
    select: Callable[[Filters], Select]
    order: tuple[str, ...]  # unique together, and never null
    descending: bool = False
    usual_days: int = 1
    # The columns of a CSV that another program imports: under their names, and with only its rows.
    plain_csv: tuple[str, ...] = ()
    # A drill-down's filters, and the columns of the row that give their values.
    narrows: Mapping[str, str] = field(default_factory=dict)
    # The filters that all of its drill-downs get, where it covers only a part of the ledger.
    covers: Mapping[str, str] = field(default_factory=dict)
    balances: Callable[[Filters], Balances] | None = None
    # Fewer rows with the same totals, for the filters that allow it.
    totals: Callable[[Filters], Select | None] = lambda _: None
    # Raises Malformed for filters that are not enough, before any download has begun.
    check: Callable[[Filters], object] | None = None
    # True if it is about suspicions. Mail then has neither its file nor its title.
    confidential: bool = False
    anonymous: bool = False  # see `files.anonymous`
    also_needs: str = ""  # a permission, if it shows more than the ledger does
    is_listed: Callable[[], bool] = lambda: True  # false while the site can have no use for it

    @property
    def permissions(self) -> list[str]:
        return [one for one in (PERMISSION, self.also_needs) if one]

    @property
    def has_period(self) -> bool:
        return "first_day" in self.takes

    @property
    def has_totals(self) -> bool:
        return any(column.summed for column in self.columns)

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)

    def read_filters(self, given: Mapping[str, Any]) -> Filters:
        """With no days given, a period ends today, unless something else bounds it."""
        texts = {name: given.get(name, "").strip() for name in self.takes}
        asked = filters.read({name: text for name, text in texts.items() if text})
        if self.check:
            self.check(asked)
        bounded = asked.until or asked.deal or asked.match or asked.event or asked.transaction
        if not self.has_period or (bounded and not (asked.first_day or asked.last_day)):
            return asked
        today = days.today()
        last = asked.last_day or max(today, asked.first_day or today)
        first = asked.first_day or last - days.ONE_DAY * (self.usual_days - 1)
        return replace(asked, first_day=first, last_day=last)


def pinned(asked: Filters) -> Filters:
    """Stops a period that is still running at now, so that a later drill-down adds up the same."""
    now = clock.now() + timedelta.resolution
    return asked if asked.end and asked.end <= now else replace(asked, until=now)
