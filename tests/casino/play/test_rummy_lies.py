"""A house can sign whatever it likes. Both verifiers pass whole matches, and find each lie."""

import json
import subprocess
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from games.core import codec
from games.core.receipt import Reading, Shown
from games.rummy import receipt
from games.rummy.commands import Declare, Discard, Drop
from games.rummy.hands.scoring import best_discard
from games.rummy.receipt.moves import MOVES
from tests.games.rummy.rigged import RummyTable

pytestmark = pytest.mark.slow

JUDGE = Path(__file__).parents[2] / "js" / "judge-rummy.js"
MOVE_TYPES = {kind.type_name() for kind in MOVES}


def play(seed):
    """Players keep their best cards, but err, drop and go away."""
    random = Random(seed)
    rules = {"seats": (2, 3, 2, 6)[seed % 4], "deals": 2, "max_turns": random.choice([5, 40, 90])}
    table = RummyTable(seed=seed, **rules).start()
    absent, is_careful = random.choice(["asha", None, None]), random.random() < 0.6
    while not table.seen.last_match:
        seen, whim = table.seen, random.random()
        if not seen.turn or (seen.turn == absent and whim < 0.5):
            table.expire()
        elif whim > 0.95 and table.state.play.deal.allows_drops:
            table.move(Drop())
        else:
            drawn = table.draw("open" if seen.can_draw_open and whim < 0.15 else "closed")
            card, best = best_discard(table.hand(seen.turn), seen.wild_rank)
            if seen.turn == absent:
                table.expire()
            elif (best.valid and is_careful) or random.random() < 0.01:
                laid = tuple(filter(None, (*best.groups, best.ungrouped)))
                table.move(Declare(card, random.choice([laid, None])))
            else:
                table.move(Discard(card if is_careful else drawn))
    return table


def level_match():
    """Each player declares wrongly in one deal, so a tiebreaker decides."""
    table = RummyTable(deals=2).start()
    for loser in ("asha", "bela", "asha"):
        while table.seen.turn != loser:
            table.pass_turn() if table.seen.turn else table.expire()
        table.draw()
        card, *kept = table.hand(loser)
        table.move(Declare(card, (tuple(kept),)))
    return table


def opened_receipts(table):
    """One for each deal, of its first player."""
    events = list(enumerate((json.loads(codec.canonical(one)) for one in table.events), 1))
    started = next(version for version, one in events if one["type"] == "shuffles_taken")
    for dealt in (one for _, one in events if one["type"] == "hands_dealt"):
        deal, items, moves = dealt["deal_id"], [], []
        for version, one in events:
            if one["type"] in MOVE_TYPES:
                moves += [(version, one)] if one["deal_id"] == deal else []
            elif one["type"] != "shuffles_committed" or version < started:
                items.append((version, one))
        yield {"deal": deal, "player": dealt["players"][0], "items": items, "moves": moves}


@pytest.fixture(scope="module")
def honest():
    matches = [*map(play, range(16)), level_match()]
    return [one for table in matches for one in opened_receipts(table)]


def verdicts(contents):
    """On which the two verifiers agree."""
    found = json.loads(
        subprocess.check_output(["node", JUDGE], input=json.dumps(contents).encode())
    )
    for content, verdict in zip(contents, found, strict=True):
        shown, moves = (
            [Shown(one["type"], 1, one, version) for version, one in content[name]]
            for name in ("items", "moves")
        )
        receipt.judge(reading := Reading(content["deal"], content["player"], shown, moves))
        faults = [f"Not true: {sentence}" for sentence in reading.faults]
        assert verdict == {"faults": faults, "unproved": reading.unproved}
    return found


def test_honest_deals_of_every_ending_are_proved_whole(honest):
    for verdict in verdicts(honest):
        assert verdict["faults"] == []
        assert [one for one in verdict["unproved"] if "moves" in one or "ranking" in one] == []
    scored = [one for some in honest for _, one in some["items"] if one["type"] == "deal_scored"]
    assert {one["ending"] for one in scored} == {"declared", "last_player", "max_turns"}
    assert len({score["reason"] for one in scored for score in one["scores"]}) == 5


def another(card):
    return "2S" if card != "2S" else "3S"


def other_player(player):
    return "asha" if player != "asha" else "bela"


def changing(name, change):
    return lambda event: event.update({name: change(event[name])})


def in_last(name, edit):
    return lambda event: edit(event[name][-1])


def more(number):
    return number + 1


def flipped(truth):
    return not truth


def ungroup(hand):
    hand.update(groups=[], labels=[], ungrouped=hand["cards"], points=hand["points"] + 1)


