"""A report's filters, as people read them."""

from datetime import datetime

from msgspec.structs import asdict

from casino import days
from casino.books.reports.filters import Filters
from casino.players.models import Player
from casino.tables.models import Table
from casino.tables.rummy.models import Tier
from casino.users.models import User
from games.core.story import in_words
from ledger.models import Account

LABELS = {"until": "Before", "min_deals": "Fewest deals together"}
LABELS |= {"per": "A journal for each", "min_idle_days": "Fewest days idle"}
MODELS = {"table": Table, "tier": Tier, "player": Player, "rival": Player, "account": Account}
MODELS |= {"actor": User}


def label(name: str) -> str:
    return LABELS.get(name) or in_words(name)


def name_of(name: str, value: object) -> str:
    if isinstance(value, datetime):
        return value.astimezone(days.zone()).isoformat(" ")
    if name in MODELS:
        value = MODELS[name]._default_manager.filter(pk=value).first() or value
    return str(value)


def describe(filters: Filters, *, by_id: bool = False) -> list[tuple[str, str]]:
    """A label and a text for each filter that is set."""
    return [
        (label(name), str(value) if by_id and name in MODELS else name_of(name, value))
        for name, value in asdict(filters).items()
        if value
    ]
