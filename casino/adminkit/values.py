"""An event's payload, a result, a table's settings or a log entry's values, as people read them."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from functools import cache
from typing import Any

from django.db.models import Model
from django.utils.html import format_html, format_html_join
from msgspec import Struct
from msgspec.structs import asdict

from casino.adminkit.names import as_uuid, names_of
from casino.adminkit.references import References
from casino.adminkit.rule_fields import settings_of
from casino.adminkit.templatetags.kit import NO_AMOUNT, card, cards, local, mono
from games.core.cards import DECK, JOKER
from games.core.money import DECIMALS, format_money
from games.core.story import in_words, rank_name

PAGE_ROWS = 100

# Shown as typed, even where it looks like a card or an id.
FREE_TEXT = {"client_seed", "name", "reason", "seed", "seeds", "void_reason", "winner_name"}
CARDS = frozenset((*DECK, JOKER))
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")


@dataclass(frozen=True)
class Terms:
    """What the values' types do not say, by field name. A Struct marks its own money as MONEY.

    `records` hold the id of a record. Any other id of a person leads to their page in `people`.
    """

    currency: str | None = None
    money: Set[str] = frozenset()
    labels: Mapping[str, str] = field(default_factory=dict)
    records: Mapping[str, type[Model]] = field(default_factory=dict)
    people: type[Model] | None = None


@dataclass(frozen=True)
class _Money:
    """An amount that its Struct declared to be money, or that has a currency of its own."""

    amount: int
    currency: str | None


@cache
def money_in(kind: type[Struct]) -> frozenset[str]:
    return frozenset(one.name for one in settings_of(kind) if one.is_money)


class Values:
    """Lists longer than PAGE_ROWS show only their `page`, and `more` says if another follows."""

    def __init__(self, terms: Terms, refer: References, page: int = 1) -> None:
        self._terms, self._refer, self._page = terms, refer, page
        self._names: dict[str, str] = {}
        self.more = False

    def label(self, name: str) -> str:
        return self._terms.labels.get(name) or self._key(name.removesuffix("_id"))

    def html(self, data: Any) -> str:
        """Laid out in full: with tables, cards and people's names."""
        data = self._paged(data)
        self._names = names_of(filter(as_uuid, _texts(data)))
        return self._value("", data)

    def line(self, name: str, value: Any) -> str:
        """One value on one line. It is plain text, unless it is a link to a record."""
        if declared := self._declared(name, value):
            return declared
        match value:
            case bool():
                return "yes" if value else "no"
            case None | "":
                return "none"
            case list():
                return ", ".join(self.line("", one) for one in value) or "none"
            case dict():
                pairs = (f"{self._key(key)}: {self._part(key, one)}" for key, one in value.items())
                return "; ".join(pairs) or "none"
        return str(value)

    def _key(self, key: str) -> str:
        """A currency's code and a setting's name stay as they are written."""
        return key if key.isupper() else in_words(key)

    def _part(self, key: str, value: Any) -> str:
        return self.line("", self._paged(value, key) if key in DECIMALS else value)

    def _declared(self, name: str, value: Any) -> str | None:
        """Money, a record or a time, which read the same in either layout."""
        terms = self._terms
        if type(value) is int and name in terms.money:
            value = _Money(value, None)
        if isinstance(value, _Money):
            currency = value.currency or terms.currency or ""
            is_known = currency in DECIMALS
            return format_money(value.amount, currency) if is_known else f"{value.amount:,}"
        if not (value and isinstance(value, str)):
            return None
        if name in terms.records:
            return self._refer.to(terms.records[name], value, mono(value))
        if name.endswith("_at") and _MOMENT.fullmatch(value):
            return local(datetime.fromisoformat(value))
        return None

    def _paged(self, value: Any, currency: str | None = None) -> Any:
        """What stands under a currency's code is in that currency."""
        if isinstance(value, Enum):
            return in_words(value.value)
        money = self._terms.money if currency else frozenset()
        if isinstance(value, Struct):
            money, shape, value = money_in(type(value)), value.__struct_config__, asdict(value)
            currency = value.pop("currency", currency) if shape.omit_defaults else currency
        if isinstance(value, dict):
            return {
                name: _Money(one, currency)
                if name in money and type(one) is int
                else self._paged(one, name if name in DECIMALS else None)
                for name, one in value.items()
            }
        if not isinstance(value, list | tuple):
            return value
        if len(value) > PAGE_ROWS:
            self.more |= len(value) > self._page * PAGE_ROWS
            value = value[(self._page - 1) * PAGE_ROWS : self._page * PAGE_ROWS]
        return [self._paged(one) for one in value]

    def _value(self, name: str, value: Any) -> str:
        if declared := self._declared(name, value):
            return declared
        match value:
            case None | "" | []:
                return NO_AMOUNT
            case dict() if not value:
                return NO_AMOUNT
            case bool():
                return "Yes" if value else "No"
            case int():
                return f"{value:,}"
            case dict():
                pairs = ((self.label(key), self._value(key, one)) for key, one in value.items())
                facts = format_html_join("", "<dt>{}</dt><dd>{}</dd>", pairs)
                return format_html('<dl class="facts">{}</dl>', facts)
            case list():
                return self._list(name, value)
        return format_html("{}", value if name in FREE_TEXT else self._text(name, str(value)))

    def _list(self, name: str, values: list[Any]) -> str:
        first = values[0]
        if all(isinstance(one, dict) and one.keys() == first.keys() for one in values):
            heads = format_html_join("", "<th>{}</th>", ((self.label(key),) for key in first))
            rows = format_html_join("", "<tr>{}</tr>", ((self._cells(row),) for row in values))
            table = '<table class="data-table"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>'
            return format_html(table, heads, rows)
        if name not in FREE_TEXT and all(isinstance(one, str) and one in CARDS for one in values):
            return cards(values, "small")
        lines = ((self._value(name, one),) for one in values)
        return format_html_join("", '<div class="line">{}</div>', lines)

    def _cells(self, row: dict[str, Any]) -> str:
        return format_html_join("", "<td>{}</td>", ((self._value(*cell),) for cell in row.items()))

    def _text(self, name: str, text: str) -> str:
        if text in self._names:
            people = None if name == "requested_by" else self._terms.people
            return self._refer.to(people, text, self._names[text]) if people else self._names[text]
        if text in CARDS:
            return card(text, "small")
        if name.endswith("rank"):
            return rank_name(text)
        if len(text) >= 32:
            return mono(text)
        return in_words(text) if text.islower() else text


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _texts(one)
