import pytest

from games.core.commands import Expire, Pause, Resume
from games.rummy import events
from games.rummy.commands import Declare, Discard, Draw, DrawSource, Drop, Move
from tests.games.rummy.rigged import READY, WORTH_10, WORTH_25, WORTH_80
from tests.support.memory import MANAGER, SYSTEM

CLOSED, OPEN = Draw(DrawSource.CLOSED), Draw(DrawSource.OPEN)


@pytest.fixture
def two(new_table):
    return new_table().start(READY, WORTH_25)


@pytest.fixture
def three(new_table):
    return new_table(seats=3).start(READY, WORTH_10, WORTH_25)


def test_a_turn_is_a_draw_then_a_discard(two):
    asha, bela = two.players["asha"], two.players["bela"]
    assert two.legal_actions(asha) == ["seed", "draw"]
    assert two.draw("open") == "9S"
    assert (two.seen.open_card, two.seen.has_drawn, len(two.hand("asha"))) == (None, True, 14)
    assert two.legal_actions(asha) == ["seed", "discard", "declare"]
    assert two.legal_actions(bela) == ["seed"]
    two.move(Discard("10h"))
    assert (two.seen.open_card, two.seen.turn, len(two.hand("asha"))) == ("TH", "bela", 13)


def test_moves_that_break_the_rules_are_refused(two, refusal):
    assert refusal(two, "chen", CLOSED) == "not_seated"
    assert refusal(two, "bela", CLOSED) == "not_your_turn"
    assert refusal(two, "asha", Discard("3S")) == "draw_first"
    assert refusal(two, "asha", Declare("3S")) == "draw_first"
    two.draw()
    assert refusal(two, "asha", OPEN) == "already_drawn"
    assert refusal(two, "asha", Discard("AH")) == "card_not_held"
    assert refusal(two, "asha", Declare("AH")) == "card_not_held"
    assert refusal(two, "asha", Discard("1Z")) == "unknown_card"
    two.move(Declare("4C"))
    assert refusal(two, "asha", CLOSED) == "no_deal"


@pytest.mark.parametrize("joker", ["JK", "2D"])
def test_a_joker_that_starts_the_open_deck_can_be_drawn_until_it_is_discarded(
    new_table, refusal, joker
):
    table = new_table().start(READY, WORTH_25, open_card=joker)
    table.expire()
    assert table.seen.can_draw_open
    table.move(Discard(table.draw("open")))
    assert (table.seen.open_card, table.seen.can_draw_open) == (joker, False)
    assert refusal(table, "asha", OPEN) == "discarded_joker"


def test_a_valid_declaration_wins_the_losers_points(three):
    three.declare("3S 4S 5S 6S 7S", "QH JH TH 9H 8H", "KD KC KS")
    assert three.scores() == {"asha": (0, "won"), "bela": (10, "hand"), "chen": (25, "hand")}
    assert three.chips() == [195, 150, 135]
    assert three.nets() == [-1000] * 3


def test_a_loser_pays_at_most_80(new_table):
    table = new_table().start(READY, WORTH_80)
    table.declare()
    assert table.chips() == [240, 80]


@pytest.mark.parametrize(
    "groups",
    [(), (READY.split()[1:],), (READY.split(), ["4C"]), (["AH", *READY.split()[1:]],)],
    ids=["none", "one short", "with the finish card", "a card not held"],
)
def test_groups_that_are_not_the_hand_are_refused_without_penalty(two, refusal, groups):
    assert refusal(two, "asha", Declare(two.draw(), groups)) == "groups_mismatch"
    two.move(Declare("4C"))
    assert two.seen.last_deal.winner == "asha"


def test_a_good_hand_sent_in_bad_groups_is_a_wrong_declaration(two):
    two.declare("3S 4S 5S 6S", "7S 8H 9H TH JH QH", "KD KC KS")
    assert two.scores() == {"asha": (80, "wrong_declaration"), "bela": (0, "won")}
    assert (two.chips(), two.seen.last_deal.ending) == ([80, 240], "last_player")


