import random
from collections.abc import Sequence
from typing import Any

from casino.demo.bots.client import Bot
from casino.demo.bots.seated import SeatedBots

SIDE_SPOTS = ("tie", "player_pair", "banker_pair")


class BaccaratBots(SeatedBots):
    """Each bot wagers once a deal, at a moment of its own. They share out the currencies."""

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
                slip = _slip(table, self.bots.index(bot))
                self._move(bot, "wagers", seconds, deal_id=deal_id, **slip)


def _slip(table: dict[str, Any], place: int) -> dict[str, Any]:
    rules = table["state"]["rules"]
    offered = [(table["currency"], rules), *table["state"]["currencies"].items()]
    currency, limits = offered[place % len(offered)]
    unit = max(limits["min_stake"], limits["stake_step"])
    main = min(unit * random.choice((10, 20, 50, 100, 250)), limits["max_stake"])
    wagers = [{"spot": random.choice(("player", "banker")), "amount": main}]
    if rules["side_bets"] or random.random() < 0.3:
        side = min(unit * random.choice((5, 10, 25)), limits["max_side_stake"])
        wagers.append({"spot": random.choice(rules["side_bets"] or SIDE_SPOTS), "amount": side})
    return {"currency": currency, "wagers": wagers}
