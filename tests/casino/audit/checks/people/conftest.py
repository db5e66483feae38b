from contextlib import contextmanager

import pytest


@pytest.fixture
def meanwhile(as_owner):
    """The database's owner edits some rows of a table, and afterwards puts all of it back."""

    @contextmanager
    def edited(table, statement, *parameters):
        as_owner(f"CREATE TEMP TABLE saved AS TABLE {table}")
        as_owner(statement, *parameters)
        yield
        as_owner(
            f"SELECT 1; DELETE FROM {table}; INSERT INTO {table} TABLE saved; DROP TABLE saved"
        )

    return edited
