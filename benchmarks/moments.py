"""A table of a million events, as it stood at versions and times all through it."""

import random
import time
from collections.abc import Iterator
from urllib.parse import urlencode

import psycopg
from django.test import Client

from benchmarks import history
from benchmarks.results import under
from benchmarks.stage import tokens_of
from casino.tables.models import Event, Table
from casino.tables.storage import keyframes

EVENTS = 1_000_000
MOMENTS = 100
MOST_SECONDS = 0.3


def moments(url: str) -> Iterator[str]:
    play = history.History()
    while (lacking := EVENTS - Table.objects.get(id=play.rummy).version) > 0:
        play.grow_to(Event.objects.count() + lacking)
    while keyframes.catch_up():  # as the `jobs` worker does
        pass
    with psycopg.connect(url, autocommit=True) as session:
        session.execute("VACUUM ANALYZE")
    play.stage.user.is_superuser = True
    play.stage.user.save()
    [token] = tokens_of(play.players[:1])
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
    client.force_login(play.stage.user)
    for table in Table.objects.filter(id__in=[play.rummy, play.baccarat]):
        yield from timed(client, table)


def timed(client: Client, table: Table) -> Iterator[str]:
    """Each is asked for once. Those just short of a keyframe have the longest replay."""
    dice, step = random.Random(1), keyframes.EVERY_EVENTS
    furthest = dice.sample(range(step - 1, table.version, step), MOMENTS // 2)
    versions = [1, table.version, *furthest, *dice.sample(range(1, table.version), MOMENTS // 2)]
    times = list(table.events.filter(version__in=versions).values_list("at", flat=True))
    route, page = f"/api/v1/tables/{table.id}", f"/admin/tables/table/{table.id}/change/"
    for warming in (route, f"{page}?version=1"):
        client.get(warming)
    for what, addresses in {
        "`?version=`": [f"{route}?version={one}" for one in versions],
        "`?at=`": [f"{route}?{urlencode({'at': one.isoformat()})}" for one in times],
        "its page": [f"{page}?version={one}" for one in versions],
    }.items():
        work = f"{table.game.title()}, {table.version:,} events: the worst of {what}"
        yield under(work, max(_seconds(client, one) for one in addresses), MOST_SECONDS, "s")


def _seconds(client: Client, address: str) -> float:
    started, response = time.perf_counter(), client.get(address)
    if response.status_code != 200:
        raise SystemExit(f"{address} answered {response.status_code}.")
    return time.perf_counter() - started
