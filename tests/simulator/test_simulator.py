import pytest
from django.core.management import call_command
from msgspec.structs import replace

from casino.api import idempotency
from casino.players.cash import debts
from casino.players.protection import barring, usage
from games.baccarat.cards import exposure, odds, pay_table, payouts
from games.core.books import EntryKind
from ledger import journal
from tests.simulator.model import Divergence
from tests.simulator.payments import PaymentsSimulation
from tests.simulator.simulation import Simulation

pytestmark = pytest.mark.django_db(transaction=True)

SEED = 1
COMMANDS = 8000  # at most


def test_the_product_does_what_the_model_predicts_and_passes_the_audit():
    wanted = {
        *("accepted", "refused", "retried", "crashed", "tasks", "batches", "batches crashed"),
        *("deal_settled", "deal_corrected", "deal_voided", "wager_cancelled", "turn_missed"),
        *("match_finished", "match_voided", "seat released", "player_excluded"),
        *("deposit_limit_reached", "wager_limit_reached", "loss_limit_reached"),
        *("shortfall", "repaid by a correction", "exclusion shared"),
        *("second_person_required", "verification_required", "debt_outstanding"),
        *("table_limit_reached", "spot_not_offered", "side_bets_stopped"),
    }
    simulation = Simulation(SEED)
    simulation.run(COMMANDS, until=wanted)
    assert simulation.met() >= wanted


@pytest.mark.slow
def test_a_seed_replays_every_id_card_and_hash():
    def fingerprint():
        call_command("flush", interactive=False, verbosity=0)
        return Simulation(SEED).run(150)

    assert fingerprint() == fingerprint()


@pytest.mark.slow
def test_it_catches_a_wrong_commission(monkeypatch):
    """The audit cannot: it replays with the same wrong arithmetic."""
    monkeypatch.setattr(payouts, "BASIS_POINTS", 12_500)
    with pytest.raises(Divergence, match="The balance of commission:"):
        Simulation(SEED).run(COMMANDS)


@pytest.mark.slow
def test_it_catches_a_wrong_line_in_the_pay_table(monkeypatch):
    terms = pay_table.PAY_TABLE["banker_bonus"]
    monkeypatch.setitem(pay_table.PAY_TABLE, "banker_bonus", replace(terms, lines=terms.lines[1:]))
    try:
        with pytest.raises(Divergence, match="The balance of house:"):
            Simulation(SEED).run(COMMANDS)
    finally:
        odds.settlements.cache_clear()
        exposure._worst_results.cache_clear()


@pytest.mark.slow
def test_it_catches_a_skipped_idempotency_check(monkeypatch):
    monkeypatch.setattr(idempotency, "_LOOK_UP", f"{idempotency._LOOK_UP} WHERE false")
    monkeypatch.setattr(idempotency, "_KEEP", f"{idempotency._KEEP} ON CONFLICT DO NOTHING")
    with pytest.raises(Divergence, match="A retry's answer"):
        Simulation(SEED).run(COMMANDS)


@pytest.mark.slow
def test_it_catches_a_double_settlement(monkeypatch):
    """The second payment has a key of its own, or the ledger would refuse it."""
    post = journal.post

    def paying_wins_twice(postings):
        for cause, posting in postings:
            yield cause, posting
            if win := tuple(leg for leg in posting.legs if leg.kind == EntryKind.WIN):
                yield cause, replace(posting, key=f"again:{posting.key}", legs=win)

    monkeypatch.setattr(
        journal, "post", lambda postings, **rest: post(paying_wins_twice(postings), **rest)
    )
    with pytest.raises(Divergence, match="The balance of house:"):
        Simulation(SEED).run(COMMANDS)


@pytest.mark.slow
def test_it_catches_a_limit_that_forgets_what_was_used(monkeypatch):
    played = usage.played

    def remembering_only_winnings(*arguments):
        return {limit: min(used, 0) for limit, used in played(*arguments).items()}

    monkeypatch.setattr(usage, "played", remembering_only_winnings)
    with pytest.raises(Divergence, match="An illegal move was accepted"):
        Simulation(SEED).run(COMMANDS)


@pytest.mark.slow
def test_it_catches_an_exclusion_that_leaves_a_waiting_seat(monkeypatch):
    monkeypatch.setattr(barring, "_releases", [])
    with pytest.raises(Divergence, match=r"exclude.*The balance of stakes:"):
        Simulation(SEED).run(COMMANDS)


@pytest.mark.slow
def test_it_catches_winnings_that_leave_a_debt_standing(monkeypatch):
    monkeypatch.setattr(debts, "repaying", lambda *arguments: [])
    with pytest.raises(Divergence, match=r"The balance of receivable:"):
        PaymentsSimulation(SEED, share=0.3).run(COMMANDS)
