"""An alert is something that needs attention, declared once for Home and the metrics to read.

An app's declarations are in its `alerts` module.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils.module_loading import autodiscover_modules
from django.utils.timesince import timesince

Tone = Literal["bad", "warn", "info"]
_Rows = TypeVar("_Rows", bound=QuerySet)

# Past this many of one alert, nobody counts.
MOST_FOUND = 25
# For what has ended badly, and that nobody need put right.
BAD_NEWS_SHOWN = timedelta(days=7)


class Notice(NamedTuple):
    """One occurrence of an alert. It has the alert's `label` and `tone` unless it has its own."""

    text: str
    url: str = ""
    label: str = ""
    tone: Tone | None = None
    # Narrows who is shown it, among those who have the alert's permission.
    is_for: Callable[[Any], object] = lambda user: True


Finder = Callable[[datetime], Iterable[Notice]]


@dataclass(frozen=True)
class Alert:
    name: str
    find: Finder
    label: str
    tone: Tone
    permission: str | None
    link_permission: str | None

    def count(self, now: datetime) -> int:
        return len(list(islice(self.find(now), MOST_FOUND)))

    def notices_for(self, user: Any, now: datetime) -> list[Notice]:
        """Nothing is looked for on behalf of somebody who may not know of it."""
        if self.permission and not user.has_perm(self.permission):
            return []
        may_follow = not self.link_permission or user.has_perm(self.link_permission)
        own = islice((one for one in self.find(now) if one.is_for(user)), MOST_FOUND)
        return [
            Notice(one.text, one.url * may_follow, one.label or self.label, one.tone or self.tone)
            for one in own
        ]


_declared: dict[str, Alert] = {}


def alert(
    label: str, tone: Tone, permission: str | None, *, link_permission: str | None = None
) -> Callable[[Finder], Finder]:
    """Declares a function of the time, which yields a `Notice` for each occurrence, as an alert.

    The function's name is the alert's in the metrics. With no `permission`, all staff see it.
    """

    def declare(find: Finder) -> Finder:
        name = find.__name__
        _declared[name] = Alert(name, find, label, tone, permission, link_permission)
        return find

    return declare


def all_alerts() -> list[Alert]:
    autodiscover_modules("alerts")
    return list(_declared.values())


def first(rows: _Rows) -> _Rows:
    """As many as are counted."""
    return rows[:MOST_FOUND]


def since(moment: datetime, now: datetime) -> str:
    seconds = int((now - moment).total_seconds())
    return f"{seconds} s" if seconds < 60 else timesince(moment, now)
