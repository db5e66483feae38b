"""What a storyteller is handed, made from a table in memory."""

from games.core import lifecycle
from games.core.story import Happening, Source
from tests.support.memory import MANAGER


class OwnNames(dict):
    def __missing__(self, player):
        return player


def source_of(table, teller, *, revealed=True, wagers=(), **filed_under):
    [(field, id)] = filed_under.items()
    happenings = [
        Happening("id", table.now, None, lifecycle.redact(table.game, event, MANAGER, revealed))
        for event in table.events
        if type(event) in teller.TOLD and getattr(event, field, None) == id
    ]
    return Source(happenings, "INR", OwnNames(), frozenset(wagers))


def plain(lines):
    """One text, with the signs that a keyboard has."""
    return " ".join(lines).replace("\N{MULTIPLICATION SIGN}", "x").replace("\N{MINUS SIGN}", "-")
