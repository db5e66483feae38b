"""Checks the cards that a dealer enters against the drawing rules and the shoe."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.baccarat.cards.tableau import Hands, lay_out
from games.baccarat.rules import BaccaratRules
from games.core.cards import Card
from games.core.refusals import Refused


def hands_so_far(rules: BaccaratRules, cards: Sequence[Card], seen: Mapping[Card, int]) -> Hands:
    """`seen` counts the cards of the shoe's other deals."""
    hands = lay_out(rules.tableau, cards)
    if len(hands.cards) < len(cards):
        raise Refused(
            "too_many_cards",
            f"The deal is complete after {len(hands.cards)} cards, {_totals(hands)}, "
            f"but {len(cards)} were entered.",
            "cards",
        )
    copies = Counter(seen)
    for index, card in enumerate(cards):
        copies[card] += 1
        if copies[card] > rules.decks:
            raise Refused(
                "too_many_copies",
                f"This would be copy {copies[card]} of {card}, and the shoe holds {rules.decks}.",
                f"cards.{index}",
            )
    return hands


def complete_hands(rules: BaccaratRules, cards: Sequence[Card], seen: Mapping[Card, int]) -> Hands:
    hands = hands_so_far(rules, cards, seen)
    if hands.draws_next:
        raise Refused(
            "too_few_cards",
            f"{hands.draws_next.title()} takes card {len(cards) + 1}, {_totals(hands)}.",
            "cards",
        )
    return hands


def _totals(hands: Hands) -> str:
    return f"with Player on {hands.player.total} and Banker on {hands.banker.total}"
