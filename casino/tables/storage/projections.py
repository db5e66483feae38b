"""The rows that follow from events. `changes` says what they are; `writes` stores them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import Model
from msgspec import Struct

from casino.tables.models import Deal, Match, Shuffle, Table, Wager
from casino.tables.storage import snapshots
from casino.tables.storage.event_store import Head
from games.core import events, records
from games.core.game import Game
from games.core.lifecycle import Transition, other_currencies
from games.core.table import TableState
from ledger import sql

ENDED = (records.MatchStatus.FINISHED, records.MatchStatus.VOID)
_ENDS = ("ended_at", "closed_at")


class Change(Struct):
    """Sets columns of one row. With `initial`, also makes the row if it is new."""

    model: type[Model]
    id: str
    values: dict[str, Any]
    initial: dict[str, Any] | None = None


def changes(game: Game, step: Transition, at: datetime) -> Iterator[Change]:
    event, table = step
    match event:
        case events.TableCreated():
            identity = {"game": event.game, "currency": event.currency, "created_at": at}
            values = {
                "name": event.name,
                "operators": [],
                "currencies": other_currencies(table.rules),
            }
            yield Change(Table, table.id, values, identity | {"tier_id": event.tier})
        case events.TableRenamed():
            yield Change(Table, table.id, {"name": event.name})
        case events.RulesChanged():
            yield Change(Table, table.id, {"currencies": other_currencies(table.rules)})
        case events.TableReserved():
            yield Change(Table, table.id, {"operators": list(event.operators)})
        case events.ShufflesTaken():
            for commitment in event.commitments:
                initial = {"table_id": table.id, "seeds": event.seeds}
                yield Change(Shuffle, commitment, {"secret": ""}, initial)
        case events.ShuffleRetired():
            yield Change(Shuffle, event.commitment, {"secret": event.secret or ""})
    for record in game.records(event, table):
        change = _change(record, table, at)
        if event.amends:
            change.values = {name: one for name, one in change.values.items() if name not in _ENDS}
        yield change


def snapshot(game: Game, table: TableState, head: Head) -> Change:
    """The table's own row, as of the end of its log."""
    summary = game.summary(table)
    values = {
        "status": table.status,
        "version": head.version,
        "head": head.hash,
        "snapshot": snapshots.encode(game, table),
        "deadline": table.deadline,
        "stake": summary.stake,
        "free_seats": summary.free_seats,
    }
    return Change(Table, table.id, values)


def merged(changed: Iterable[Change]) -> list[Change]:
    """One change per row, with the effect of them all."""
    rows: dict[tuple[type[Model], str], Change] = {}
    for change in changed:
        if earlier := rows.get((change.model, change.id)):
            earlier.values = earlier.values | change.values
        else:
            rows[change.model, change.id] = change
    return list(rows.values())


def writes(changed: Iterable[Change], *, first_time: bool = False) -> list[sql.Write]:
    """One statement per shape of change, however many rows have it.

    The `first_time` that events are projected, a wager that they open is not there yet.
    """
    batches = defaultdict(list)
    for change in merged(changed):
        initial = change.initial or {}
        is_new = first_time and change.model is Wager
        statement = _statement(change.model, tuple(change.values), tuple(initial), is_new)
        batches[statement].append({"id": change.id, **initial, **change.values})
    return [sql.Write(statement, rows) for statement, rows in batches.items()]


def _change(record: records.Record, table: TableState, at: datetime) -> Change:
    values: dict[str, Any]
    initial: dict[str, Any]
    match record:
        case records.WagerClosed():  # first, since these come by the thousand
            values = {
                "status": record.status,
                "payout": record.payout,
                "commission": record.commission,
                "closed_at": at,
            }
            return Change(Wager, record.id, values)
        case records.DealBegan():
            values = {
                "status": records.DealStatus.RUNNING,
                "result": None,
                "cards": None,
                "ended_at": None,
            }
            initial = {
                "table_id": table.id,
                "match_id": record.match_id,
                "shuffle_id": record.commitment,
                "number": record.number,
                "rules": record.rules,
                "players": record.players,
                "started_at": at,
            }
            return Change(Deal, record.id, values, initial)
        case records.DealEnded():
            values = {"status": record.status, "result": record.result, "cards": record.cards}
            return Change(Deal, record.id, values | {"ended_at": at})
        case records.MatchChanged():
            values = {"status": record.status, "summary": record.summary}
            values["ended_at"] = at if record.status in ENDED else None
            initial = {"table_id": table.id, "rules": record.rules, "started_at": at}
            return Change(Match, record.id, values, initial)
        case records.WagerOpened():
            values = {
                "status": records.WagerStatus.OPEN,
                "payout": None,
                "commission": None,
                "closed_at": None,
            }
            initial = {
                "table_id": table.id,
                "player_id": record.player,
                "deal_id": record.deal_id,
                "match_id": record.match_id,
                "spot": record.spot,
                "amount": record.amount,
                "currency": record.currency or table.currency,
                "placed_at": at,
            }
            return Change(Wager, record.id, values, initial)


@cache
def _statement(
    model: type[Model], values: tuple[str, ...], initial: tuple[str, ...], is_new: bool
) -> str:
    table = model._meta.db_table
    rows = f"json_populate_recordset(NULL::{table}, %s)"
    assignments = ", ".join(f"{column} = excluded.{column}" for column in values)
    if not initial:
        return f"UPDATE {table} t SET {assignments} FROM {rows} excluded WHERE t.id = excluded.id"
    columns = ", ".join(("id", *initial, *values))
    insert = f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {rows}"
    return insert if is_new else f"{insert} ON CONFLICT (id) DO UPDATE SET {assignments}"
