"""Judging a hand away from any table."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from games.core.cards import Card, parse_card, parse_rank
from games.core.fields import CardText
from games.core.refusals import Malformed
from games.rummy.commands import CardTexts, GroupTexts, parse_groups
from games.rummy.hands.groups import GroupLabel, Groups, declaration_fault, labels
from games.rummy.hands.scoring import best_arrangement, best_discard, hand_points
from games.rummy.play.deck import MOST_DECKS
from games.rummy.rules import HAND_SIZE


class EvaluationRequest(Struct, frozen=True):
    """Send `cards` (13, or 14 after a draw) for the best arrangement, or `groups` to be judged."""

    wild_rank: Annotated[str, Meta(max_length=16, examples=["7"])]
    cards: CardTexts | None = None
    groups: GroupTexts | None = None


class Evaluation(Struct, frozen=True):
    """`points` is always the best arrangement's, so groups can be invalid at 0 points.

    `labels` has one entry per group. `reason` says why the hand is not valid. `discard` is the
    best card to part with when 14 were sent, and the rest describes the other 13.
    """

    valid: bool
    points: int
    groups: Groups
    labels: tuple[GroupLabel, ...]
    ungrouped: tuple[Card, ...]
    reason: str | None
    discard: Card | None = None


def evaluate(request: EvaluationRequest) -> Evaluation:
    wild_rank = parse_rank(request.wild_rank, "wild_rank")
    if request.cards is not None and request.groups is not None:
        raise Malformed("invalid", "Send cards or groups, not both.", "groups")
    if request.groups is not None:
        return _judge(parse_groups(request.groups), wild_rank)
    if request.cards is not None:
        return _arrange(request.cards, wild_rank)
    raise Malformed("required", "Send cards or groups.", "cards")


def _judge(groups: Groups, wild_rank: str) -> Evaluation:
    cards = [card for group in groups for card in group]
    _check_hand(cards, (HAND_SIZE,), "groups")
    reason = declaration_fault(groups, wild_rank)
    points = hand_points(cards, wild_rank)
    return Evaluation(reason is None, points, groups, labels(groups, wild_rank), (), reason)


def _arrange(texts: Sequence[CardText], wild_rank: str) -> Evaluation:
    cards = [parse_card(text, f"cards.{place}") for place, text in enumerate(texts)]
    _check_hand(cards, (HAND_SIZE, HAND_SIZE + 1), "cards")
    if len(cards) == HAND_SIZE:
        discard, best = None, best_arrangement(cards, wild_rank)
    else:
        discard, best = best_discard(cards, wild_rank)
    reason = declaration_fault(best.groups, wild_rank, best.ungrouped)
    found = labels(best.groups, wild_rank)
    return Evaluation(best.valid, best.points, best.groups, found, best.ungrouped, reason, discard)


def _check_hand(cards: Sequence[Card], sizes: Sequence[int], attr: str) -> None:
    if len(cards) not in sizes:
        wanted = " or ".join(map(str, sizes))
        raise Malformed("wrong_card_count", f"Send {wanted} cards, not {len(cards)}.", attr)
    [(card, copies)] = Counter(cards).most_common(1)
    if copies > MOST_DECKS:
        detail = f"{card} appears {copies} times, but two decks hold only two."
        raise Malformed("too_many_copies", detail, attr)
