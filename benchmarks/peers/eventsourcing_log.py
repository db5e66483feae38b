"""The eventsourcing library on PostgreSQL, with its defaults and the barest of aggregates."""

import os
import sys
from collections.abc import Callable
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import conninfo_to_dict

from benchmarks.client_loop import Workload, serve_rounds

EVENTS_LOADED = 10


class Table(Aggregate):
    def __init__(self) -> None:
        self.staked = 0

    @event("Wagered")
    def wager(self, player: str, spot: str, amount: int) -> None:
        self.staked += amount


def table_with(application: Application, events: int) -> UUID:
    table = Table()
    for _ in range(events - 1):
        table.wager("asha", "banker", 100)
    application.save(table)
    return table.id


def load_and_append(application: Application) -> Workload:
    def wager(table_id: UUID) -> None:
        table = application.repository.get(table_id)
        table.wager("asha", "banker", 100)
        application.save(table)

    def prepare(count: int) -> Callable[[], object]:
        tables = [table_with(application, EVENTS_LOADED) for _ in range(count)]
        return lambda: [wager(table_id) for table_id in tables]

    return prepare


def replay(application: Application) -> Workload:
    def prepare(count: int) -> Callable[[], object]:
        table_id = table_with(application, count)
        return lambda: application.repository.get(table_id)

    return prepare


address = conninfo_to_dict(os.environ["DATABASE_URL"])
environment = {
    "PERSISTENCE_MODULE": "eventsourcing.postgres",
    "POSTGRES_DBNAME": address["dbname"],
    "POSTGRES_HOST": address["host"],
    "POSTGRES_PORT": "5432",
    "POSTGRES_USER": address["user"],
    "POSTGRES_PASSWORD": "unused",
}
workload = {"load_and_append": load_and_append, "replay": replay}[sys.argv[1]]
serve_rounds(workload(Application(env=environment)))
