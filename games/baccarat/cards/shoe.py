"""The shoe: its order, burn and cut card when automatic, and its count of cards when physical."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.baccarat.cards.scoreboards import bead_code
from games.baccarat.cards.tableau import value
from games.baccarat.results import Place, Result
from games.baccarat.rules import BaccaratRules
from games.core.cards import DECK, Card
from games.core.shuffle import FairDice

CARDS_BEHIND_CUT_CARD = 16


def shuffled_shoe(secret: str, seeds: Sequence[str], decks: int) -> list[Card]:
    return FairDice(secret, seeds, "cards").shuffled(DECK * decks)


class Burn(Struct, frozen=True):
    """The first card is shown, and that many more go unseen."""

    shown: Card
    unseen: int

    @classmethod
    def of(cls, order: Sequence[Card]) -> "Burn":
        return cls(order[0], value(order[0]) or 10)

    @property
    def size(self) -> int:
        return 1 + self.unseen


class Shoe(Struct, frozen=True):
    """Holds no card that has not come out. A physical shoe has no commitment, seeds or burn."""

    number: int
    rules: BaccaratRules
    commitment: str | None
    seeds: tuple[str, ...]
    burn: Burn | None
    in_use: bool = True
    dealt: int = 0
    deals_with_cut_card_out: int = 0
    beads: tuple[str, ...] = ()
    copies: dict[Card, int] = {}  # entered so far; only a physical shoe needs the count

    @property
    def drawn(self) -> int:
        return self.dealt + (self.burn.size if self.burn else 0)

    @property
    def cards_left(self) -> int:
        return len(DECK) * self.rules.decks - self.drawn

    @property
    def cut_card_out(self) -> bool:
        return self.rules.automatic and self.cards_left < CARDS_BEHIND_CUT_CARD

    @property
    def spent(self) -> bool:
        """The deal that brought out the cut card is finished, and one more has been dealt."""
        return self.deals_with_cut_card_out >= 2

    @property
    def next_place(self) -> Place:
        return Place(self.number, len(self.beads) + 1, self.drawn if self.rules.automatic else None)

    def after(self, result: Result) -> "Shoe":
        shoe = self._recount(added=result.cards)
        return replace(
            shoe,
            beads=(*self.beads, bead_code(result)),
            deals_with_cut_card_out=self.deals_with_cut_card_out + shoe.cut_card_out,
        )

    def corrected(self, previous: Result, result: Result) -> "Shoe":
        index = result.place.number - 1
        beads = (*self.beads[:index], bead_code(result), *self.beads[index + 1 :])
        return replace(self._recount(added=result.cards, removed=previous.cards), beads=beads)

    def copies_without(self, cards: Sequence[Card]) -> Counter[Card]:
        return Counter(self.copies) - Counter(cards)

    def _recount(self, added: Sequence[Card], removed: Sequence[Card] = ()) -> "Shoe":
        copies = {} if self.rules.automatic else self.copies_without(removed) + Counter(added)
        return replace(self, dealt=self.dealt + len(added) - len(removed), copies=dict(copies))
