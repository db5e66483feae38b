"""A log entry's values before and after, as labelled text."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple

from casino.adminkit.templatetags.kit import words
from casino.staff.admin.links import record_link
from casino.staff.models import StaffLog
from casino.tables.admin.rule_fields import Setting, settings_of
from casino.tables.models import Table
from casino.tables.registry import game_named
from games.core.money import DECIMALS, format_money

MONEY_NAMES = {"balance", "owed", "amount", "next_amount"}
LINKED_NAMES = {
    "transaction": "ledger.transaction",
    "approval": "staff.approval",
    "deal": "tables.deal",
}
MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")


class Change(NamedTuple):
    """A side is empty if the entry does not have the value there."""

    label: str
    before: str
    after: str
    is_link: bool


def changes_in(entry: StaffLog, table: Table | None, viewer: Any) -> list[Change]:
    before, after = dict(_flattened(entry.before)), dict(_flattened(entry.after))
    currency = table.currency if table else (before | after).get("currency")
    settings = _settings(table.game) if table else {}

    def change(name: str) -> Change:
        setting = settings.get(name)
        label = setting.label if setting else words(name)
        is_money = setting.is_money if setting else name in MONEY_NAMES

        def text(side: dict[str, Any]) -> str:
            if name not in side:
                return ""
            if name in LINKED_NAMES:
                return record_link(viewer, LINKED_NAMES[name], side[name], side[name])
            if is_money and type(side[name]) is int and currency in DECIMALS:
                return format_money(side[name], str(currency))
            return _text(side[name], is_moment=name.endswith("_at"))

        return Change(label, text(before), text(after), name in LINKED_NAMES)

    return [change(name) for name in before | after if name != "currency" or table]


def _flattened(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if name == "rules" and isinstance(value, dict):
            yield from value.items()
        else:
            yield name, value


def _text(value: Any, *, is_moment: bool = False) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "":
            return "none"
        case list():
            return ", ".join(map(_text, value)) or "none"
        case dict():
            return "; ".join(f"{words(key)}: {_text(one)}" for key, one in value.items()) or "none"
        case str() if is_moment and MOMENT.fullmatch(value):
            return f"{datetime.fromisoformat(value).astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    return str(value)


@cache
def _settings(game: str) -> dict[str, Setting]:
    return {setting.name: setting for setting in settings_of(game_named(game).rules_type)}
