import pytest

from games.core.refusals import Rejection
from tests.games.rummy.rigged import RummyTable


@pytest.fixture
def new_table(monkeypatch):
    return lambda **rules: RummyTable(monkeypatch, **rules)


@pytest.fixture
def refusal():
    """The code with which a table turns a command down."""

    def code(table, name, command):
        with pytest.raises(Rejection) as caught:
            table.do(name, command)
        return caught.value.code

    return code
