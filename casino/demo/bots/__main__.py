"""python -m casino.demo.bots DEMO_JSON"""

import json
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx

from casino.demo.bots.baccarat import BaccaratBots
from casino.demo.bots.client import Bot
from casino.demo.bots.rummy import RummyBots
from casino.demo.floor import TABLES


def play_for_ever(players: BaccaratBots | RummyBots) -> None:
    while True:
        # A paused table, a late move or a restarting server: the next look sorts it out.
        with suppress(httpx.HTTPError):
            players.step()
        time.sleep(players.pause_seconds)


def main(demo_file: Path) -> None:
    demo = json.loads(demo_file.read_text())
    http = httpx.Client(base_url=f"{demo['url']}/api/v1/", trust_env=False)
    cashier_token = demo["staff"]["cashier"]["token"]
    for table in TABLES:
        if bots := [
            Bot(http, name, demo["bot_tokens"][name], cashier_token) for name in table.bots
        ]:
            kind = BaccaratBots if table.game == "baccarat" else RummyBots
            players = kind(demo["tables"][table.name], bots)
            threading.Thread(target=play_for_ever, args=(players,)).start()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
