"""An alert is something that needs attention, declared once for all who tell of it.

Home, the API, the metrics, the feed and mail read this.
An app's declarations are in its `alerts` module.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils.module_loading import autodiscover_modules
from django.utils.timesince import timesince

from games.core.story import in_words

Tone = Literal["bad", "warn", "info"]
_Rows = TypeVar("_Rows", bound=QuerySet)

# Past this many of one alert, nobody counts.
MOST_FOUND = 25
# For what has ended badly, and that nobody need put right.
BAD_NEWS_SHOWN = timedelta(days=7)
# What a token needs to be told of the alerts that its issuer sees.
READ_ALERTS = "feed.read_alerts"
# The staff log's actions.
RAISED, CLEARED = "alert_raised", "alert_cleared"

_most = ContextVar("most_found", default=MOST_FOUND)


class Notice(NamedTuple):
    """One occurrence of an alert. It has the alert's `label` and `tone` unless it has its own.

    A label is sealed and mailed, so it is made of our own words.
    """

    text: str
    url: str = ""
    label: str = ""
    tone: Tone | None = None
    # Narrows who is shown it, among those who have the alert's permission.
    is_for: Callable[[Any], object] | None = None
    # Tells it from others with the same label and address, for as long as it lasts.
    key: object = ""


Finder = Callable[[datetime], Iterable[Notice]]


@dataclass(frozen=True)
class Alert:
    name: str
    find: Finder
    label: str
    tone: Tone
    permission: str | None
    link_permission: str | None
    mail_text: bool

    @property
    def title(self) -> str:
        return in_words(self.name)

    def notices(self, now: datetime, most: int = MOST_FOUND) -> list[Notice]:
        """Whoever they are for."""
        token = _most.set(most)
        try:
            return [*map(self._completed, islice(self.find(now), most))]
        finally:
            _most.reset(token)

    def notices_for(self, user: Any, now: datetime) -> list[Notice]:
        """Nothing is looked for on behalf of somebody who may not know of it."""
        if not self.is_open_to(user):
            return []
        own = (one for one in self.find(now) if not one.is_for or one.is_for(user))
        return [
            self._completed(one)._replace(url=one.url * self.may_follow(user))
            for one in islice(own, MOST_FOUND)
        ]

    def is_open_to(self, user: Any) -> bool:
        works_here = user.is_staff and user.is_active
        return works_here and (not self.permission or user.has_perm(self.permission))

    def may_follow(self, user: Any) -> bool:
        return not self.link_permission or user.has_perm(self.link_permission)

    def _completed(self, one: Notice) -> Notice:
        return one._replace(label=one.label or self.label, tone=one.tone or self.tone)


_declared: dict[str, Alert] = {}


def alert(
    label: str,
    tone: Tone,
    permission: str | None,
    *,
    link_permission: str | None = None,
    mail_text: bool = False,
) -> Callable[[Finder], Finder]:
    """Declares a function of the time, which yields a `Notice` for each occurrence, as an alert.

    The function's name is the alert's for programs. With no `permission`, all staff see it.
    Mail has only the label, unless `mail_text` says that no notice can be about a player.
    """

    def declare(find: Finder) -> Finder:
        name = find.__name__
        _declared[name] = Alert(name, find, label, tone, permission, link_permission, mail_text)
        return find

    return declare


def all_alerts() -> list[Alert]:
    _discover()
    return list(_declared.values())


@cache
def _discover() -> None:
    autodiscover_modules("alerts")


def open_to(user: Any) -> dict[str, Alert]:
    return {one.name: one for one in all_alerts() if one.is_open_to(user)}


def reader_behind(caller: Any) -> Any:
    """The member of staff whose alerts a caller may be told of, or None."""
    if not caller.is_staff or (caller.scope is not None and not caller.has_perm(READ_ALERTS)):
        return None
    member = copy(caller)
    member.scope = None
    return member


def most_found() -> int:
    """How many occurrences of one alert are wanted."""
    return _most.get()


def first(rows: _Rows) -> _Rows:
    """As many as are wanted."""
    return rows[: most_found()]


def since(moment: datetime, now: datetime) -> str:
    seconds = int((now - moment).total_seconds())
    return f"{seconds} s" if seconds < 60 else timesince(moment, now)
