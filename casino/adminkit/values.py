"""An event's payload, a result or a table's settings, as labelled values."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from django.utils.html import format_html, format_html_join
from msgspec import Struct
from msgspec.structs import asdict

from casino.adminkit.templatetags.kit import NO_AMOUNT, card, cards
from casino.tables.admin.references import References, as_uuid
from casino.tables.admin.rule_fields import settings_of
from casino.tables.models import Deal, Match, Table, Wager
from casino.tables.registry import game_named
from casino.tables.stories import names_of
from casino.tables.templatetags.disputes import mono
from games.core.cards import DECK, JOKER
from games.core.money import format_money
from games.core.story import in_words, rank_name

PAGE_ROWS = 100

# Types say only "int" and "str", so a field's name tells what it holds.
MONEY = {"amount", "commission", "fee", "paid", "payout", "prize", "rake", "stake", "win"}
FREE_TEXT = {"client_seed", "name", "reason", "seed", "seeds", "void_reason", "winner_name"}
RECORDS = {"deal_id": Deal, "match_id": Match, "wager_id": Wager}
CARDS = frozenset((*DECK, JOKER))


class LabelledValues:
    """Lists longer than PAGE_ROWS show only their `page`, and `more` says if another follows."""

    def __init__(self, data: Any, table: Table, refer: References, page: int = 1) -> None:
        self._currency, self._refer, self._page = table.currency, refer, page
        settings = settings_of(game_named(table.game).rules_type)
        self._titles = {setting.name: setting.label for setting in settings}
        self._money = MONEY | {setting.name for setting in settings if setting.is_money}
        self.more = False
        data = self._paged(data)
        self._names = names_of(filter(as_uuid, _texts(data)))
        self.html = self._value("", data)

    def _paged(self, value: Any) -> Any:
        if isinstance(value, Enum):
            return in_words(value.value)
        if isinstance(value, Struct):
            value = asdict(value)
        if isinstance(value, dict):
            return {name: self._paged(one) for name, one in value.items()}
        if not isinstance(value, list | tuple):
            return value
        if len(value) > PAGE_ROWS:
            self.more |= len(value) > self._page * PAGE_ROWS
            value = value[(self._page - 1) * PAGE_ROWS : self._page * PAGE_ROWS]
        return [self._paged(one) for one in value]

    def _label(self, name: str) -> str:
        return self._titles.get(name) or in_words(name.removesuffix("_id"))

    def _value(self, name: str, value: Any) -> str:
        match value:
            case None | "" | []:
                return NO_AMOUNT
            case bool():
                return "Yes" if value else "No"
            case int():
                return format_money(value, self._currency) if name in self._money else f"{value:,}"
            case dict():
                pairs = ((self._label(key), self._value(key, one)) for key, one in value.items())
                facts = format_html_join("", "<dt>{}</dt><dd>{}</dd>", pairs)
                return format_html('<dl class="facts">{}</dl>', facts)
            case list():
                return self._list(name, value)
        return format_html("{}", value if name in FREE_TEXT else self._text(name, str(value)))

    def _list(self, name: str, values: list[Any]) -> str:
        first = values[0]
        if all(isinstance(one, dict) and one.keys() == first.keys() for one in values):
            heads = format_html_join("", "<th>{}</th>", ((self._label(key),) for key in first))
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
        if name in RECORDS:
            return self._refer.to(RECORDS[name], text, mono(text))
        if text in self._names:
            is_staff = name == "requested_by"
            return self._names[text] if is_staff else self._refer.player(text, self._names[text])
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
