"""Accounts as people know them. The ledger itself knows an owner only as an opaque text."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Model

from casino.adminkit.names import as_uuid, names_of
from casino.payments.models import Provider
from casino.players.models import Player
from casino.tables.models import Match, Table
from games.core.books import CHIPS
from games.core.story import in_words
from ledger.models import Account


class Owner(NamedTuple):
    model: type[Model]
    id: str
    name: str


def owners_of(accounts: Sequence[Account]) -> list[list[Owner]]:
    """Each account's player, table, provider or match. A chip stack has a match and a player."""
    parts = [[part for part in one.owner.split("/") if as_uuid(part)] for one in accounts]
    ids = {id for owner in parts for id in owner}
    known = {id: Owner(Player, id, name) for id, name in names_of(ids).items()}
    for id, name in Table.objects.filter(id__in=ids).values_list("id", "name"):
        known[str(id)] = Owner(Table, str(id), name)
    for id, name in Provider.objects.filter(id__in=ids).values_list("id", "name"):
        known[str(id)] = Owner(Provider, str(id), name)
    for id, name in Match.objects.filter(id__in=ids).values_list("id", "table__name"):
        known[str(id)] = Owner(Match, str(id), f"Match at {name}")
    return [[known[id] for id in owner if id in known] for owner in parts]


def name_accounts(accounts: Iterable[Account]) -> list[Any]:
    """Gives each a `title`, such as "Wallet: asha (INR)"."""
    named: list[Any] = list(accounts)
    for account, owners in zip(named, owners_of(named), strict=True):
        owner = f": {owners[-1].name}" if owners else ""
        currency = "" if account.currency == CHIPS else f" ({account.currency})"
        account.title = f"{in_words(account.kind)}{owner}{currency}"
    return named
