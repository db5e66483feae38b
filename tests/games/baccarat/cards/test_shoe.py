from itertools import accumulate

import pytest

from games.baccarat.cards.shoe import Burn, shuffled_shoe
from games.baccarat.events import DealSettled, ShoeEnded, ShoeStarted
from games.core import codec
from games.core.cards import DECK
from games.core.commands import AddSeed
from games.core.events import ShuffleRetired
from games.core.records import DealBegan, DealEnded
from games.core.shuffle import FairDice, commitment_to
from tests.games.baccarat.baccarat_table import BaccaratTable


@pytest.mark.parametrize(("shown", "unseen"), [("AS", 1), ("9H", 9), ("TD", 10), ("KC", 10)])
def test_the_card_shown_burns_that_many_more(shown, unseen):
    assert Burn.of([shown, *DECK]) == Burn(shown, unseen)


def test_the_manuals_example_shoe():
    order = shuffled_shoe("00" * 32, ["lucky"], decks=8)
    assert " ".join(order[:8]) == "AD 4H 3S 5S TH KD 5S 8H"


def test_anyone_can_find_each_deal_in_the_order_that_the_secret_gives():
    table = BaccaratTable()
    table.finish_shoe()
    (retired,), (started,) = table.all(ShuffleRetired), table.all(ShoeStarted)
    order = FairDice(retired.secret, (), "cards").shuffled(DECK * 8)
    began = [record for record in table.records if isinstance(record, DealBegan)]
    assert {deal.commitment for deal in began} == {commitment_to(retired.secret)}
    assert started.burn.shown == order[0]
    position = 1 + started.burn.unseen
    for deal in (record for record in table.records if isinstance(record, DealEnded)):
        cards = list(deal.cards.shoe_order)
        assert deal.result.shoe_position == position
        assert order[position : position + len(cards)] == cards
        position += len(cards)
    assert position > 400


def test_when_the_cut_card_comes_out_that_deal_is_finished_and_one_more_is_dealt():
    in_front_of_cut_card, stopped_right_at_it = 52 - 16, 0
    for seed in range(30):
        table = BaccaratTable(seed, decks=1)
        table.finish_shoe()
        sizes = [len(deal.result.cards) for deal in table.all(DealSettled)]
        drawn = list(accumulate(sizes, initial=table.play.shoe.burn.size))
        assert drawn[-3] <= in_front_of_cut_card < drawn[-2] < drawn[-1] <= 52
        assert [ended.cause for ended in table.all(ShoeEnded)] == ["cut_card"]
        stopped_right_at_it += drawn[-3] == in_front_of_cut_card
    assert stopped_right_at_it


def test_a_seed_changes_the_shoe_that_was_committed_before_it():
    plain, seeded = BaccaratTable(decks=1), BaccaratTable(decks=1)
    committed = seeded.state.commitments
    seeded.send(seeded.player("asha"), AddSeed("lucky"))
    for table in (plain, seeded):
        table.finish_shoe()
    assert plain.play.shoe.beads == seeded.play.shoe.beads
    for table in (plain, seeded):
        table.expire()
        table.finish_shoe()
    assert (seeded.play.shoe.commitment,) == (plain.play.shoe.commitment,) == committed
    assert plain.play.shoe.beads != seeded.play.shoe.beads


def test_nothing_stored_holds_the_secret_or_a_card_that_has_not_come_out():
    table = BaccaratTable(decks=1)
    table.expire()
    shoe = table.play.shoe
    secret = table.vault.secret(shoe.commitment)
    stored = codec.encode_state(table.state) + codec.canonical(table.events).decode()
    assert secret not in stored
    shown = {shoe.burn.shown, *table.play.last_result.cards}
    assert {card for card in DECK if f'"{card}"' in stored} == shown
