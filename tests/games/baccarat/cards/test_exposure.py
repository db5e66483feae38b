from random import Random

import pytest

from games.baccarat.cards.exposure import exposure
from games.baccarat.cards.odds import outcomes
from games.baccarat.cards.pay_table import line_for, lines_of
from games.baccarat.cards.tableau import Tableau
from games.baccarat.events import DealSettled
from games.baccarat.game import BACCARAT
from games.baccarat.rules import BaccaratRules, SideBet
from games.core.game import Exposure
from tests.games.baccarat.baccarat_table import TIE, BaccaratTable


def capped(cap, **rules):
    table = BaccaratTable(dealing="dealer", max_exposure=cap, **rules)
    table.open_betting()
    return table, table.player("asha"), table.player("ravi")


def test_only_wins_that_can_come_together_are_added():
    table, asha, ravi = capped(None)
    table.wager(asha, player=5000, tie=500, player_pair=100)
    table.wager(ravi, banker=6000, banker_pair=100)
    # Banker with both pairs pays 8200, less 300 and 5500 kept. A tie keeps nothing of 6200.
    assert BACCARAT.exposure(table.state) == Exposure(wins=8200, net_loss=6200, cap=None)
    table.deal(TIE)
    assert BACCARAT.exposure(table.state) == Exposure(0, 0, None)


def test_the_worst_result_pays_exactly_the_exposure():
    table, asha, _ = capped(None, side_bets=list(SideBet))
    table.wager(asha, **dict.fromkeys(table.state.rules.spots, 100))
    assert BACCARAT.exposure(table.state).wins == 100 * (1 + 11 + 11 + 30 + 5 + 25)
    table.deal("2S KS 2S KH 5S QS")
    assert sum(payout.win for payout in table.all(DealSettled)[0].payouts) == 8300


@pytest.mark.parametrize("tableau", Tableau)
def test_it_is_the_most_over_every_outcome(tableau):
    rules = BaccaratRules(tableau=tableau, side_bets=tuple(SideBet), banker_six_pays_half=True)
    every = {
        tuple(
            line.odds(rules) if (line := line_for(lines_of(rules, spot), outcome)) else 0
            for spot in rules.spots
        )
        for outcome in outcomes(rules.decks, tableau)
    }
    dice = Random(1)
    for _ in range(30):
        stakes = [dice.choice([0, 0, 100, 700, 9000]) for _ in rules.spots]
        most = max(sum(a * b for a, b in zip(stakes, odds, strict=True)) for odds in every)
        assert exposure(rules, dict(zip(rules.spots, stakes, strict=True))) == most


def test_a_slip_past_the_cap_is_refused_whole_and_told_what_fits():
    table, asha, ravi = capped(10_000)
    table.wager(asha, banker=6000)
    with table.refuses("table_limit_reached") as caught:
        table.wager(ravi, player=100, player_pair=400)
    assert "room for 100.00 INR on player or 3.00 INR on player_pair." in caught.value.detail
    table.wager(ravi, player_pair=300)
    table.wager(ravi, banker=700)
    assert BACCARAT.exposure(table.state).wins == 10_000
    with table.refuses("table_limit_reached") as caught:
        table.wager(ravi, banker=100, tie=100)
    assert caught.value.detail.endswith("room for 8.00 INR on tie. Nothing more fits on banker.")


def test_what_fits_is_a_stake_that_this_player_may_place():
    table, asha, ravi = capped(1000, min_stake=500, max_stake=900)
    table.wager(asha, banker=700)
    with table.refuses("table_limit_reached") as caught:
        table.wager(ravi, banker=500, player=500)
    assert caught.value.detail.endswith("9.00 INR on player. Nothing more fits on banker.")


def test_a_losing_stake_makes_no_room_and_a_cancelled_one_does():
    table, asha, ravi = capped(1000)
    [first] = table.wager(asha, banker=1000)
    table.wager(ravi, player=1000)
    with table.refuses("table_limit_reached"):
        table.wager(ravi, banker=100)
    table.cancel(asha, first)
    assert table.wager(ravi, banker=1000)
