import random
import secrets
from collections.abc import Sequence
from typing import Any

from casino.demo.bots import strategy
from casino.demo.bots.client import Bot
from casino.demo.floor import WANDERER

# The wanderer walks away from its first deal, and from every third one after it.
WANDERS_EVERY_DEALS = 3


class RummyBots:
    """Take free seats, and play whenever it is one of their turns."""

    pause_seconds = 0.5

    def __init__(self, table_id: str, bots: Sequence[Bot]) -> None:
        self.table_id = table_id
        self.bots = bots
        self.deals_seen = 0
        self.deal_id: str | None = None

    def step(self) -> None:
        table = self.bots[0].get(f"tables/{self.table_id}")
        if table["deal_id"] not in (None, self.deal_id):
            self.deal_id = table["deal_id"]
            self.deals_seen += 1
        state = table["state"]
        seated = {seat["player"] for seat in state["seats"]}
        for bot in self.bots:
            if state["phase"] == "waiting" and table["status"] == "open" and bot.id not in seated:
                bot.act(self.table_id, "join", client_seed=secrets.token_hex(8))
            elif state["turn"] == bot.id and not self._is_away(bot, state):
                self._play_turn(bot, bot.get(f"tables/{self.table_id}")["state"])

    def _is_away(self, bot: Bot, state: dict[str, Any]) -> bool:
        wandering = self.deals_seen % WANDERS_EVERY_DEALS == 1 and state["turn_number"] > 4
        return bot.name == WANDERER and wandering

    def _play_turn(self, bot: Bot, state: dict[str, Any]) -> None:
        if state["turn"] != bot.id:
            return
        wild_rank = state["wild_rank"]
        if not state["has_drawn"]:
            if state["drop_points"] and random.random() < 0.02:
                bot.act(self.table_id, "drop")
                return
            takes_open = state["can_draw_open"] and strategy.wants(
                state["hand"], state["open_card"], wild_rank
            )
            state = bot.act(self.table_id, "draw", source="open" if takes_open else "closed")[
                "state"
            ]
        card, can_declare = strategy.choose_discard(state["hand"], wild_rank)
        bot.act(self.table_id, "declare" if can_declare else "discard", card=card)
