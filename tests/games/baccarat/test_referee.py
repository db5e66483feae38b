"""Each test plants one fault in a sound log, replays it, and expects the referee to name it."""

from copy import copy

import pytest
from msgspec.structs import replace

from games.baccarat import events, referee
from games.baccarat.cards.shoe import Burn
from games.baccarat.cards.tableau import Winner, lay_out
from games.baccarat.game import BACCARAT
from games.baccarat.results import Result
from games.baccarat.rules import Spot
from games.core import lifecycle
from games.core.commands import AddSeed, Void
from games.core.events import ShuffleRetired, ShufflesTaken
from tests.games.baccarat.baccarat_table import BANKER_WINS, PLAYER_WINS, TIE, BaccaratTable
from tests.support.memory import MANAGER


@pytest.fixture(scope="module")
def dealt():
    table = BaccaratTable(dealing="dealer", decks=2, min_stake=200)
    asha = table.player("asha", 5000)
    table.open_betting()
    _, cancelled = table.wager(asha, banker=1000, tie=200)
    table.cancel(asha, cancelled)
    deal_id = table.deal(BANKER_WINS)
    table.player("asha", -5000)
    table.correct(deal_id, PLAYER_WINS)
    table.player("asha", 5000)
    table.open_betting()
    table.wager(asha, player=200)
    table.send(MANAGER, Void("A card fell"))
    return table


@pytest.fixture(scope="module")
def shuffled():
    table = BaccaratTable(decks=1)
    table.send(table.player("asha"), AddSeed("lucky"))
    table.finish_shoe()
    table.expire()
    return table


def verdict(table, log):
    forged = copy(table)
    forged.steps = table.steps[:1]
    for event in log[1:]:
        after = lifecycle.evolve(BACCARAT, forged.steps[-1].after, event, table.now)
        forged.steps.append(lifecycle.Transition(event, after))
    return "\n".join(forged.faults())


def tamper(table, event_type, change, nth=0):
    """`change` gives the fields to alter in the nth event of that type, or None to delete it."""
    log, target = table.events, table.all(event_type)[nth]
    index, fields = log.index(target), change(target)
    log[index : index + 1] = [] if fields is None else [replace(target, **fields)]
    return verdict(table, log)


def first(name, **fields):
    def change(event):
        head, *rest = getattr(event, name)
        return {name: (replace(head, **fields), *rest)}

    return change


def inside(name, **fields):
    return lambda event: {name: replace(getattr(event, name), **fields)}


def deleted(event):
    return None


def test_a_sound_log_has_no_faults(dealt, shuffled):
    assert verdict(dealt, dealt.events) == verdict(shuffled, shuffled.events) == ""


@pytest.mark.parametrize(
    ("event_type", "change", "says"),
    [
        (events.DealSettled, first("payouts", commission=40, paid=1960), "commission 0.50 INR"),
        (events.DealSettled, first("payouts", player="ravi"), "by ravi"),
        (events.DealSettled, first("payouts", wager_id="forged"), "forged was settled, but"),
        (events.DealSettled, lambda e: {"payouts": ()}, "never settled"),
        (events.DealSettled, lambda e: {"payouts": e.payouts * 2}, "it was not open"),
        (events.DealSettled, inside("result", winner=Winner.TIE), "does not follow"),
        (events.DealSettled, inside("result", cards=tuple(TIE.split())), "does not follow"),
        (events.DealSettled, inside("result", cards=("2S",) * 4), "not a deal"),
        (events.WagersPlaced, first("wagers", amount=1050), "not a multiple"),
        (events.WagersPlaced, first("wagers", amount=2_000_000), "above the maximum"),
        (events.WagersPlaced, first("wagers", amount=100), "played 1.00 INR on banker"),
        (events.WagersPlaced, lambda e: {"deal_id": "another"}, "out of turn"),
        (events.WagerCancelled, inside("wager", amount=900), "no such wager"),
        (events.BettingClosed, deleted, "out of turn"),
        (events.BettingOpened, inside("rules", tie_pays=9), "settings of a shoe"),
        (events.ShoeStarted, inside("rules", tie_pays=9), "settings that the table had"),
        (events.DealVoided, first("refunds", amount=300), "exactly the open wagers"),
        (events.DealCorrected, first("payouts", paid=1000), "the rules give"),
        (events.DealCorrected, first("previous_payouts", paid=0), "settlement that stood"),
        (events.DealCorrected, inside("rules", tie_pays=9), "settlement that stood"),
        (events.DealCorrected, inside("result", winner=Winner.TIE), "does not follow"),
        (events.DealCorrected, first("shortfalls", amount=2000), "not overpaid"),
        (
            events.DealCorrected,
            lambda e: {"repayments": (events.Repayment("asha", 1),)},
            "not gain",
        ),
        (events.DealCorrected, lambda e: {"deal_id": "another"}, "not a settled"),
    ],
)
def test_a_fault_in_a_deal_is_named(dealt, event_type, change, says):
    assert says in tamper(dealt, event_type, change)