# Each lie is told in the last event of a deal that has these fields.
LIES = {
    "a closed draw": ("card_drawn", {"source": "closed"}, changing("card", another)),
    "an open draw": ("card_drawn", {"source": "open"}, changing("card", another)),
    "a draw out of turn": ("card_drawn", {}, changing("player", other_player)),
    "a move of another deal": ("card_drawn", {}, changing("deal_id", str.upper)),
    "a stacked reshuffle": ("deck_reshuffled", {}, lambda event: event["cards"].reverse()),
    "a card kept out of a reshuffle": ("deck_reshuffled", {}, lambda event: event["cards"].pop()),
    "another reshuffle's order": ("deck_reshuffled", {}, changing("number", more)),
    "a card not held": ("card_discarded", {}, changing("card", str.lower)),
    "a win denied": ("hand_declared", {"valid": True}, changing("valid", flipped)),
    "a win granted": ("hand_declared", {"valid": False}, changing("valid", flipped)),
    "other cards declared": ("hand_declared", {}, lambda event: event["groups"][0].pop()),
    "a miss counted twice": ("turn_missed", {}, changing("in_a_row", more)),
    "another card thrown": ("turn_missed", {}, changing("discarded", another)),
    "a dearer drop": ("player_dropped", {"automatic": False}, changing("points", more)),
    "a dearer absence": ("player_dropped", {"automatic": True}, changing("points", more)),
    "a player put out": ("player_dropped", {"automatic": False}, changing("automatic", flipped)),
    "another winner": ("deal_scored", {}, changing("winner", other_player)),
    "an early end": ("deal_scored", {"ending": "declared"}, lambda e: e.update(ending="max_turns")),
    "a higher score": ("deal_scored", {}, in_last("scores", changing("points", more))),
    "a score left out": ("deal_scored", {}, lambda event: event["scores"].pop()),
    "no chips moved": ("deal_scored", {}, changing("tiebreaker", flipped)),
    "another hand": ("deal_scored", {}, in_last("hands", lambda hand: hand["cards"].pop())),
    "a worse arrangement": ("deal_scored", {}, in_last("hands", ungroup)),
}


def forged(honest, kind, having, edit):
    """Each receipt in which the lie can be told, with the version that tells it."""
    for content in honest:
        for version, event in reversed([*content["items"], *content["moves"]]):
            is_own = event.get("deal_id", content["deal"]) == content["deal"]
            if is_own and event["type"] == kind and having.items() <= event.items():
                copy = deepcopy(content)
                edit(dict([*copy["items"], *copy["moves"]])[version])
                yield copy, version
                break


@pytest.mark.parametrize("lie", LIES)
def test_a_lie_in_a_deal_is_found_where_it_is_told(honest, lie):
    contents, versions = zip(*forged(honest, *LIES[lie]), strict=True)
    for verdict, version in zip(verdicts(contents), versions, strict=True):
        assert verdict["faults"][0].startswith(f"Not true: Event {version} (")


def test_a_draw_after_a_reshuffle_is_from_the_new_order(honest):
    contents, versions = [], []
    for content in deepcopy(honest):
        reshuffles = (at for at, one in content["moves"] if one["type"] == "deck_reshuffled")
        since = next(reshuffles, None)
        later = ((at, one) for at, one in content["moves"] if since and at > since)
        for at, draw in [(at, one) for at, one in later if one.get("source") == "closed"][:1]:
            draw["card"] = another(draw["card"])
            contents.append(content)
            versions.append(at)
    assert contents
    for verdict, version in zip(verdicts(contents), versions, strict=True):
        assert verdict["faults"][0].startswith(f"Not true: Event {version} (card drawn)")


def swap_places(end):
    first, second, *_ = end["standings"]
    first["rank"], second["rank"], end["winner"] = second["rank"], first["rank"], second["player"]


@pytest.mark.parametrize(
    "edit",
    [
        swap_places,
        in_last("standings", changing("rank", more)),
        in_last("standings", changing("chips", more)),
        lambda end: end["standings"].pop(),
    ],
)
def test_a_false_ranking_is_found(honest, edit):
    contents = [content for content, _ in forged(honest, "match_finished", {}, edit)]
    assert len(contents) == len(honest)
    for verdict in verdicts(contents):
        assert verdict["faults"][0].startswith("Not true: The ranking follows")


def test_a_deal_or_a_tiebreaker_that_is_not_counted_is_found(honest):
    level, contents = honest[-3], []
    for version, event in level["items"]:
        if event["type"] == "deal_scored" and event["deal_id"] != level["deal"]:
            contents.append(level | {"items": [i for i in level["items"] if i[0] != version]})
    faults = [verdict["faults"][0] for verdict in verdicts(contents)]
    assert [one.startswith("Not true: The ranking follows") for one in faults] == [True, True]
