"""Faults are planted in honest logs, and the referee must name each."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from games.core.events import ShuffleRetired, ShufflesTaken
from games.rummy import events as e
from games.rummy.commands import DrawSource, Drop
from games.rummy.game import RUMMY
from games.rummy.results import CallOffCause
from games.rummy.rules import RummyRules
from tests.games.rummy.rigged import READY, WORTH_10, RummyTable


@pytest.fixture(scope="module")
def honest():
    """A reshuffle, a wrong declaration, a drop and an automatic drop, from real shuffles."""
    table = RummyTable(seats=6, deals=1).start()
    for _ in range(28):
        table.pass_turn()
    table.declare()
    table.move(Drop())
    while table.state.deadline:
        table.expire()
    return table


def faults_with(table, event_type, change, which=0):
    """A change that returns None takes the event out of the log."""
    target = [event for event in table.events if isinstance(event, event_type)][which]
    referee, faults = RUMMY.referee(), []
    for before, (event, _) in pairwise(table.steps):
        if planted := change(event) if event is target else event:
            faults += referee.review(before.after, planted)
    return "\n".join(faults)


def having(**fields):
    return lambda event: replace(event, **fields)


def last_of(field, **fields):
    def change(event):
        *others, last = getattr(event, field)
        return replace(event, **{field: (*others, replace(last, **fields))})

    return change


def another_toss(event):
    return replace(event, toss_winner=next(p for p in event.players if p != event.toss_winner))


def test_an_honest_log_has_no_faults(honest):
    assert honest.faults() == []


@pytest.mark.parametrize(
    ("event_type", "change", "fault"),
    [
        (e.MatchOpened, having(rules=RummyRules(rake_bp=0)), "settings are not the table's"),
        (e.SeatTaken, having(fee=1), "fee is 0.01 INR, not 10.00 INR"),
        (ShufflesTaken, having(seeds=("house",)), "not the committed ones"),
        (e.MatchStarted, having(seeds=("house",)), "not those taken"),
        (e.MatchStarted, last_of("stacks", chips=81), "start with 80 chips"),
        (e.HandsDealt, last_of("hands", cards=tuple(READY.split())), "hands do not follow"),
        (e.HandsDealt, having(cut_card="JK"), "cut card does not follow"),
        (e.HandsDealt, having(open_card="JK"), "open card does not follow"),
        (e.HandsDealt, another_toss, "toss does not follow"),
        (e.HandsDealt, having(wild_rank="X"), "wild rank"),
        (e.HandsDealt, having(commitment="00"), "shuffle committed for it"),
        (e.HandsDealt, having(closed_count=3), "wrong size"),
        (e.HandsDealt, last_of("hands", player="zed"), "wrong players"),
        (e.CardDrawn, having(card="XX"), "closed draw"),
        (e.CardDrawn, having(source=DrawSource.OPEN), "could not be drawn"),
        (e.CardDrawn, having(player="zed"), "out of turn"),
        (e.CardDrawn, having(deal_id="other"), "not running"),
        (e.CardDiscarded, having(card="XX"), "card not held"),
        (e.DeckReshuffled, having(cards=("AS",)), "open deck less its top card"),
        (e.DeckReshuffled, having(number=2), "closed draw"),
        (e.HandDeclared, having(valid=True), "misjudged"),
        (e.HandDeclared, having(groups=(tuple(READY.split()),)), "not their hand"),
        (e.TurnMissed, having(in_a_row=3), "wrong count"),
        (e.PlayerDropped, having(points=20), "misscored"),
        (e.PlayerDropped, having(automatic=True), "without missing three turns"),
        (e.DealScored, having(winner="zed"), "had not won"),
        (e.DealScored, having(tiebreaker=True), "chips move"),
        (e.DealScored, last_of("scores", points=1), "scored 1 "),
        (e.DealScored, last_of("hands", points=1), "best arrangement"),
        (e.DealScored, last_of("hands", cards=()), "not those held"),
        (ShuffleRetired, having(secret="00" * 32), "does not match its commitment"),
        (ShuffleRetired, having(secret=None), "without its secret"),
        (ShuffleRetired, lambda event: None, "without its secret"),
        (e.DealScored, lambda event: None, "no deal had just ended"),
        (e.MatchFinished, having(winner="zed"), "prize belongs to"),
        (e.MatchFinished, having(prize=5401, rake=599), "not 54.00 INR and 6.00 INR"),
        (e.MatchFinished, last_of("standings", rank=1), "standings"),
        (e.MatchFinished, last_of("standings", chips=999), "standings"),
    ],
)
def test_the_referee_names_a_planted_fault(honest, event_type, change, fault):
    assert fault in faults_with(honest, event_type, change)


def test_the_referee_rescores_an_automatic_drop(honest):
    assert "misscored" in faults_with(honest, e.PlayerDropped, having(points=1), which=-1)


@pytest.mark.parametrize(
    ("event_type", "change", "fault"),
    [
        (e.FeeRefunded, lambda event: None, "without returning every fee"),
        (e.FeeRefunded, having(fee=2000), "fee is 20.00 INR"),
        (e.FeeRefunded, having(wager_id="other"), "no fee to get back"),
        (e.FeeRefunded, having(cause=CallOffCause.LEFT), "does not apply"),
        (e.MatchVoided, having(stacks=()), "chips retired"),
        (e.TiebreakScheduled, having(players=("asha",)), "no tiebreaker was due"),
    ],
)
def test_the_referee_names_a_fault_in_a_tie_or_a_void(new_table, event_type, change, fault):
    table = new_table().start(WORTH_10, WORTH_10)
    table.stack(WORTH_10, WORTH_10, first=1)
    while table.state.deadline:
        table.expire()
    assert fault in faults_with(table, event_type, change)
