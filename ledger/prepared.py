"""Prepared statements on a psycopg connection, through its libpq wrapper.

psycopg's cursors can prepare too, but they forget every statement at each rollback, which each
refused command causes, and they cost more than one of these short statements does.
"""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

import psycopg
from psycopg.abc import PQGen
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult
from psycopg.types.datetime import TimestamptzLoader
from psycopg.waiting import Ready, Wait

Rows = list[tuple[Any, ...]]

_serial = count()
_SUCCESS = (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK)


class Statement:
    def __init__(self, session: psycopg.Connection, text: str) -> None:
        places = count(1)
        self._session = session
        self._text = re.sub("%s", lambda _: f"${next(places)}", text).encode()
        context = psycopg.Cursor(session)
        # Django's own reads a time in Python, which costs more than the statement.
        context.adapters.register_loader("timestamptz", TimestamptzLoader)
        self._converter = Transformer(context)
        self._names: dict[Any, bytes] = {}  # by the parameters' types

    @staticmethod
    def of(session: psycopg.Connection, text: str) -> "Statement":
        """Kept on the connection, because they last exactly as long as it does."""
        try:
            return vars(session)["prepared_by_text"][text]
        except KeyError:
            known = vars(session).setdefault("prepared_by_text", {})
            return known.setdefault(text, Statement(session, text))

    def run(self, parameters: Sequence[Any]) -> Rows:
        return run_all(self._session, [(self, parameters)])[0]

    def _bound(self, parameters: Sequence[Any]) -> tuple[bytes, Any, Any]:
        if not parameters and (name := self._names.get(())):
            return name, None, None
        converter = self._converter
        values = converter.dump_sequence(parameters, [PyFormat.AUTO] * len(parameters))
        if (name := self._names.get(converter.types)) is None:
            name = b"statement%d" % next(_serial)
            with _Sending(self._session.pgconn) as wire:
                wire.send_prepare(name, self._text, converter.types)
            wait_for_all(self._session)
            self._names[converter.types] = name
        return name, values, converter.formats

    def _rows(self, result: PGresult) -> Rows:
        if not result.ntuples:
            return []
        self._converter.set_pgresult(result)
        return self._converter.load_rows(0, result.ntuples, tuple)


Calls = Sequence[tuple[Statement, Sequence[Any]]]


def run_all(session: psycopg.Connection, calls: Calls) -> list[Rows]:
    """In one round trip. Each sees what those before it did, and none runs after one that fails."""
    _queue(session, calls)
    answered = zip(calls, wait_for_all(session)[-len(calls) :], strict=True)
    return [statement._rows(result) for (statement, _), result in answered]


def start_all(session: psycopg.Connection, calls: Calls) -> None:
    """Does not wait. Until something here has, nothing else can use the connection."""
    _queue(session, calls)
    with _Sending(session.pgconn) as wire:
        if wire.flush():
            session.wait(_flush(wire))


def wait_for_all(session: psycopg.Connection) -> list[PGresult]:
    """The results of all that has been sent. Raises the first failure."""
    if session.closed or not session.pgconn.pipeline_status:
        return []
    with _Sending(session.pgconn) as wire:
        wire.pipeline_sync()
        results = session.wait(_exchange(wire))
        wire.exit_pipeline_mode()
    for result in results:
        if result.status not in _SUCCESS:
            raise psycopg.errors.error_from_result(result)
    return results


def _queue(session: psycopg.Connection, calls: Calls) -> None:
    if not session.autocommit and session.pgconn.transaction_status == TransactionStatus.IDLE:
        calls = [(Statement.of(session, "BEGIN"), ()), *calls]
    bound = [statement._bound(parameters) for statement, parameters in calls]
    with _Sending(session.pgconn) as wire:
        for call in bound:
            wire.send_query_prepared(*call)


class _Sending:
    """A class, since a generator would cost as much as what it guards."""

    def __init__(self, wire: PGconn) -> None:
        self._wire = wire

    def __enter__(self) -> PGconn:
        self._wire.enter_pipeline_mode()
        return self._wire

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            self._wire.finish()  # nobody knows what is still to arrive on it


def _flush(wire: PGconn) -> PQGen[None]:
    while wire.flush():
        if (yield Wait.RW) & Ready.R:
            wire.consume_input()


def _exchange(wire: PGconn) -> PQGen[list[PGresult]]:
    results: list[PGresult] = []
    yield from _flush(wire)
    while True:
        while wire.is_busy():
            if (yield Wait.R):
                wire.consume_input()
        if (result := wire.get_result()) is None:  # between two statements
            if wire.status == ConnStatus.BAD:
                raise psycopg.OperationalError("The connection to the database was lost.")
        elif result.status == ExecStatus.PIPELINE_SYNC:
            return results
        else:
            results.append(result)
