"""The filter bar of a report's page. It only draws: `filters.read` judges what was sent."""

from collections.abc import Mapping
from typing import Any

from django import forms
from msgspec.structs import asdict

from casino import days
from casino.books.reports import scope
from casino.books.reports.definition import Report
from casino.books.reports.definitions.dumping import USUAL_MIN_DEALS
from casino.books.reports.figures import FIGURES, SIDES
from casino.books.reports.filters import Filters
from casino.players import operators
from casino.tables import labels
from casino.tables.registry import all_games
from casino.tables.rummy.models import Tier
from games.core.story import in_words
from ledger.models import Account

# Set by drill-downs. They get a field once they have a value.
SELDOM = {"pay_table", "deal", "match", "event", "transaction", "in_lobby", "only"}
SELDOM |= {"entry_kind", "account_kind", "money"}
INPUTS: dict[str, dict[str, Any]] = {
    "first_day": {"type": "date"},
    "last_day": {"type": "date"},
    "until": {"type": "datetime-local", "step": 1},
    "min_deals": {"type": "number", "min": 1, "placeholder": USUAL_MIN_DEALS},
    "min_idle_days": {"type": "number", "min": 0},
    "player": {"placeholder": "Username"},
    "rival": {"placeholder": "Username"},
    "actor": {"placeholder": "Username"},
    "action": {"placeholder": "player_suspended"},
    "account": {"placeholder": "Code"},
}
AS_OF = {"last_day": "As of the end of", "until": "Or just before"}


def filter_form(report: Report, shown: Mapping[str, str]) -> forms.Form:
    form = forms.Form(initial=dict(shown), use_required_attribute=False)
    for name in report.takes:
        seldom = name in SELDOM or (name in ("until", "min_idle_days") and report.has_period)
        seldom |= name == "operator" and not operators.several()
        if shown.get(name) or not seldom:
            label = AS_OF[name] if name in AS_OF and not report.has_period else scope.label(name)
            form.fields[name] = forms.CharField(label=label, widget=_widget(name, shown.get(name)))
    return form


def as_typed(filters: Filters) -> dict[str, str]:
    """The filters as somebody would enter them."""
    typed = {name: str(value) for name, value in asdict(filters).items() if value}
    for name in typed.keys() & {"player", "rival", "actor", "account"}:
        typed[name] = scope.name_of(name, typed[name])
    if filters.until:
        typed["until"] = f"{filters.until.astimezone(days.zone()):%Y-%m-%dT%H:%M:%S}"
    return typed


def _widget(name: str, value: str | None) -> forms.Widget:
    if name == "per":
        return forms.Select(choices=[("day", "Day"), ("month", "Month")])
    choices = _choices(name)
    if choices is None:
        return forms.TextInput(INPUTS.get(name))
    if value:
        choices.setdefault(value, value)
    return forms.Select(choices=[("", "All"), *choices.items()])


def _choices(name: str) -> dict[str, str] | None:
    match name:
        case "currency":
            # Money in any currency came in through one of these.
            kinds = ["clearing", "adjustments", "transfers", "opening"]
            doors = Account.objects.filter(kind__in=kinds)
            codes = sorted(set(doors.values_list("currency", flat=True)))
            return {code: code for code in codes}
        case "game":
            return {game.name: game.title for game in all_games().values()}
        case "table":
            return {str(table_id): label for table_id, label in labels.labels().items()}
        case "tier":
            return {str(tier.id): tier.name for tier in Tier.objects.order_by("name")}
        case "operator":
            return operators.several()
        case "money":
            return {"real": "Real", "test": "Test accounts'"}
        case "figure":
            return {figure: in_words(figure) for figure in sorted([*FIGURES, *SIDES])}
    return None
