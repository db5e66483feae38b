"""Against the libraries that this replaces, on the same PostgreSQL."""

import time
from collections import deque
from collections.abc import Iterator
from functools import partial

from benchmarks import crews, databases
from benchmarks.history import History
from benchmarks.results import at_least, medians
from casino.tables.models import Table
from casino.tables.registry import game_named
from casino.tables.storage import event_store

# A shared machine's slow spells last a second or more, so rounds are shorter, and many.
OPERATIONS, ROUNDS = 200, 61
WAGERS_SETTLED, TRANSFERS_BETWEEN, SETTLEMENTS = 10_000, 400, 15


def transfer(url: str) -> Iterator[str]:
    hordak = crews.peer("hordak_ledger", "transfers", databases.create("hordak", "template1"), 4)
    with crews.ours("transfers", url, 4) as ours, hordak as theirs:
        yield from _race("Ledger transfer, against django-hordak", ours, theirs, (2, 2.3))


def wager(url: str) -> Iterator[str]:
    library = crews.peer("eventsourcing_log", "load_and_append", url, 4)
    with crews.ours("wagers", url, 4) as ours, library as theirs:
        work = "Wager command, against eventsourcing's load and append"
        yield from _race(work, ours, theirs, (1.5, 1))


def settle(url: str) -> Iterator[str]:
    hordak = crews.peer("hordak_ledger", "transfers", databases.create("hordak2", "template1"))
    with crews.ours("settlement", url) as ours, hordak as theirs:
        rates = medians(
            partial(ours.rate, WAGERS_SETTLED),
            partial(theirs.rate, TRANSFERS_BETWEEN),
            rounds=SETTLEMENTS,
        )
    yield at_least("Settling 10,000 wagers, against hordak's transfers", *rates, 20)


def replay(url: str) -> Iterator[str]:
    History().grow_to(25_000)
    with crews.peer("eventsourcing_log", "replay", url) as theirs:
        for table in Table.objects.order_by("game"):
            rates = medians(partial(_replay_rate, table), partial(theirs.rate, table.version))
            yield at_least(f"Replaying {table.game} events, against eventsourcing", *rates, 1)


def _race(
    work: str, ours: crews.Crew, theirs: crews.Crew, targets: tuple[float, float]
) -> Iterator[str]:
    for clients, name, target in zip((1, 4), ("1 client", "4 clients"), targets, strict=True):
        turns = (partial(crew.rate, OPERATIONS, clients) for crew in (ours, theirs))
        rates = medians(*turns, rounds=ROUNDS)
        yield at_least(f"{work}, {name}", *rates, target)


def _replay_rate(table: Table) -> float:
    started = time.perf_counter()
    [(_, last)] = deque(event_store.replay(game_named(table.game), table.id), maxlen=1)
    seconds = time.perf_counter() - started
    if last.after != table.state:
        raise SystemExit("The replay did not end at the snapshot.")
    return table.version / seconds
