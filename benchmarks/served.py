"""Against a real `casino serve`, on loopback."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice, pairwise

from benchmarks import servers, wire
from benchmarks.results import at_least, medians, within
from benchmarks.stage import DEALS_INTO_THE_SHOE, Deal, Stage, tokens_of
from casino.tables import execution
from casino.tables.models import Event, Table
from games.rummy.commands import Join

CLIENTS = 64
REQUESTS_EACH = 40
TABLES = STREAMS = 1000
TURN_SECONDS = 30
STREAMED_EVENTS = 50


def http(url: str) -> Iterator[str]:
    stage = Stage()
    tokens = tokens_of(stage.players(2 * CLIENTS))
    for _ in range(DEALS_INTO_THE_SHOE):
        stage.next_deal().finish()

    def ours(port: int) -> float:
        deal = stage.next_deal()
        rate = closed_loop_rate(port, deal, tokens)
        deal.finish()
        return rate

    def race(work: str, address: str, target: float) -> str:
        with servers.ours(address) as server, servers.one_insert(address) as port:
            theirs = partial(closed_loop_rate, port, stage.betting_deal(), tokens, "/one-insert")
            return at_least(work, *medians(partial(ours, server.port), theirs), target)

    yield race(f"Wagers of {CLIENTS} clients at one table, against a one-insert view", url, 1.5)
    with servers.one_millisecond_away(url) as relayed:
        yield race("The same with 1 ms added to each database message", relayed, 0.5)


def closed_loop_rate(port: int, deal: Deal, tokens: Sequence[str], route: str = "") -> float:
    """Each client sends its next request as soon as it has an answer."""
    scripts = [wagers_from(deal, tokens[n::CLIENTS], REQUESTS_EACH, route) for n in range(CLIENTS)]

    async def run() -> None:
        await asyncio.gather(*(wire.send_in_turn(port, one) for one in scripts))

    started = time.perf_counter()
    asyncio.run(run())
    return CLIENTS * REQUESTS_EACH / (time.perf_counter() - started)


def timeouts(url: str) -> Iterator[str]:
    """The matches start as fast as one client can fill their last seats."""
    stage = Stage()
    first, second = stage.players(2)
    tables = [stage.table("rummy", turn_seconds=TURN_SECONDS) for _ in range(TABLES)]
    for table_id in tables:
        execution.execute(table_id, Join(), actor=first)
    with servers.ours(url):
        for table_id in tables:
            execution.execute(table_id, Join(), actor=second)
        time.sleep(3 * TURN_SECONDS + 5)
    turns = Event.objects.filter(type__in=["hands_dealt", "turn_missed"]).order_by(
        "table", "version"
    )
    lags = [
        (later.at - earlier.at).total_seconds() - TURN_SECONDS
        for earlier, later in pairwise(turns.only("table", "at"))
        if earlier.table_id == later.table_id
    ]
    if len(lags) < 3 * TABLES:
        raise SystemExit(f"Only {len(lags)} of {3 * TABLES} time-outs were applied.")
    yield within("Time-outs at 1,000 Rummy tables of absent players", lags, 1)


def streams(url: str) -> Iterator[str]:
    stage = Stage()
    tokens, deal = tokens_of(stage.players(STREAMS)), stage.betting_deal()
    route = f"/api/v1/tables/{deal.table_id}/stream?after={Table.objects.get().version}"

    async def run() -> list[float]:
        opened = [await wire.Line.to(server.port) for _ in tokens]
        for stream, token in zip(opened, tokens, strict=True):
            await stream.open_stream(wire.request("GET", route, token))
        wagering = wire.send_in_turn(server.port, wagers_from(deal, tokens, STREAMED_EVENTS), 0.2)
        hearing = (wire.delays(stream, STREAMED_EVENTS) for stream in opened)
        _, *heard = await asyncio.wait_for(asyncio.gather(wagering, *hearing), 120)
        for stream in opened:
            stream.close()
        return [delay for one in heard for delay in one]

    with servers.ours(url) as server:
        yield within("Events on 1,000 open streams of one table", asyncio.run(run()), 0.5)


def wagers_from(deal: Deal, tokens: Sequence[str], count: int, route: str = "") -> list[bytes]:
    slip = {"deal_id": deal.id, "wagers": [{"spot": "banker", "amount": 100}]}
    route = route or f"/api/v1/tables/{deal.table_id}/wagers"
    return [wire.request("POST", route, token, slip) for token in islice(cycle(tokens), count)]
