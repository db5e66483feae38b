from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.core.commands import Void
from games.rummy import events, story
from games.rummy.commands import Drop
from tests.games.rummy.play.test_random_play import act
from tests.games.rummy.rigged import READY, WORTH_10, WORTH_25, WORTH_80, RummyTable
from tests.support.memory import MANAGER
from tests.support.stories import plain, source_of


def deal_source(table, **options):
    return source_of(table, story, deal_id=table.last(events.HandsDealt).deal_id, **options)


def match_story(table):
    return story.tell(source_of(table, story, match_id=table.last(events.MatchOpened).match_id))


def workings(told):
    return {one.title: (one.figure, plain(one.working)) for one in told.reckonings}


def cards_of(row):
    return [card for group in row.groups for card in group.cards]


@pytest.mark.parametrize("seed", range(10))
def test_each_step_shows_the_hands_as_they_stood_and_hides_them_while_they_are_live(seed):
    random, table = Random(seed), RummyTable(seed=seed, seats=2 + seed % 5, deals=1, max_turns=60)
    table.start()
    while table.state.play.match:
        act(table, random)
    source = deal_source(table)
    hidden = story.tell(deal_source(table, revealed=False))
    states = [after.play.deal for e, after in table.steps if type(e) in story.TOLD]
    first = [e for e in table.events if type(e) in story.TOLD].index(source.happenings[0].event)
    shown, face_down = {}, {}
    for step, masked, deal in zip(story.tell(source).steps, hidden.steps, states[first:]):  # noqa: B905
        shown |= {row.key: cards_of(row) for row in step.rows}
        face_down |= {row.key: cards_of(row) for row in masked.rows}
        for hand in deal.hands if deal else ():
            assert Counter(shown[hand.player]) == Counter(hand.cards)
            assert len(face_down[hand.player]) == len(hand.cards)
            assert face_down[hand.player][:13] == [None] * 13
        if deal:
            assert [card for card in shown["decks"] if card] == [
                deal.cut_card,
                *deal.open_deck[-1:],
            ]
    assert hidden.reckonings == []
    secret = table.vault.secret(table.last(events.HandsDealt).commitment)
    assert story.follows_from(source, secret, ())
    assert not story.follows_from(source, "00" * 32, ())
    assert match_story(table).outcome


def test_draws_after_a_reshuffle_follow_from_the_secret_and_a_swapped_one_does_not(new_table):
    table = new_table().start()
    for _ in range(27):
        table.pass_turn()
    table.draw()
    assert table.last(events.DeckReshuffled)
    source, secret = deal_source(table), table.vault.secret(table.state.play.deal.commitment)
    assert story.follows_from(source, secret, ())
    *earlier, drawn = source.happenings
    swapped = replace(drawn, event=replace(drawn.event, card=table.seen.cut_card))
    assert not story.follows_from(replace(source, happenings=[*earlier, swapped]), secret, ())


def test_each_score_is_worked_out_from_the_cards(new_table):
    table = new_table(seats=4).start(READY, WORTH_10, WORTH_25, WORTH_80)
    table.declare()
    found = workings(story.tell(deal_source(table)))
    assert found["asha"][1].endswith("Takes 10 from bela + 25 from chen + 80 from dev = 115 chips.")
    assert found["chen"] == (
        "25 points",
        "The hand has a pure sequence and a second one, so only ungrouped cards count. "
        "10 + 10 + 5 = 25. Pays 25 chips to asha.",
    )
    assert "no pure sequence, so every card counts" in found["dev"][1]
    assert "= 102, capped at 80." in found["dev"][1]


def test_a_drop_and_a_wrong_declaration_score_whatever_the_cards(new_table):
    table = new_table(seats=3).start(WORTH_10, WORTH_25, READY)
    table.move(Drop())
    table.declare()
    found = workings(story.tell(deal_source(table)))
    assert found["asha"][1].startswith("A drop before drawing any card scores 20")
    assert found["bela"][1].startswith("A wrong declaration scores 80, whatever the cards. Every")


def test_only_what_the_system_did_for_an_absent_player_is_marked(new_table):
    table = new_table().start(WORTH_25, WORTH_10)
    table.draw()
    for _ in range(2):
        table.expire()
        table.pass_turn()
    table.expire()
    told = story.tell(deal_source(table))
    assert [step.text for step in told.steps if step.for_absent] == [
        "asha runs out of time. The system ends the turn and discards the card just drawn, 4♣: "
        "1 missed turn in a row.",
        "asha runs out of time. The system ends the turn: 2 missed turns in a row.",
        "asha runs out of time. The system ends the turn: 3 missed turns in a row.",
        "After 3 missed turns the system drops asha, for 25 points.",
    ]
    assert told.outcome == "bela wins the deal as the last player left in it."


def test_a_match_adds_up_its_chips_and_its_prize(new_table):
    table = new_table(entry_fee=777).start(READY, WORTH_25)
    table.declare()
    table.next_deal(WORTH_10, READY, first=1)
    table.declare()
    told = match_story(table)
    assert workings(told) == {
        "asha": (
            "Rank 1: 175 chips",
            "160 at the start + 25 won in deal 1 - 10 lost in deal 2 = 175.",
        ),
        "bela": (
            "Rank 2: 145 chips",
            "160 at the start - 25 lost in deal 1 + 10 won in deal 2 = 145.",
        ),
        "Prize": (
            "13.99 INR",
            "The fees are 2 x 7.77 INR = 15.54 INR. The rake is 10% of 15.54 INR, rounded down = "
            "1.55 INR. The prize is 15.54 INR - 1.55 INR = 13.99 INR.",
        ),
    }
    assert told.wagers[table.last(events.SeatTaken).wager_id] == (
        "asha won the match, so the fee is lost.",
    )


def test_a_void_match_says_why_each_fee_came_back(new_table):
    table = new_table().start()
    table.send(MANAGER, Void("Collusion"))
    told = match_story(table)
    assert told.outcome == "The match is void: a manager gave the order. Reason: Collusion"
    assert [plain(lines) for lines in told.wagers.values()] == [
        "The fee was returned, because a manager gave the order."
    ] * 2
