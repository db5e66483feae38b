"""python -m casino.demo.bots DEMO_JSON"""

import json
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx

from casino.demo.bots.baccarat import BaccaratBots
from casino.demo.bots.client import Bot, Caller
from casino.demo.bots.host import Host
from casino.demo.bots.rummy import RummyBots
from casino.demo.bots.seated import SeatedBots
from casino.demo.floor import HOST, TABLES


def play_for_ever(players: SeatedBots | Host) -> None:
    while True:
        # A paused table, a late move or a restarting server: the next look sorts it out.
        with suppress(httpx.HTTPError):
            players.play()
        time.sleep(players.pause_seconds)


def main(demo_file: Path) -> None:
    demo = json.loads(demo_file.read_text())
    http = httpx.Client(base_url=f"{demo['url']}/api/v1/", trust_env=False)
    cashier_token = demo["staff"]["cashier"]["token"]
    bots = {
        name: Bot(http, name, token, cashier_token) for name, token in demo["bot_tokens"].items()
    }
    everyone: list[SeatedBots | Host] = [
        Host(bots[HOST], Caller(http, demo["staff"]["manager"]["token"]))
    ]
    for table in TABLES:
        if table.bots and HOST not in table.bots:
            kind = BaccaratBots if table.game == "baccarat" else RummyBots
            everyone.append(kind(demo["tables"][table.name], [bots[name] for name in table.bots]))
    for players in everyone:
        threading.Thread(target=play_for_ever, args=(players,)).start()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
