"""Prepared statements on a psycopg connection, through its libpq wrapper.

psycopg's cursors can prepare too, but they forget every statement at each rollback, which each
refused command causes, and they cost more than one of these short statements does.
"""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

import psycopg
from psycopg import pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult

_serial = count()


class Statement:
    def __init__(self, session: psycopg.Connection, text: str) -> None:
        places = count(1)
        self._session = session
        self._text = re.sub("%s", lambda _: f"${next(places)}", text).encode()
        self._converter = Transformer(session)
        self._names: dict[Any, bytes] = {}  # by the parameters' types

    @staticmethod
    def of(session: psycopg.Connection, text: str) -> "Statement":
        """Kept on the connection, because they last exactly as long as it does."""
        known = vars(session).setdefault("prepared_by_text", {})
        return known.get(text) or known.setdefault(text, Statement(session, text))

    def run(self, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
        wire, converter = self._session.pgconn, self._converter
        if not self._session.autocommit and wire.transaction_status == pq.TransactionStatus.IDLE:
            self._checked(wire.exec_(b"BEGIN"))
        values: Any = converter.dump_sequence(parameters, [PyFormat.AUTO] * len(parameters))
        if (name := self._names.get(converter.types)) is None:
            name = b"statement%d" % next(_serial)
            self._checked(wire.prepare(name, self._text, converter.types))
            self._names[converter.types] = name
        result = self._checked(wire.exec_prepared(name, values, converter.formats))
        converter.set_pgresult(result)
        return converter.load_rows(0, result.ntuples, tuple)

    def _checked(self, result: PGresult) -> PGresult:
        if result.status in (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK):
            return result
        if self._session.closed:
            raise psycopg.OperationalError(result.get_error_message())
        raise psycopg.errors.error_from_result(result)
