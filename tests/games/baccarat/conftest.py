import pytest

from tests.games.baccarat.baccarat_table import START, BaccaratTable


@pytest.fixture
def table():
    """A dealer's table, taking wagers."""
    table = BaccaratTable(dealing="dealer")
    table.open_betting()
    return table


@pytest.fixture
def asha(table):
    return table.player("asha", START)


@pytest.fixture
def ravi(table):
    return table.player("ravi", START)
