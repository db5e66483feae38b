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
from casino.demo.bots.lobby import LobbyBots
from casino.demo.bots.rummy import RummyBots
from casino.demo.bots.seated import SeatedBots
from casino.demo.floor import IN_THE_LOBBY, TABLES, TIERS


def play_for_ever(players: SeatedBots | LobbyBots) -> None:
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
    seats = {demo["tiers"][name]: rules["seats"] for name, rules in TIERS.items()}
    everyone: list[SeatedBots | LobbyBots] = [LobbyBots(seats, [bots[n] for n in IN_THE_LOBBY])]
    for table in TABLES:
        if table.bots and table.name in demo["tables"]:
            kind = BaccaratBots if table.game == "baccarat" else RummyBots
            everyone.append(kind(demo["tables"][table.name], [bots[name] for name in table.bots]))
    for players in everyone:
        threading.Thread(target=play_for_ever, args=(players,)).start()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
