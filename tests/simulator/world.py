"""Replaces the product's time and chance with seeded ones, and makes its database fail."""

from contextlib import contextmanager
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import OperationalError, connections

from casino.players.seamless import outbox
from casino.tables.path import vault
from casino.tables.storage import event_store
from ledger import clock, identifiers, sql
from tests.simulator.model.house import FULL_OF_FUN

FIRST_ID_NANOSECONDS = 1_735_689_600 * 10**9


class Crash(OperationalError):
    """Planned, unlike any other error."""


class Fuse:
    """Once lit, fails the nth statement of the command path, or the commit if that comes first."""

    def __init__(self):
        self.statements_left = None

    @contextmanager
    def lit(self, statements):
        """None lights nothing."""
        self.statements_left = statements
        try:
            yield
        finally:
            self.statements_left = None

    def guarding_statements(self, together):
        def guarded(queries, **options):
            if self.statements_left is not None:
                if self.statements_left <= len(queries) + options.get("commit", 0):
                    ran, self.statements_left = self.statements_left - 1, None
                    together(queries[:ran])
                    raise Crash
                self.statements_left -= len(queries)
            return together(queries, **options)

        return guarded

    def guarding_commit(self, connection):
        commit = connection.commit

        def guarded():
            # It may have gone with the last statements.
            if self.statements_left is not None and connection.connection.info.transaction_status:
                self.statements_left = None
                raise Crash
            commit()

        return guarded


@contextmanager
def seeded_world(seed, house, fuse):
    chance = Random(f"product {seed}")
    nanoseconds = count(FIRST_ID_NANOSECONDS, 1000)
    connection = connections["default"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "now", lambda: house.now)
        patch.setattr(settings, "CASINO_LAUNDERING_RULES", False)  # the model has no cases
        patch.setattr(settings, "CASINO_PLAY_MONEY", FULL_OF_FUN)
        patch.setattr(settings, "CASINO_WEBHOOK_PRIVATE_HOSTS", ["127.0.0.1"])
        patch.setattr(outbox, "random", chance)
        patch.setattr(vault, "new_secret", lambda: chance.randbytes(32))
        patch.setattr(identifiers, "time", SimpleNamespace(time_ns=nanoseconds.__next__))
        patch.setattr(identifiers, "random_bytes", chance.randbytes)
        patch.setattr(event_store, "random_bytes", chance.randbytes)
        patch.setattr(sql, "together", fuse.guarding_statements(sql.together))
        patch.setattr(connection, "commit", fuse.guarding_commit(connection))
        yield