@pytest.mark.parametrize(
    ("event_type", "change", "nth", "says"),
    [
        (ShuffleRetired, lambda e: {"secret": "00" * 32}, 0, "does not match its commitment"),
        (ShuffleRetired, lambda e: {"secret": None}, 0, "cannot be proved"),
        (ShuffleRetired, lambda e: {"commitment": "0" * 64}, 0, "no shoe was using it"),
        (ShuffleRetired, deleted, 0, "never retired its shuffle"),
        (ShufflesTaken, lambda e: {"seeds": ()}, 1, "with the players' seeds"),
        (events.ShoeStarted, lambda e: {"seeds": ()}, 1, "committed for it"),
        (events.ShoeStarted, lambda e: {"burn": Burn(e.burn.shown, 0)}, 0, "should have shown"),
        (events.ShoeEnded, deleted, 0, "while the shoe was in use"),
        (events.DealSettled, deleted, -1, "before its cut card"),
    ],
)
def test_a_fault_in_a_shoe_is_named(shuffled, event_type, change, nth, says):
    assert says in tamper(shuffled, event_type, change, nth)


def test_a_deal_that_obeys_the_rules_but_not_the_shuffle_is_caught_by_the_secret(shuffled):
    def other_suit(event):
        card, *rest = event.result.cards
        swapped = card[0] + ("H" if card[1] == "S" else "S")
        return {"result": Result.of(lay_out("standard", [swapped, *rest]), event.result.place)}

    (fault,) = tamper(shuffled, events.DealSettled, other_suit, nth=2).splitlines()
    assert shuffled.all(events.DealSettled)[2].deal_id in fault
    assert "was dealt, but shoe 1 holds" in fault


def test_a_deal_past_the_end_of_the_shoe_is_named(shuffled):
    log = shuffled.events
    log.insert(log.index(shuffled.all(events.ShoeEnded)[0]), shuffled.all(events.BettingOpened)[0])
    assert "went on past the last deal" in verdict(shuffled, log)


def test_a_correction_of_a_forgotten_deal_is_still_recomputed(dealt, monkeypatch):
    monkeypatch.setattr(referee, "REMEMBERED_DEALS", 0)
    assert verdict(dealt, dealt.events) == ""
    forged = first("previous_payouts", paid=5000)
    assert "the rules give" in tamper(dealt, events.DealCorrected, forged)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (first("wagers", amount=1100), "pass the table's limit"),
        (first("wagers", spot=Spot.PERFECT_PAIR), "does not offer perfect_pair"),
        (first("wagers", spot=Spot.EITHER_PAIR), "stop after deal 1"),
        (first("wagers", player="ravi"), "several players"),
    ],
)
def test_a_slip_that_the_table_should_have_refused_is_named(change, fault):
    table = BaccaratTable(
        dealing="dealer", side_bets=["either_pair"], side_bets_until_deal=1, max_exposure=1000
    )
    table.deal(TIE)
    table.open_betting()
    table.wager(table.player("asha"), banker=1000, player=100)
    assert table.faults() == []
    assert fault in tamper(table, events.WagersPlaced, change)
