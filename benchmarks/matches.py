"""Many two-player Rummy matches at once, played as the reference client plays them."""

import asyncio
import json
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from benchmarks import servers, wire
from benchmarks.crowd import Timed
from benchmarks.results import under, within
from benchmarks.stage import Stage, tokens_of
from casino.tables import execution
from casino.tables.models import Event
from games.rummy.commands import Join

MATCHES = 1500
TURN_EVERY_SECONDS = 5
TURNS = 12
STARTING_SECONDS = 15


@dataclass
class Room:
    """`delays` run from the sending of a move until both players' streams have shown it."""

    port: int
    moves: Timed = field(default_factory=Timed)
    delays: list[float] = field(default_factory=list)

    async def play(self, matches: Sequence[tuple[str, Sequence[str]]], turns: int) -> None:
        seated = [[await _Seat.at(self.port, id, one) for one in tokens] for id, tokens in matches]
        await asyncio.gather(*(self._match(*seats, turns) for seats in seated))

    async def _match(self, first: "_Seat", second: "_Seat", turns: int) -> None:
        await asyncio.sleep(random.uniform(0, STARTING_SECONDS))
        joined = await self._move(second, first, "join", {})
        mover, rival = (second, first) if "draw" in joined["legal_actions"] else (first, second)
        for turn in range(1, turns + 1):
            named = {"turn_number": turn}
            ends = time.monotonic() + TURN_EVERY_SECONDS
            await asyncio.sleep(random.uniform(0.2, 0.5) * TURN_EVERY_SECONDS)
            drawn = await self._move(mover, rival, "draw", {"source": "closed"} | named)
            await asyncio.sleep(ends - time.monotonic())
            card = drawn["events"][-1]["data"]["card"]
            await self._move(mover, rival, "discard", {"card": card} | named)
            mover, rival = rival, mover
        first.leave()
        second.leave()

    async def _move(self, mover: "_Seat", rival: "_Seat", action: str, body: dict) -> dict:
        started = time.monotonic()
        request = wire.request("POST", f"{mover.route}/{action}", mover.token, body)
        while "version" not in (answer := json.loads(await self.moves.send(mover.line, request))):
            if answer["type"] != "server_error":
                raise RuntimeError(answer)
            await asyncio.sleep(1)
        for seat in (mover, rival):
            await seat.shows(answer["version"])
        self.delays.append(time.monotonic() - started)
        return answer


@dataclass
class _Seat:
    route: str
    token: str
    stream: wire.Line
    line: wire.Line
    version: int = 0

    @classmethod
    async def at(cls, port: int, table_id: str, token: str) -> "_Seat":
        route, stream = f"/api/v1/tables/{table_id}", await wire.Line.to(port)
        await stream.open_stream(wire.request("GET", f"{route}/stream?view=live", token))
        return cls(route, token, stream, await wire.Line.to(port))

    async def shows(self, version: int) -> None:
        while self.version < version:
            self.version = wire.version_in(await self.stream.next_message()) or self.version

    def leave(self) -> None:
        self.stream.close()
        self.line.close()


def waiting_matches(stage: Stage, count: int) -> list[tuple[str, Sequence[str]]]:
    """Each table with its players' tokens. The second has yet to join."""
    found = []
    for _ in range(count):
        players, table_id = stage.players(2), stage.table("rummy", wait_seconds=3600)
        execution.execute(table_id, Join(), actor=players[0])
        found.append((table_id, tokens_of(players)))
    return found


def matches(url: str) -> Iterator[str]:
    tables = waiting_matches(Stage(), MATCHES)
    with servers.ours(url) as server:
        room = Room(server.port)
        asyncio.run(room.play(tables, TURNS))
    work = f"Moves of {MATCHES:,} matches on both streams, {room.moves.refused} refused"
    yield within(work, room.delays, 1, sound=not room.moves.refused)
    lost = Event.objects.filter(type="turn_missed", version__lt=2 * TURNS).count()
    yield under("Turns that those prompt players lost", lost, 0, "turns")
