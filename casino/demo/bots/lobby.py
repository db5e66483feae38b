import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any

import httpx

from casino.demo.bots.client import Bot
from casino.demo.bots.rummy import RummyBots

# A guest who keeps losing to one bot is kept apart from it, so the bots take turns to wait.
_WAITS_SECONDS = 20


class LobbyBots:
    """Keep each tier one player short of a match, play every match, and accept every rematch.

    They can be at more tables than a player may have streams, so each reads its own in one list.
    """

    pause_seconds = 1.0

    def __init__(self, seats_by_tier: Mapping[str, int], bots: Sequence[Bot]) -> None:
        self._seats_by_tier = seats_by_tier
        self._bots = bots
        self._turns = {tier: cycle(bots) for tier in seats_by_tier}
        self._matches: dict[Bot, set[str]] = {bot: set() for bot in bots}
        self._seen_at: dict[str, float] = {}

    def play(self) -> None:
        """One look at all of their tables and tickets."""
        for bot in self._bots:
            self._play_matches(bot)
        waiting = [
            (bot, ticket)
            for bot in self._bots
            for ticket in bot.all("rummy/queue?status=waiting")
            if ticket["kind"] == "public"
        ]
        now = time.monotonic()
        self._seen_at = {one["id"]: self._seen_at.get(one["id"], now) for _, one in waiting}
        for tier in self._seats_by_tier:
            # A tier that staff have closed must not keep them from the others.
            with suppress(httpx.HTTPStatusError):
                self._fill(tier, {bot: one for bot, one in waiting if one["tier_id"] == tier}, now)

    def _play_matches(self, bot: Bot) -> None:
        tables = [table for table in bot.all("me/tables?limit=200") if table["tier_id"]]
        for table in tables:
            # A refusal at one table must not cost it a turn at another.
            with suppress(httpx.HTTPStatusError):
                RummyBots(table["id"], [bot]).react(table)
        before, self._matches[bot] = self._matches[bot], {table["match_id"] for table in tables}
        for ended in before - self._matches[bot]:
            with suppress(httpx.HTTPStatusError):
                bot.pay(f"matches/{ended}/rematch")

    def _fill(self, tier: str, waiting: dict[Bot, Any], now: float) -> None:
        for bot, ticket in list(waiting.items()):
            if now - self._seen_at[ticket["id"]] > _WAITS_SECONDS:
                bot.post(f"rummy/queue/{waiting.pop(bot)['id']}/cancel")
        while len(waiting) < self._seats_by_tier[tier] - 1:
            if (bot := next(self._turns[tier])) not in waiting:
                waiting[bot] = bot.pay("rummy/queue", tier_id=tier)
