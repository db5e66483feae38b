"""A card is its rank then its suit, as in "AS" or "TD". The printed joker is "JK"."""

from games.core.refusals import Malformed, quoted

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JOKER: Card = "JK"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_KNOWN = frozenset((*DECK, JOKER))


def parse_card(text: str, attr: str | None = None) -> Card:
    card = _normal_spelling(text)
    if card not in _KNOWN:
        raise Malformed(
            "unknown_card",
            f"{quoted(text)} is not a card. Write the rank then the suit, as in AS, TD or 7H.",
            attr,
        )
    return card


def parse_rank(text: str, attr: str | None = None) -> str:
    rank = _normal_spelling(text)
    if len(rank) != 1 or rank not in RANKS:
        raise Malformed(
            "unknown_rank", f"{quoted(text)} is not a rank. Use A, 2 to 9, T, J, Q or K.", attr
        )
    return rank


def _normal_spelling(text: str) -> str:
    # upper() would turn some letters outside ASCII, such as the long s, into a suit.
    return text.strip().upper().replace("10", "T") if text.isascii() else text
