"""How each score of a Rummy deal was reached."""

from collections.abc import Iterator, Sequence

from games.core.cards import Card
from games.core.story import Group, Reckoning, Source, counted, in_words
from games.rummy import events
from games.rummy.hands.groups import GroupLabel, Groups, labels
from games.rummy.hands.scoring import card_points
from games.rummy.results import Score, ScoreReason, ShownHand
from games.rummy.rules import FIRST_DROP_POINTS, MAX_POINTS, MISSED_TURNS_TO_DROP


def reckonings(source: Source, wild_rank: str) -> list[Reckoning]:
    told = [happening.event for happening in source.happenings]
    scored = told[-1]
    if not isinstance(scored, events.DealScored) or len(scored.hands) < len(scored.scores):
        return []
    declared = {event.player: event for event in told if isinstance(event, events.HandDeclared)}
    found = []
    for score, hand in zip(scored.scores, scored.hands, strict=True):
        groups = arranged(hand.groups, hand.labels, hand.ungrouped)
        declaration = declared.get(score.player)
        if declaration and declaration.groups is not None:
            as_sent = labels(declaration.groups, wild_rank)
            groups = arranged(declaration.groups, as_sent, declaration.ungrouped or ())
        fault = declaration.reason if declaration else None
        name = source.names[score.player]
        working = (*_points(name, score, hand, wild_rank, fault), _chips(score, scored, source))
        found.append(Reckoning(name, counted(score.points, "point"), working, groups))
    return found


def arranged(
    groups: Groups, found: Sequence[GroupLabel], ungrouped: Sequence[Card]
) -> tuple[Group, ...]:
    titles = map(in_words, found)
    loose = (Group(tuple(ungrouped), "Ungrouped"),) if ungrouped else ()
    return (*map(Group, groups, titles), *loose)


def _points(
    name: str, score: Score, hand: ShownHand, wild_rank: str, fault: str | None
) -> Iterator[str]:
    match score.reason:
        case ScoreReason.WON:
            yield "The winner of a deal scores nothing."
        case ScoreReason.WRONG_DECLARATION:
            yield f"A wrong declaration scores {MAX_POINTS}, whatever the cards. {fault}"
        case ScoreReason.DROPPED:
            when = "before drawing any" if score.points == FIRST_DROP_POINTS else "after drawing a"
            yield f"A drop {when} card scores {score.points}, whatever the cards."
        case ScoreReason.AUTO_DROPPED:
            yield (
                f"The system dropped {name} after {MISSED_TURNS_TO_DROP} missed turns in a "
                "row, which scores the points of the hand."
            )
            yield from _hand_points(hand, wild_rank)
        case ScoreReason.HAND:
            yield from _hand_points(hand, wild_rank)


def _hand_points(hand: ShownHand, wild_rank: str) -> Iterator[str]:
    pure = hand.labels.count(GroupLabel.PURE_SEQUENCE)
    if pure and pure + hand.labels.count(GroupLabel.IMPURE_SEQUENCE) >= 2:
        counting = hand.ungrouped
        yield "The hand has a pure sequence and a second one, so only ungrouped cards count."
    else:
        counting = (*(card for group in hand.groups for card in group), *hand.ungrouped)
        lacking = "second sequence" if pure else "pure sequence"
        yield f"Even at its best the hand has no {lacking}, so every card counts."
    values = [card_points([card], wild_rank) for card in counting]
    capped = f", capped at {MAX_POINTS}" if sum(values) > MAX_POINTS else ""
    jokers = " Jokers count 0." if 0 in values else ""
    if values:
        yield f"{' + '.join(map(str, values))} = {sum(values)}{capped}.{jokers}"
    else:
        yield "No card is ungrouped."


def _chips(score: Score, scored: events.DealScored, source: Source) -> str:
    if scored.tiebreaker:
        return "A tiebreaker moves no chips."
    if score.player != scored.winner:
        return f"Pays {counted(score.points, 'chip')} to {source.names[scored.winner]}."
    losers = [other for other in scored.scores if other.player != scored.winner]
    parts = " + ".join(f"{loser.points} from {source.names[loser.player]}" for loser in losers)
    return f"Takes {parts} = {counted(sum(loser.points for loser in losers), 'chip')}."
