"""Ten thousand players at one automatic table, behaving as the reference client does."""

import asyncio
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from benchmarks import checkpoints, servers, wire, workers
from benchmarks.results import under, within
from benchmarks.stage import CURRENCY, Stage, tokens_of
from casino.players.models import LimitKind, LimitPeriod, Player
from casino.players.protection import limits
from casino.tables import execution
from games.core.actors import Actor
from games.core.commands import Pause, Resume
from games.rummy.commands import Join

PLAYERS = 10_000
WINDOWS = 3
CHIPS = 3
WINDOW_SECONDS = 15
SHARE_WITH_LIMITS = 0.2
NEW_DEAL = re.compile(rb'"table":\{[^{}]*?"deal_id":"([^"]+)"')
SETTLED_AT = re.compile(rb'"type":"deal_settled","at":"([^"]+)"')


@dataclass
class Timed:
    seconds: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)

    async def send(self, line: wire.Line, request: bytes) -> bytes:
        started = time.perf_counter()
        status, body = await line.send(request)
        self.seconds.append(time.perf_counter() - started)
        self.statuses[status] += 1
        return body

    @property
    def refused(self) -> int:
        return self.statuses.total() - self.statuses[200] - self.statuses[304]


def crowd(url: str) -> Iterator[str]:
    stage = Stage()
    players = stage.players(PLAYERS)
    for player in players[: int(PLAYERS * SHARE_WITH_LIMITS)]:
        _set_a_limit(player)
    table_id = stage.late_in_a_shoe(betting_seconds=WINDOW_SECONDS)
    execution.execute(table_id, Pause(), actor=stage.staff)
    rivals, wagers, moves = Rivals(stage), Timed(), Timed()
    route, behind, results = f"/api/v1/tables/{table_id}", list[float](), list[float]()

    async def play(group: workers.Clients, share: Sequence[str]) -> tuple[Timed, list[float]]:
        seated = [await sit_down(server.port, route, token) for token in share]
        betting = asyncio.gather(*(bet(seat, route, wagers, results) for seat in seated))
        await group.all_connected()
        await betting
        return wagers, results

    async def run(port: int, group: workers.Clients) -> None:
        await group.all_connected()
        await wire.once(port, wire.request("POST", f"{route}/{Resume.action}", staff, {}))
        playing = asyncio.create_task(rivals.play(port, moves))
        watching = asyncio.create_task(checkpoints.watch(port, staff, behind))
        for placed, seen in await asyncio.wait_for(group.results(), 60 * WINDOWS):
            wagers.seconds += placed.seconds
            wagers.statuses += placed.statuses
            results.extend(seen)
        playing.cancel()
        if not watching.cancel():
            watching.result()

    [staff], tokens = tokens_of([stage.staff]), tokens_of(players)
    with servers.ours(url) as server, workers.clients(play, tokens) as group:
        asyncio.run(run(server.port, group))
    work = f"Wagers of {PLAYERS:,} players at one table, {wagers.refused} refused"
    yield within(work, wagers.seconds, 1, sound=not wagers.refused)
    yield under(
        "From the cards until the last has seen the result and payout", max(results), 3, "s"
    )
    work = f"Rummy moves at another table meanwhile, {moves.refused} refused"
    yield within(work, moves.seconds, 0.25, per_cent=95, sound=not moves.refused)
    yield under("The public checkpoint meanwhile, at worst behind by", max(behind), 5, "s")


def _set_a_limit(player: Actor) -> None:
    who = Player.objects.get(pk=player.player)
    kind, period = LimitKind.LOSS, LimitPeriod.MONTH
    limits.set_limit(
        player=who, kind=kind, period=period, currency="INR", amount=10**8, by=who.user
    )


class Seat(NamedTuple):
    stream: wire.Line
    line: wire.Line
    token: str
    currency: str


async def sit_down(port: int, route: str, token: str, currency: str = CURRENCY) -> Seat:
    stream, wanted = await wire.Line.to(port), f"{route}/stream?view=live&currency={currency}"
    await stream.open_stream(wire.request("GET", wanted, token))
    return Seat(stream, await wire.Line.to(port), token, currency)


async def bet(seat: Seat, route: str, wagers: Timed, results: list[float]) -> None:
    """Hears of each deal from the stream, and places its chips a moment apart, at any time."""
    stream, line, token, currency = seat

    async def place_chips(deal_id: str) -> None:
        await asyncio.sleep(random.uniform(0, WINDOW_SECONDS - 4.5))
        for _ in range(CHIPS):
            chip = {"spot": "banker", "amount": 100}
            slip = {"deal_id": deal_id, "currency": currency, "wagers": [chip]}
            await wagers.send(line, wire.request("POST", f"{route}/wagers", token, slip))
            await asyncio.sleep(random.uniform(0.2, 1))

    deals, placing = set(), []
    while True:
        message = await stream.next_message()
        if deals and (settled := SETTLED_AT.search(message)):
            results.append(time.time() - datetime.fromisoformat(settled[1].decode()).timestamp())
        if b'"betting_opened"' in message and (deal := NEW_DEAL.search(message)):
            if len(deals) == WINDOWS:
                break
            deals.add(deal[1])
            placing.append(asyncio.create_task(place_chips(deal[1].decode())))
    await asyncio.gather(*placing)
    stream.close()
    line.close()


class Rivals:
    """Two Rummy players, who move five times a second."""

    def __init__(self, stage: Stage) -> None:
        players: Sequence[Actor] = stage.players(2)
        self.table_id = stage.table("rummy", turn_seconds=120, max_turns=1000)
        for player in players:
            table = execution.execute(self.table_id, Join(), actor=player)
        first = table.state.play.deal.turn
        self._tokens = tokens_of(sorted(players, key=lambda player: player.id != first))

    async def play(self, port: int, moves: Timed) -> None:
        line, route = await wire.Line.to(port), f"/api/v1/tables/{self.table_id}"
        while True:
            for token in self._tokens:
                draw = wire.request("POST", f"{route}/draw", token, {"source": "closed"})
                card = json.loads(await moves.send(line, draw))["events"][-1]["data"]["card"]
                await asyncio.sleep(0.2)
                await moves.send(
                    line, wire.request("POST", f"{route}/discard", token, {"card": card})
                )
                await asyncio.sleep(0.2)
