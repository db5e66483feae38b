import pytest

from tests.support.acme import Acme


@pytest.fixture
def acme(manager, cashier, asha, clock):
    manager.post("providers", code="acme", name="Acme")
    return Acme(cashier, asha, clock)