def test_a_wrong_declarer_is_out_and_the_others_play_on(three, refusal):
    three.pass_turn()
    three.draw()
    three.move(Declare("AD"))
    assert (three.seen.open_card, three.seen.turn) == ("AD", "chen")
    assert [seat.in_deal for seat in three.seen.seats] == [True, False, True]
    assert refusal(three, "bela", CLOSED) == "not_in_deal"
    three.pass_turn()
    three.pass_turn()
    assert three.seen.turn == "chen"


def test_no_dropping_in_a_two_player_game(two, refusal):
    assert refusal(two, "asha", Drop()) == "drop_not_allowed"


def test_a_drop_costs_20_before_the_first_draw_and_40_after(three, refusal):
    three.draw()
    assert refusal(three, "asha", Drop()) == "already_drawn"
    three.move(Discard("4C"))
    three.move(Drop())
    three.pass_turn()
    three.move(Drop())
    assert three.scores() == {"asha": (40, "dropped"), "bela": (20, "dropped"), "chen": (0, "won")}
    assert three.chips() == [120, 140, 220]


def test_three_missed_turns_drop_a_player_with_the_points_of_the_hand(two):
    for missed in range(3):
        two.pass_turn()
        assert two.seen.seats[1].missed_turns == missed
        two.expire()
    assert two.scores() == {"asha": (0, "won"), "bela": (25, "auto_dropped")}
    assert two.chips() == [185, 135]
    two.expire()
    assert (two.seen.seats[1].in_deal, two.seen.seats[1].missed_turns) == (True, 0)


def test_a_completed_turn_resets_the_missed_turns(two):
    for _ in range(4):
        two.expire()
    two.pass_turn()
    assert [seat.missed_turns for seat in two.seen.seats] == [0, 2]


def test_a_card_drawn_in_a_missed_turn_is_discarded_and_not_scored(new_table):
    table = new_table().start(WORTH_10, WORTH_25, closed="JK")
    for _ in range(4):
        table.expire()
    table.draw()
    table.expire()
    assert table.last(events.TurnMissed).discarded == "JK"
    assert table.scores()["asha"] == (10, "auto_dropped")


def test_an_automatic_drop_does_not_cost_the_next_player_a_turn(three):
    for _ in range(2):
        three.expire()
        three.pass_turn()
        three.pass_turn()
    three.expire()
    assert (three.seen.turn, three.seen.seats[0].out_because) == ("bela", "auto_dropped")


def test_the_turn_clock_restarts_on_a_discard_and_not_on_a_draw(two):
    two.wait(20)
    two.draw()
    assert (two.state.deadline - two.now).seconds == 10
    two.move(Discard("4C"))
    assert (two.state.deadline - two.now).seconds == 30


def test_a_pause_refuses_moves_and_keeps_the_time_left(two, refusal):
    two.wait(20)
    two.send(MANAGER, Pause())
    assert refusal(two, "asha", CLOSED) == "table_paused"
    two.wait(500)
    two.send(MANAGER, Resume())
    assert (two.state.deadline - two.now).seconds == 10


def test_an_outage_costs_nobody_a_turn(two):
    two.wait(30)
    two.send(SYSTEM, Expire(interrupted=True))
    assert (two.seen.turn, two.seen.seats[0].missed_turns) == ("asha", 0)


@pytest.mark.parametrize("kind", Move.__subclasses__())
def test_a_move_that_names_its_turn_is_made_in_no_other(three, refusal, kind):
    def move(**turn):
        given = {"source": DrawSource.OPEN, "card": three.hand("asha")[0]}
        own = {name: given[name] for name in given if name in kind.__struct_fields__}
        return kind(**own, **turn)

    deal_id = three.state.play.deal.id
    for _ in range(3):
        three.expire()
    if kind in (Discard, Declare):
        three.draw()
    assert (three.seen.turn, three.seen.turn_number) == ("asha", 4)
    assert refusal(three, "asha", move(deal_id=deal_id, turn_number=1)) == "turn_over"
    assert refusal(three, "asha", move(deal_id="an earlier deal", turn_number=4)) == "turn_over"
    before = three.seen
    three.move(move(deal_id=deal_id, turn_number=4))
    assert three.seen != before
