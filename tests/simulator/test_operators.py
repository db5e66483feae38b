import pytest

from casino.players.seamless import debits, hub88, returns
from games.baccarat.rules import BaccaratRules
from tests.simulator.model import Divergence
from tests.simulator.operators import OperatorsSimulation

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

SEED = 1
COMMANDS = 6000  # at most
FOCUS = 0.8


def test_operators_wallets_and_currencies_do_what_the_model_predicts_and_pass_the_audit():
    wanted = {
        *("seamless stake", "win sent", "rollback sent", "win taken back", "win not taken back"),
        *("granted too late", "bet given up", "wallet work crashed", "agreements"),
        *("lose_call", "lose_answer", "late", "repeat", "RS_ERROR_NOT_ENOUGH_MONEY"),
        *("second currency", "currency_not_offered", "operator_currency", "table_reserved"),
    }
    simulation = OperatorsSimulation(SEED, FOCUS)
    simulation.run(COMMANDS, until=wanted)
    assert simulation.met() >= wanted


def test_it_catches_a_bet_whose_answer_was_lost_and_which_is_not_rolled_back(monkeypatch):
    """The audit cannot: on our side nothing has moved."""
    giving_up, declined = debits.giving_up, hub88.Reply(hub88.Verdict.DECLINED, "Lost")
    monkeypatch.setattr(
        debits, "giving_up", lambda bets, at: giving_up([(bet, declined) for bet, _ in bets], at)
    )
    with pytest.raises(Divergence, match=r"The operator's \w+ of"):
        OperatorsSimulation(SEED, FOCUS).run(COMMANDS)


def test_it_catches_a_debt_that_no_wallet_is_asked_for(monkeypatch):
    shortfalls = returns._shortfalls
    monkeypatch.setattr(returns, "_shortfalls", lambda posted: shortfalls([]))
    with pytest.raises(Divergence, match="No wallet was asked for"):
        OperatorsSimulation(SEED, FOCUS).run(COMMANDS)


def test_it_catches_a_second_currency_that_is_held_to_the_firsts_limits(monkeypatch):
    monkeypatch.setattr(BaccaratRules, "in_currency", lambda rules, currency: rules)
    with pytest.raises(Divergence, match=r"'currency': '\w+'.*(illegal|legal move|we refuse)"):
        OperatorsSimulation(SEED, FOCUS).run(COMMANDS)
