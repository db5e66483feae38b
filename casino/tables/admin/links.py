"""Buttons that a game's own admin adds to the pages of its tables and deals."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from casino.tables.models import Deal, Table


class Link(NamedTuple):
    label: str
    url: str


class GameLinks(NamedTuple):
    """Each function gets the user, and gives only what that user may follow."""

    for_table: Callable[[Any, Table], Iterable[Link]]
    for_deal: Callable[[Any, Deal], Iterable[Link]]


_by_game: dict[str, GameLinks] = {}


def register(game: str, links: GameLinks) -> None:
    _by_game[game] = links


def table_links(user: Any, table: Table) -> list[Link]:
    links = _by_game.get(table.game)
    return list(links.for_table(user, table)) if links else []


def deal_links(user: Any, deal: Deal) -> list[Link]:
    links = _by_game.get(deal.table.game)
    return list(links.for_deal(user, deal)) if links else []
