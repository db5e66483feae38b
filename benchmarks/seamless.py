"""A thousand players at one table, whose money three operators keep in three currencies."""

import asyncio
import csv
import gc
import multiprocessing
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from datetime import datetime
from itertools import cycle

import httpx
from django.conf import settings

from benchmarks import crowd, servers, wire, workers
from benchmarks.results import under, within
from benchmarks.stage import CURRENCY, OPENING_BALANCE, Stage
from casino.operators import records
from casino.operators.hub88 import launches
from casino.players.seamless.models import Movement, MovementKind, MovementState
from casino.tables import execution
from casino.users.tokens import issue_token
from examples.wallet.server import Server
from examples.wallet.wallet import Wallet
from games.core.commands import Pause, Resume
from tests.support.servers import wait_until

PLAYERS = 1000
CURRENCIES = {"north": CURRENCY, "east": "EUR", "west": "USD"}
ANSWER_SECONDS = 0.1


def seamless(url: str) -> Iterator[str]:
    stage, settings.CASINO_WEBHOOK_PRIVATE_HOSTS = Stage(), ["127.0.0.1"]
    others = {one: {"min_stake": 100, "max_stake": 10_000} for one in CURRENCIES.values()}
    del others[CURRENCY]
    table_id = stage.late_in_a_shoe(betting_seconds=crowd.WINDOW_SECONDS, currencies=others)
    execution.execute(table_id, Pause(), actor=stage.staff)
    wallets = {code: Server(Wallet(delay_seconds=ANSWER_SECONDS)) for code in CURRENCIES}
    players = _launched(stage, table_id, wallets)
    route, staff, wagers = f"/api/v1/tables/{table_id}", issue_token(stage.user), crowd.Timed()

    async def play(group: workers.Clients, share: Sequence[tuple[str, str]]) -> crowd.Timed:
        seats = [await crowd.sit_down(server.port, route, *player) for player in share]
        betting = asyncio.gather(*(crowd.bet(seat, route, wagers, []) for seat in seats))
        await group.all_connected()
        await betting
        return wagers

    async def run(group: workers.Clients) -> None:
        await group.all_connected()
        await wire.once(server.port, wire.request("POST", f"{route}/{Resume.action}", staff, {}))
        for placed in await asyncio.wait_for(group.results(), 60 * crowd.WINDOWS):
            wagers.seconds += placed.seconds
            wagers.statuses += placed.statuses

    with ExitStack() as stack:
        for wallet in wallets.values():
            process = multiprocessing.get_context("fork").Process(target=_serve, args=[wallet])
            process.start()
            stack.callback(process.kill)
        server = stack.enter_context(servers.ours(url, CASINO_WEBHOOK_PRIVATE_HOSTS="127.0.0.1"))
        with workers.clients(play, players) as group:
            asyncio.run(run(group))
        waiting = Movement.objects.filter(state=MovementState.WAITING)
        wait_until(lambda: not waiting.exists(), "an empty outbox", pause=1)
        received = {id: at for one in wallets.values() for id, at in _received(one)}
    work = f"Wagers of {PLAYERS:,} seamless players at one table, {wagers.refused} refused"
    yield within(work, wagers.seconds, 0.5, sound=not wagers.refused)
    wins = Movement.objects.filter(kind=MovementKind.WIN)
    delays = [(received[str(win.id)] - win.created_at).total_seconds() for win in wins]
    work = (
        f"From the result until the wallet has it, the slowest of {len(delays):,} wins and losses"
    )
    yield under(work, max(delays), 5, "s")


def _serve(wallet: Server) -> None:
    gc.freeze()  # or collecting all that it was forked with would stop it for a second
    wallet.serve_forever()


def _launched(stage: Stage, table_id: str, wallets: dict[str, Server]) -> list[tuple[str, str]]:
    """Each player's token and currency."""
    links, players = [], []
    for code, server in wallets.items():
        keys = {"wallet_url": server.url, "public_key": server.wallet.public_key}
        links.append(records.add(code=code, name=code, by=stage.user, **keys).wallet)
        server.wallet.trust(links[-1].our_public_key)
    for user, link in zip(map(str, range(PLAYERS)), cycle(links)):
        currency, wallet = CURRENCIES[link.operator_id], wallets[link.operator_id].wallet
        token = wallet.books.sign_in(user, currency, OPENING_BALANCE)
        player, _ = launches.launch(link, launches.GameUrlRequest(table_id, currency, user, token))
        players.append((issue_token(player.user), currency))
    return players


def _received(server: Server) -> Iterator[tuple[str, datetime]]:
    statement = httpx.get(f"{server.url}/statement.csv", trust_env=False).text
    for row in csv.DictReader(statement.splitlines()):
        yield row["transaction_uuid"], datetime.fromisoformat(row["created_at"])
