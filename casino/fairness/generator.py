"""The generator's output for a test lab, by the functions and the entropy that play uses.

No player's seed is mixed in, which is the case in which the house's secret stands alone.
"""

from collections.abc import Iterator
from itertools import chain

from casino.tables.path import vault
from games.baccarat.cards.shoe import shuffled_shoe
from games.core.cards import DECK, Card
from games.core.shuffle import FairDice
from games.rummy.play.deck import lay_out

# Play takes a new secret for each shuffle, and so does this: once in an eight-deck shoe's words.
WORDS_PER_SECRET = 8 * len(DECK)


def raw_bytes(count: int) -> Iterator[bytes]:
    for left in range(count, 0, -4 * WORDS_PER_SECRET):
        yield FairDice(_secret(), (), "cards").raw(WORDS_PER_SECRET)[:left]


def shoe(decks: int) -> list[Card]:
    """First card first, before the burn."""
    return shuffled_shoe(_secret(), (), decks)


def rummy_pack(decks: int) -> list[Card]:
    """In the order of dealing. Two players use one deck, and any more use two."""
    dealt = lay_out(_secret(), (), players=decks + 1)
    rounds = zip(*dealt.hands, strict=True)
    return [*chain.from_iterable(rounds), dealt.cut_card, dealt.open_card, *dealt.closed]


def _secret() -> str:
    return vault.source.secret_for(table_name="").hex()
