import pytest

from casino.payments import amendments, chargebacks, second_person, withdrawals
from tests.simulator.books import BooksSimulation
from tests.simulator.model import Divergence
from tests.simulator.model.books import ACTIONS
from tests.simulator.payments import PaymentsSimulation

pytestmark = pytest.mark.django_db(transaction=True)

SEED = 1
COMMANDS = 3000  # at most
SHARE = 0.75


@pytest.mark.slow
def test_payments_do_what_the_model_predicts_and_pass_the_audit():
    endings = ("seconded", "paid", "rejected", "cancelled", "failed", "returned", "stopped")
    wanted = {
        *(f"withdrawal {ending}" for ending in endings),
        *(
            "withdrawal recalled",
            "debt collected",
            "chargeback debt",
            "chargeback reversed",
            "more_than_deposited",
        ),
        *("reference repeated", "provider_reference_used", "debt_outstanding"),
    }
    simulation = PaymentsSimulation(SEED, SHARE)
    simulation.run(COMMANDS, until=wanted)
    assert simulation.met() >= wanted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name", "fault", "complaint"),
    [
        (withdrawals, "stoppable", lambda player: [], "charge-back.*The balance of"),
        (second_person, "needs_two", lambda request: False, "A legal move was refused|illegal"),
        (chargebacks, "left_of", lambda deposit: deposit.amount, "An illegal move was accepted"),
    ],
)
def test_it_catches_a_planted_fault(monkeypatch, module, name, fault, complaint):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(Divergence, match=complaint):
        PaymentsSimulation(SEED, SHARE).run(COMMANDS)


@pytest.mark.slow
def test_settlements_bookings_and_write_offs_do_what_the_model_predicts():
    wanted = {*ACTIONS, "nothing_to_book", "more_than_paid", "own_request"}
    simulation = BooksSimulation(SEED, SHARE)
    simulation.run(COMMANDS, until=wanted)
    assert simulation.met() >= wanted


@pytest.mark.slow
def test_it_catches_an_amendment_that_posts_its_fee_twice(monkeypatch):
    fee_legs = amendments.fee_legs
    monkeypatch.setattr(amendments, "fee_legs", lambda *arguments: fee_legs(*arguments) * 2)
    with pytest.raises(Divergence, match="amend"):
        BooksSimulation(SEED, SHARE).run(COMMANDS)
