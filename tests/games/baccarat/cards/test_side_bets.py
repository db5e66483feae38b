"""The further spots and no-commission Banker. The right values are worked from docs/baccarat.md."""

import json
from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from games.baccarat.cards import odds
from games.baccarat.cards.pay_table import PAY_TABLE
from games.baccarat.cards.payouts import pay
from games.baccarat.cards.tableau import Tableau, lay_out
from games.baccarat.commands import NewShoe
from games.baccarat.game import BACCARAT
from games.baccarat.results import Place, Result
from games.baccarat.rules import BaccaratRules, SideBet, Spot
from games.core.cards import DECK
from games.core.commands import ChangeRules
from games.core.lifecycle import parse_rules
from games.core.records import WagerOpened
from games.core.refusals import Malformed
from tests.games.baccarat.baccarat_table import BANKER_WINS, TIE, BaccaratTable
from tests.simulator.model.baccarat import outcome
from tests.support.memory import DEALER, MANAGER

ALL = list(SideBet)
# Also for the client's checker, in tests/js/payouts.test.js.
CASES = json.loads((Path(__file__).parents[3] / "cases/baccarat_payouts.json").read_text())


def table_with(**rules):
    table = BaccaratTable(dealing="dealer", **rules)
    table.open_betting()
    return table, table.player("asha")


@pytest.mark.parametrize(("spot", "cards", "paid"), CASES)
def test_a_stake_of_1000_is_paid(spot, cards, paid):
    table, asha = table_with(side_bets=ALL, banker_six_pays_half=True)
    table.wager(asha, **{spot: 1000})
    table.deal(cards)
    assert table.net(asha) == paid - 1000
    assert table.ledger[table.books.commission] == 0
    assert table.faults() == []


@pytest.mark.parametrize("no_commission", [False, True])
def test_every_spot_pays_what_the_simulators_model_does(no_commission):
    rules, dice = BaccaratRules(banker_six_pays_half=no_commission), Random(1)
    settings = {name: getattr(rules, name) for name in rules.__struct_fields__}
    for _ in range(1000):
        hands = lay_out(rules.tableau, dice.choices(DECK[:26], k=6))
        result = Result.of(hands, Place(1, 1, None))
        for spot in Spot:
            won, commission = outcome(spot.value, 100, hands.cards, settings)
            payout = pay(rules, result, WagerOpened("w", "asha", spot, 100))
            assert payout.paid == 100 + won - commission, (spot, hands.cards)


@pytest.mark.parametrize(
    ("decks", "edges"),
    [
        (8, [0.014581, 0.026517, 0.093731, 0.137099, 0.130294]),
        (6, [0.014548, 0.026675, 0.093889, 0.145365, 0.170716]),
    ],
)
def test_the_edges_are_the_known_ones(decks, edges):
    rules = BaccaratRules(decks=decks, side_bets=tuple(ALL), banker_six_pays_half=True)
    found = BACCARAT.house_edge(rules)
    assert [round(found[spot], 6) for spot in ("banker", *ALL)] == edges


def test_pairs_in_two_decks_are_counted_as_dealing_every_four_cards_would():
    counted, dealt = Counter(), Counter()
    for one, ways in odds.outcomes(2, Tableau.STANDARD).items():
        counted[one.player_pair, one.banker_pair, one.perfect_pair] += ways
    # The first card is the ace of spades without loss, so each deal stands for 104.
    for second, third, fourth in permutations((DECK * 2)[1:], 3):
        perfect = second == DECK[0] or third == fourth
        dealt[second[0] == "A", third[0] == fourth[0], perfect] += 104 * 100 * 99
    assert counted == dealt


def test_each_spot_is_in_the_pay_table_with_a_key_of_its_own():
    assert PAY_TABLE.keys() == set(Spot)
    keys = [*(terms.key for terms in PAY_TABLE.values()), *"UCR12345"]
    assert len(keys) == len(set(keys))


def test_a_table_has_only_the_spots_that_it_offers():
    table, asha = table_with(side_bets=["either_pair"])
    with table.refuses("spot_not_offered") as caught:
        table.wager(asha, either_pair=100, perfect_pair=100)
    assert caught.value.attr == "wagers.1.spot"
    with table.refuses("stake_above_maximum"):
        table.wager(asha, either_pair=100_100)
    assert list(BACCARAT.house_edge(table.state.rules))[4:] == ["banker_pair", "either_pair"]


def test_the_order_of_side_bets_is_no_change_of_settings():
    table, _ = table_with(side_bets=["either_pair", "player_bonus"])
    again = {"side_bets": ["player_bonus", "either_pair", "player_bonus"]}
    assert not table.send(MANAGER, ChangeRules(changes=again))


def test_side_bets_and_pairs_stop_for_the_end_of_a_shoe():
    table, asha = table_with(side_bets=ALL, side_bets_until_deal=2)
    for cards in (BANKER_WINS, TIE):
        table.wager(asha, player_bonus=100, banker_pair=100)
        table.deal(cards)
        table.open_betting()
    for spot in (*ALL, "player_pair", "banker_pair"):
        with table.refuses("side_bets_stopped"):
            table.wager(asha, player=100, **{spot: 100})
    table.wager(asha, player=100, banker=100, tie=100)
    table.deal(TIE)
    table.send(DEALER, NewShoe())
    table.open_betting()
    assert table.wager(asha, perfect_pair=100)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"banker_six_pays_half": True, "stake_step": 25}, "fractional_win"),
        ({"side_bets": ["perfect_pair"], "decks": 1}, "spot_cannot_win"),
        ({"side_bets": ["tie"]}, "invalid_choice"),
        ({"side_bets": "either_pair"}, "invalid"),
        ({"max_exposure": 99}, "no_stake_fits"),
    ],
)
def test_settings_that_cannot_be_played_are_refused(settings, code):
    with pytest.raises(Malformed) as caught:
        parse_rules(BACCARAT, settings)
    assert caught.value.code == code
