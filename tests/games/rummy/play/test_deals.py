from collections import Counter

import pytest

from games.core.cards import DECK
from games.core.events import ShuffleRetired
from games.core.shuffle import FairDice
from games.rummy import events
from tests.games.rummy.rigged import NAMES, READY, WORTH_10, WORTH_25


@pytest.mark.parametrize(("seats", "decks"), [(2, 1), (3, 2), (4, 2), (5, 2), (6, 2)])
def test_the_cards_and_the_toss_follow_from_the_secret_as_the_manual_says(new_table, seats, decks):
    table = new_table(seats=seats).start()
    dealt = table.last(events.HandsDealt)
    secret = table.vault.secret(dealt.commitment)
    order = iter(FairDice(secret, [], "cards").shuffled([*DECK, "JK"] * decks))
    rounds = [[next(order) for _ in range(seats)] for _ in range(13)]
    assert [table.hand(name) for name in NAMES[:seats]] == list(zip(*rounds, strict=True))
    assert (table.seen.cut_card, table.seen.open_card) == (next(order), next(order))
    assert table.seen.closed_count == 53 * decks - 13 * seats - 2
    assert table.seen.turn == NAMES[FairDice(secret, [], "toss").below(seats)]
    assert table.draw() == next(order)


@pytest.mark.parametrize(("cut", "wild_rank"), [("7D", "7"), ("JD", "J"), ("JK", "A")])
def test_the_cut_card_makes_its_rank_wild_and_a_printed_joker_aces(new_table, cut, wild_rank):
    assert new_table().start(READY, WORTH_10, cut=cut).seen.wild_rank == wild_rank


def test_play_goes_in_seat_order_from_the_winner_of_the_toss(new_table):
    table = new_table(seats=3).start(READY, WORTH_10, WORTH_25, first=1)
    assert [table.pass_turn()[0].player for _ in range(4)] == ["bela", "chen", "asha", "bela"]


def test_an_empty_closed_deck_is_refilled_from_the_open_deck_less_its_top_card(new_table):
    table = new_table().start()
    dealt = table.last(events.HandsDealt)
    secret = table.vault.secret(dealt.commitment)
    pile = [dealt.open_card, *(table.pass_turn()[0].card for _ in range(25))]
    for number in (1, 2):
        assert (table.seen.closed_count, table.seen.open_card) == (25, pile[-1])
        drawn = [table.pass_turn()[0].card for _ in range(25)]
        assert drawn == FairDice(secret, [], f"reshuffle:{number}").shuffled(pile[:-1])
        assert Counter(drawn) == Counter(pile[:-1])
        pile = [pile[-1], *drawn]


def test_at_max_turns_the_fewest_points_win(new_table):
    table = new_table(max_turns=3).start(WORTH_25, WORTH_10)
    table.pass_turn()
    table.expire()
    assert table.seen.last_deal is None
    table.pass_turn()
    assert (table.seen.last_deal.ending, table.chips()) == ("max_turns", [135, 185])


def test_at_max_turns_equal_hands_go_to_the_earlier_in_order_of_play(new_table):
    table = new_table(seats=3, max_turns=1).start(WORTH_10, WORTH_25, WORTH_10, first=1)
    table.pass_turn()
    assert table.seen.last_deal.winner == "chen"


def test_each_deal_has_its_own_secret_published_when_it_ends(new_table):
    table = new_table(max_turns=1, deals=3)
    committed = table.state.commitments
    table.start()
    for commitment in committed[:3]:
        secret = table.vault.secret(commitment)
        assert secret not in repr(table.steps)
        table.pass_turn()
        assert table.last(ShuffleRetired).secret == secret
        if table.state.deadline:
            table.expire()


@pytest.mark.parametrize(("pause", "phase", "left"), [(5, "between_deals", 5), (0, "playing", 30)])
def test_the_next_deal_starts_after_the_pause(new_table, pause, phase, left):
    table = new_table(pause_seconds=pause).start(READY, WORTH_10)
    table.declare()
    assert (table.seen.phase, (table.state.deadline - table.now).seconds) == (phase, left)
