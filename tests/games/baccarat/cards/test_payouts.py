import pytest

from games.baccarat.events import DealSettled
from games.baccarat.rules import MAX_PAYS
from games.core.books import closing_key
from games.core.fields import MAX_AMOUNT
from games.core.records import WagerClosed
from tests.games.baccarat.baccarat_table import BANKER_WINS, PLAYER_WINS, TIE, BaccaratTable


def test_the_hand_nearer_nine_wins_and_player_pays_one_to_one(table, asha, ravi):
    table.wager(asha, player=1000)
    table.wager(ravi, banker=1000, tie=100)
    table.deal(PLAYER_WINS)
    assert (table.net(asha), table.net(ravi)) == (1000, -1100)
    assert (table.ledger[table.books.house], table.ledger[table.books.stakes]) == (100, 0)


def test_banker_pays_one_to_one_less_five_percent_of_the_win(table, asha, ravi):
    table.wager(asha, banker=1000)
    table.wager(ravi, player=300)
    table.deal(BANKER_WINS)
    assert (table.net(asha), table.net(ravi)) == (950, -300)
    assert table.ledger[table.books.commission] == 50


def test_a_banker_win_shows_the_full_win_and_the_commission_apart(table, asha):
    (wager_id,) = table.wager(asha, banker=1000)
    table.deal(BANKER_WINS)
    posting = table.postings[closing_key(wager_id)]
    entries = [(leg.kind, leg.amount) for leg in posting.legs if leg.account.kind == "wallet"]
    assert entries == [("stake_returned", 1000), ("win", 1000), ("commission", -50)]
    assert (posting.kind, posting.reference) == ("settlement", wager_id)
    assert table.records[-1] == WagerClosed(wager_id, "won", 1950, 50)


def test_a_tie_pays_eight_to_one(table, asha):
    table.wager(asha, tie=200)
    table.deal(TIE)
    assert table.net(asha) == 1600


@pytest.mark.parametrize("spot", ["player", "banker"])
def test_a_tie_returns_the_main_stake_and_keeps_the_pair_stakes(table, asha, spot):
    table.wager(asha, **{spot: 1000}, banker_pair=200, player_pair=100)
    table.deal(TIE)
    assert table.net(asha) == -300
    assert [p.status for p in table.all(DealSettled)[0].payouts] == ["pushed", "lost", "lost"]


@pytest.mark.parametrize(
    ("cards", "player_pair", "banker_pair"),
    [
        pytest.param("4S 2H 4D 3C", 1100, -100, id="player's pair"),
        pytest.param("9S 3H KD 3C", -100, 1100, id="the losing hand's pair"),
        pytest.param("4S 9H 4D 9C", 1100, 1100, id="both, on a tie"),
        pytest.param("JS 9H QD KC", -100, -100, id="J-Q is no pair"),
        pytest.param("2S AH 3D KC 3S AD", -100, -100, id="third cards never count"),
        pytest.param("2S AH 2D AC 5S 7D", 1100, 1100, id="third cards spoil nothing"),
    ],
)
def test_a_pair_pays_eleven_to_one_on_its_own_two_cards(
    table, asha, ravi, cards, player_pair, banker_pair
):
    table.wager(asha, player_pair=100)
    table.wager(ravi, banker_pair=100)
    table.deal(cards)
    assert (table.net(asha), table.net(ravi)) == (player_pair, banker_pair)


@pytest.mark.parametrize(
    ("spot", "cards", "net"),
    [("banker", BANKER_WINS, 960), ("tie", TIE, 9000), ("player_pair", "4S 2H 4D 3C", 12_000)],
)
def test_the_settings_set_the_pay_table(spot, cards, net):
    table = BaccaratTable(dealing="dealer", commission_bp=400, tie_pays=9, pair_pays=12)
    asha = table.player("asha")
    table.open_betting()
    table.wager(asha, **{spot: 1000})
    table.deal(cards)
    assert table.net(asha) == net


def test_the_largest_payout_is_exact_in_javascript():
    table = BaccaratTable(
        dealing="dealer", tie_pays=MAX_PAYS, max_side_stake=MAX_AMOUNT, allow_negative_edge=True
    )
    whale = table.player("whale", MAX_AMOUNT)
    table.open_betting()
    table.wager(whale, tie=MAX_AMOUNT)
    table.deal(TIE)
    assert table.balance(whale) == MAX_AMOUNT * (MAX_PAYS + 1) < 2**53
