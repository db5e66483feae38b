from datetime import timedelta

import pytest

from games.baccarat.commands import NewShoe
from games.core.cards import DECK
from games.core.commands import Void
from games.core.refusals import Malformed
from tests.games.baccarat.baccarat_table import PLAYER_WINS, TIE, BaccaratTable
from tests.support.memory import DEALER, MANAGER


def test_the_dealer_opens_each_window_which_closes_by_hand_or_by_the_clock():
    table = BaccaratTable(dealing="dealer")
    assert (table.play.shoe.number, table.state.deadline) == (1, None)
    assert table.legal_actions(DEALER) == ["open-betting", "new-shoe"]
    table.open_betting()
    assert table.state.deadline == table.now + timedelta(seconds=15)
    assert table.legal_actions(DEALER) == ["close-betting"]
    table.expire()
    assert (table.legal_actions(DEALER), table.state.deadline) == (["cards", "preview"], None)
    table.enter(TIE)
    assert (table.play.phase, table.state.deadline) == ("idle", None)


def test_cards_are_entered_once_after_betting_has_closed(table):
    with table.refuses("betting_open"):
        table.enter(TIE)
    earlier = table.deal(TIE)
    with table.refuses("no_deal"):
        table.enter(TIE, earlier)
    table.open_betting()
    table.close_betting()
    with table.refuses("wrong_deal"):
        table.enter(TIE, earlier)


def test_a_shoe_or_a_deal_starts_between_deals_only(table):
    with table.refuses("deal_running"):
        table.send(DEALER, NewShoe())
    with table.refuses("deal_running"):
        table.open_betting()


def test_an_automatic_table_takes_no_dealer():
    table = BaccaratTable()
    assert table.legal_actions(DEALER) == []
    with table.refuses("automatic_table"):
        table.close_betting()
    with table.refuses("automatic_table"):
        table.preview("AS")


@pytest.mark.parametrize(
    ("cards", "code", "says"),
    [
        ("", "too_few_cards", "Player takes card 1"),
        ("9S 2H KD", "too_few_cards", "Banker takes card 4"),
        ("2S 7H 3D KC", "too_few_cards", "Player takes card 5, with Player on 5 and Banker on 7"),
        ("2S 3H 3D KC 4H", "too_few_cards", "Banker takes card 6"),
        ("9S 2H KD 3C 4H", "too_many_cards", "complete after 4 cards"),
        ("2S 4H 3D KC KH 5S", "too_many_cards", "complete after 5 cards"),
        ("2S 3H 3D KC 4H 5S 6S", "too_many_cards", "7 were entered"),
    ],
)
def test_cards_must_fit_the_drawing_rules(table, asha, cards, code, says):
    table.wager(asha, player=100)
    table.close_betting()
    with table.refuses(code) as caught:
        table.enter(cards)
    assert says in caught.value.detail


@pytest.mark.parametrize(("card", "code"), [("1S", "unknown_card"), ("jk", "joker_not_allowed")])
def test_what_is_no_baccarat_card_is_malformed_in_any_phase(table, card, code):
    with table.refuses(code, Malformed) as caught:
        table.enter(f"9S {card} KD 3C")
    assert caught.value.attr == "cards.1"


def test_cards_may_be_typed_in_lower_case_and_with_10(table):
    table.deal("9s 2h 10d 3c")
    assert table.play.last_result.cards == ("9S", "2H", "TD", "3C")


def test_a_shoe_holds_one_copy_of_a_card_per_deck():
    table = BaccaratTable(dealing="dealer", decks=2)
    table.deal(PLAYER_WINS)
    table.open_betting()
    table.close_betting()
    with table.refuses("too_many_copies") as caught:
        table.enter("9S 2D 9s 3D")
    assert caught.value.attr == "cards.2"
    table.enter(PLAYER_WINS)
    table.send(DEALER, NewShoe())
    table.deal(PLAYER_WINS)
    assert (table.play.shoe.number, table.play.shoe.cards_left) == (2, 100)


def test_a_shoe_too_short_for_a_deal_must_be_replaced():
    table, cards = BaccaratTable(dealing="dealer", decks=1), list(DECK)
    while len(cards) >= 6:
        table.open_betting()
        table.close_betting()
        size = next(n for n in (4, 5, 6) if table.preview(" ".join(cards[:n])).complete)
        table.enter(" ".join(cards[:size]))
        del cards[:size]
    with table.refuses("shoe_exhausted"):
        table.open_betting()
    assert table.legal_actions(DEALER) == ["new-shoe"]


def test_a_void_leaves_a_physical_shoe_in_use(table, asha):
    table.wager(asha, banker=1000)
    table.close_betting()
    table.send(MANAGER, Void("A card fell"))
    assert (table.net(asha), table.state.deadline) == (0, None)
    assert table.play.shoe_in_use.number == 1


def test_a_preview_says_who_draws_next_and_then_who_wins(table):
    table.close_betting()
    cards = ["2S", "3H", "3D", "KC", "4H", "5S"]
    previews = [table.preview(" ".join(cards[:size])) for size in range(7)]
    assert [p.draws_next for p in previews] == [*["player", "banker"] * 3, None]
    assert [(p.complete, p.result) for p in previews[:6]] == [(False, None)] * 6
    assert (previews[6].player.total, previews[6].banker.total) == (9, 8)
    table.enter(" ".join(cards))
    assert previews[6].complete
    assert previews[6].result == table.play.last_result


def test_a_preview_refuses_what_entering_would():
    table = BaccaratTable(dealing="dealer", decks=1)
    table.open_betting()
    with table.refuses("betting_open"):
        table.preview("AS")
    table.close_betting()
    with table.refuses("too_many_copies"):
        table.preview("AS AS")
    with table.refuses("too_many_cards"):
        table.preview(f"{PLAYER_WINS} 4H")
