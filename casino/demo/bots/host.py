from contextlib import suppress
from itertools import count

import httpx

from casino.demo.bots.client import Bot, Caller
from casino.demo.bots.rummy import RummyBots
from casino.demo.floor import CURRENCY, HOSTED

_MOST_TABLES = 40


class Host:
    """Plays every visitor, and opens another table whenever all of its own are taken.

    It can be at more tables than a player may have streams, so it reads them all in one list.
    """

    pause_seconds = 1.0

    def __init__(self, bot: Bot, manager: Caller) -> None:
        self._bot = bot
        self._manager = manager

    def play(self) -> None:
        """One look at all of its tables."""
        listed = self._bot.get("tables?game=rummy&limit=200")["results"]
        tables = [table for table in listed if table["name"].startswith(HOSTED.name)]
        for table in tables:
            # A refusal at one table must not cost it a turn at another.
            with suppress(httpx.HTTPStatusError):
                RummyBots(table["id"], [self._bot]).react(table)
        has_room = any(table["status"] == "open" and table["free_seats"] for table in tables)
        if not has_room and len(tables) < _MOST_TABLES:
            self._open_table({table["name"] for table in tables})

    def _open_table(self, taken: set[str]) -> None:
        name = next(name for n in count(2) if (name := f"{HOSTED.name} {n}") not in taken)
        settings = {"game": HOSTED.game, "currency": CURRENCY, "rules": HOSTED.rules}
        made = self._manager.post("tables", name=name, **settings)
        self._manager.post(f"tables/{made['id']}/open")
