"""Replaces the product's time and chance with seeded ones, and makes its database fail."""

from contextlib import contextmanager
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connections

from casino.tables import log, vault
from ledger import clock, identifiers, sql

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

    def guarding(self, operation, *, burns):
        def guarded(*arguments):
            if self.statements_left is not None:
                self.statements_left -= burns
                if self.statements_left <= 0:
                    self.statements_left = None
                    raise Crash
            return operation(*arguments)

        return guarded


@contextmanager
def seeded_world(seed, house, fuse):
    chance = Random(f"product {seed}")
    nanoseconds = count(FIRST_ID_NANOSECONDS, 1000)
    secrets = SimpleNamespace(
        randbits=chance.getrandbits, token_hex=lambda size: chance.randbytes(size).hex()
    )
    connection = connections["default"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "now", lambda: house.now)
        patch.setattr(vault, "new_secret", lambda: chance.randbytes(32))
        patch.setattr(identifiers, "time", SimpleNamespace(time_ns=nanoseconds.__next__))
        patch.setattr(identifiers, "secrets", secrets)
        patch.setattr(log, "secrets", secrets)
        patch.setattr(sql, "run", fuse.guarding(sql.run, burns=1))
        patch.setattr(connection, "commit", fuse.guarding(connection.commit, burns=float("inf")))
        yield
