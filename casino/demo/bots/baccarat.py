import random
from collections.abc import Sequence
from typing import Any

from casino.demo.bots.client import Bot
from casino.demo.bots.seated import SeatedBots

SIDE_SPOTS = ("tie", "player_pair", "banker_pair")


class BaccaratBots(SeatedBots):
    """Each bot wagers once a deal, at a moment of its own."""

    pause_seconds = 1.0

    def __init__(self, table_id: str, bots: Sequence[Bot]) -> None:
        super().__init__(table_id, bots)
        self.last_deal: dict[str, str] = {}

    def react(self, table: dict[str, Any], think_seconds: float = 0) -> None:
        deal_id = table["deal_id"]
        for bot in random.sample(self.bots, len(self.bots)):
            if "wagers" in table["legal_actions"] and self.last_deal.get(bot.name) != deal_id:
                self.last_deal[bot.name] = deal_id
                seconds = think_seconds * random.uniform(0.5, 2)
                self._move(bot, "wagers", seconds, deal_id=deal_id, wagers=_slip(table))


def _slip(table: dict[str, Any]) -> list[dict[str, Any]]:
    rules, unit = table["state"]["rules"], table["stake"]
    main = min(unit * random.choice((10, 20, 50, 100, 250)), rules["max_stake"])
    wagers = [{"spot": random.choice(("player", "banker")), "amount": main}]
    if random.random() < 0.3:
        side = min(unit * random.choice((5, 10, 25)), rules["max_side_stake"])
        wagers.append({"spot": random.choice(SIDE_SPOTS), "amount": side})
    return wagers
