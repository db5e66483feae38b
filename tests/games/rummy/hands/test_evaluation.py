import pytest

from games.core.parsing import parse
from games.core.refusals import Malformed
from games.rummy.hands.evaluation import EvaluationRequest, evaluate
from tests.games.rummy.rigged import READY, WORTH_10, WORTH_80


def evaluated(**body):
    return evaluate(parse({"wild_rank": "2"} | body, EvaluationRequest))


def test_cards_come_back_in_their_best_groups():
    found = evaluated(cards=WORTH_10.lower().replace("t", "10").split())
    assert (found.valid, found.points, found.ungrouped) == (False, 10, ("AD",))
    assert sorted(found.labels) == ["pure_sequence", "pure_sequence", "set"]
    assert found.reason == "Every card must be in a group. Left over: AD."


def test_groups_can_be_wrong_in_a_hand_worth_nothing():
    cards = READY.split()
    found = evaluated(groups=[cards[:4], cards[4:10], cards[10:]])
    assert (found.valid, found.points) == (False, 0)
    assert found.labels == ("pure_sequence", "invalid", "set")
    assert "7S 8H" in found.reason


def test_fourteen_cards_name_the_best_discard():
    found = evaluated(cards=["AC", *READY.split()])
    assert (found.discard, found.valid, found.reason) == ("AC", True, None)


def test_the_best_discard_is_no_joker_when_every_choice_scores_80():
    found = evaluated(cards=["2D", *WORTH_80.split()])
    assert (found.points, found.discard[0] in "ATJQK") == (80, True)


@pytest.mark.parametrize(
    ("body", "code", "attr"),
    [
        ({}, "required", "cards"),
        ({"cards": READY.split(), "groups": [READY.split()]}, "invalid", "groups"),
        ({"cards": READY.split()[1:]}, "wrong_card_count", "cards"),
        ({"cards": [*READY.split(), "AS", "AH"]}, "wrong_card_count", "cards"),
        ({"groups": [READY.split(), ["AS"]]}, "wrong_card_count", "groups"),
        ({"groups": []}, "wrong_card_count", "groups"),
        ({"groups": [READY.split(), []]}, "min_length", "groups.1"),
        ({"cards": ["JK"] * 3 + READY.split()[3:]}, "too_many_copies", "cards"),
        ({"cards": ["1X", *READY.split()[1:]]}, "unknown_card", "cards.0"),
        ({"cards": ["AS"] * 1000}, "max_length", "cards"),
        ({"cards": READY.split(), "wild_rank": "JK"}, "unknown_rank", "wild_rank"),
    ],
)
def test_a_request_that_is_no_hand_is_refused(body, code, attr):
    with pytest.raises(Malformed) as caught:
        evaluated(**body)
    assert (caught.value.code, caught.value.attr) == (code, attr)
