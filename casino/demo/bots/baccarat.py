import random
from collections.abc import Sequence

from casino.demo.bots.client import Bot

SIDE_SPOTS = ("tie", "player_pair", "banker_pair")


class BaccaratBots:
    """Each bot wagers once a deal, at a moment of its own."""

    pause_seconds = 1.0

    def __init__(self, table_id: str, bots: Sequence[Bot]) -> None:
        self.table_id = table_id
        self.bots = bots
        self.last_deal: dict[str, str] = {}

    def step(self) -> None:
        bot = random.choice(self.bots)
        table = bot.get(f"tables/{self.table_id}")
        if (
            "wagers" not in table["legal_actions"]
            or self.last_deal.get(bot.name) == table["deal_id"]
        ):
            return
        self.last_deal[bot.name] = table["deal_id"]
        rules, unit = table["state"]["rules"], table["stake"]
        main = min(unit * random.choice((10, 20, 50, 100, 250)), rules["max_stake"])
        wagers = [{"spot": random.choice(("player", "banker")), "amount": main}]
        if random.random() < 0.3:
            side = min(unit * random.choice((5, 10, 25)), rules["max_side_stake"])
            wagers.append({"spot": random.choice(SIDE_SPOTS), "amount": side})
        bot.act(self.table_id, "wagers", deal_id=table["deal_id"], wagers=wagers)
