"""Against a real `casino serve`, on loopback."""

import asyncio
import resource
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice, pairwise

from django.conf import settings
from django.db import connection

from benchmarks import wire
from benchmarks.results import at_least, medians, within
from benchmarks.site.urls import Note
from benchmarks.stage import Deal, Stage
from casino.tables import execution
from casino.tables.models import Event, Table
from casino.users.models import User
from casino.users.tokens import issue_token
from games.core.actors import Actor
from games.rummy.commands import Join
from tests.support.servers import Server

CLIENTS = 8
REQUESTS_EACH = 100
TABLES = STREAMS = 1000
TURN_SECONDS = 30
STREAMED_EVENTS = 50


def http(url: str) -> Iterator[str]:
    with connection.schema_editor() as schema:
        schema.create_model(Note)
    stage = Stage()
    tokens = [_tokens(stage.players(25)) for _ in range(CLIENTS)]

    def rate(route: str | None) -> float:
        scripts = [_wagers(stage.betting_deal(), own, REQUESTS_EACH, route) for own in tokens]

        async def run() -> None:
            await asyncio.gather(*(wire.send_in_turn(server.port, one) for one in scripts))

        started = time.perf_counter()
        asyncio.run(run())
        return CLIENTS * REQUESTS_EACH / (time.perf_counter() - started)

    with _server(url) as server:
        rates = medians(partial(rate, None), partial(rate, "/one-insert"))
    yield at_least("Wager over HTTP, 8 clients, against a one-insert view", *rates, 0.4)


def timeouts(url: str) -> Iterator[str]:
    """The matches start as fast as one client can fill their last seats."""
    stage = Stage()
    first, second = stage.players(2)
    tables = [stage.table("rummy", turn_seconds=TURN_SECONDS) for _ in range(TABLES)]
    for table_id in tables:
        execution.execute(table_id, Join(), actor=first)
    with _server(url):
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
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * STREAMS, most_files), most_files))
    stage = Stage()
    tokens, deal = _tokens(stage.players(STREAMS)), stage.betting_deal()
    route = f"/api/v1/tables/{deal.table_id}/stream?after={Table.objects.get().version}"

    async def run() -> list[float]:
        opened = [
            await wire.open_stream(server.port, wire.request("GET", route, t)) for t in tokens
        ]
        wagering = wire.send_in_turn(server.port, _wagers(deal, tokens, STREAMED_EVENTS), 0.2)
        hearing = (wire.delays(reader, STREAMED_EVENTS) for reader, _ in opened)
        _, *heard = await asyncio.wait_for(asyncio.gather(wagering, *hearing), 120)
        for _, writer in opened:
            writer.close()
        return [delay for one in heard for delay in one]

    with _server(url) as server:
        yield within("Events on 1,000 open streams of one table", asyncio.run(run()), 0.5)


def _server(url: str) -> Server:
    environment = {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "benchmarks.site.settings"}
    return Server("serve", environment=environment, data_dir=settings.CASINO_DATA_DIR)


def _tokens(players: Sequence[Actor]) -> list[str]:
    return [issue_token(User.objects.get(id=player.player)) for player in players]


def _wagers(deal: Deal, tokens: Sequence[str], count: int, route: str | None = None) -> list[bytes]:
    slip = {"deal_id": deal.id, "wagers": [{"spot": "banker", "amount": 100}]}
    route = route or f"/api/v1/tables/{deal.table_id}/wagers"
    return [wire.request("POST", route, token, slip) for token in islice(cycle(tokens), count)]
