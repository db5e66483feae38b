"""Prepared statements on a psycopg connection, through its libpq wrapper.

psycopg's cursors can prepare too, but they forget every statement at each rollback, which each
refused command causes, and they cost more than one of these short statements does.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
        known = vars(session).setdefault("prepared_by_text", {})
        return known.get(text) or known.setdefault(text, Statement(session, text))

    def run(self, parameters: Sequence[Any]) -> Rows:
        return run_all(self._session, [(self, parameters)])[0]

    def _bound(self, parameters: Sequence[Any]) -> tuple[bytes, Any, Any]:
        converter = self._converter
        values = converter.dump_sequence(parameters, [PyFormat.AUTO] * len(parameters))
        if (name := self._names.get(converter.types)) is None:
            name = b"statement%d" % next(_serial)
            with _round_trip(self._session):
                self._session.pgconn.send_prepare(name, self._text, converter.types)
            self._names[converter.types] = name
        return name, values, converter.formats

    def _rows(self, result: PGresult) -> Rows:
        if not result.ntuples:
            return []
        self._converter.set_pgresult(result)
        return self._converter.load_rows(0, result.ntuples, tuple)


def run_all(
    session: psycopg.Connection, calls: Sequence[tuple[Statement, Sequence[Any]]]
) -> list[Rows]:
    """In one round trip. Each sees what those before it did, and none runs after one that fails."""
    wire = session.pgconn
    begins = not session.autocommit and wire.transaction_status == TransactionStatus.IDLE
    sent = [(Statement.of(session, "BEGIN"), ()), *calls] if begins else calls
    bound = [statement._bound(parameters) for statement, parameters in sent]
    with _round_trip(session) as results:
        for call in bound:
            wire.send_query_prepared(*call)
    answered = zip(calls, results[begins:], strict=True)
    return [statement._rows(result) for (statement, _), result in answered]


@contextmanager
def _round_trip(session: psycopg.Connection) -> Iterator[list[PGresult]]:
    """Yields a list that gets the results of whatever the block sends."""
    wire = session.pgconn
    results: list[PGresult] = []
    wire.enter_pipeline_mode()
    try:
        yield results
        wire.pipeline_sync()
        session.wait(_exchange(wire, results))
        wire.exit_pipeline_mode()
    except BaseException:
        wire.finish()  # nobody knows what is still to arrive on it
        raise
    for result in results:
        if result.status not in _SUCCESS:
            raise psycopg.errors.error_from_result(result)


def _exchange(wire: PGconn, results: list[PGresult]) -> PQGen[None]:
    while wire.flush():
        if (yield Wait.RW) & Ready.R:
            wire.consume_input()
    while True:
        while wire.is_busy():
            if (yield Wait.R):
                wire.consume_input()
        if (result := wire.get_result()) is None:  # between two statements
            if wire.status == ConnStatus.BAD:
                raise psycopg.OperationalError("The connection to the database was lost.")
        elif result.status == ExecStatus.PIPELINE_SYNC:
            return
        else:
            results.append(result)
