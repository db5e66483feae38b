import random
import secrets
import time
from collections.abc import Sequence
from typing import Any

from casino.demo.bots import strategy
from casino.demo.bots.client import Bot
from casino.demo.bots.seated import SeatedBots
from casino.demo.floor import WANDERER

# The wanderer walks away from its first deal, and from every third one after it.
WANDERS_EVERY_DEALS = 3


class RummyBots(SeatedBots):
    """Take free seats, and play whenever it is one of their turns."""

    pause_seconds = 0.5

    def __init__(self, table_id: str, bots: Sequence[Bot]) -> None:
        super().__init__(table_id, bots)
        self.deals_seen = 0
        self.deal_id: str | None = None

    def react(self, table: dict[str, Any], think_seconds: float = 0) -> None:
        if table["deal_id"] not in (None, self.deal_id):
            self.deal_id = table["deal_id"]
            self.deals_seen += 1
        state = table["state"]
        seated = {seat["player"] for seat in state["seats"]}
        for bot in self.bots:
            if state["phase"] == "waiting" and table["status"] == "open" and bot.id not in seated:
                self._move(bot, "join", think_seconds, client_seed=secrets.token_hex(8))
            elif state["turn"] == bot.id and table["deadline"] and not self._is_away(bot, state):
                time.sleep(think_seconds)
                # The table that they watch shows only the first one's hand.
                own = table if bot is self.bots[0] else bot.get(f"tables/{self.table_id}")
                self._play_turn(bot, own["state"])

    def _is_away(self, bot: Bot, state: dict[str, Any]) -> bool:
        wandering = self.deals_seen % WANDERS_EVERY_DEALS == 1 and state["turn_number"] > 4
        return bot.name == WANDERER and wandering

    def _play_turn(self, bot: Bot, state: dict[str, Any]) -> None:
        if state["turn"] != bot.id:
            return
        hand, wild_rank = state["hand"], state["wild_rank"]
        if not state["has_drawn"]:
            if state["drop_points"] and random.random() < 0.02:
                self._move(bot, "drop")
                return
            wanted = state["can_draw_open"] and strategy.wants(hand, state["open_card"], wild_rank)
            drawn = self._move(bot, "draw", source="open" if wanted else "closed")["events"][0]
            hand = [*hand, drawn["data"]["card"]]
        card, can_declare = strategy.choose_discard(hand, wild_rank)
        self._move(bot, "declare" if can_declare else "discard", card=card)
