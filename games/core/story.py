"""How a game explains a deal or a match to staff.

A game that has a `story` module beside its `game` module is its own Storyteller. It is handed
only events that were redacted for the reader, so it cannot give a hidden card away.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Protocol, runtime_checkable

from msgspec import Struct

from games.core.cards import JOKER, SUITS, Card
from games.core.events import Event
from games.core.money import format_money

_SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))


class Happening(Struct, frozen=True):
    id: str
    at: datetime
    actor: str | None
    event: Event


class Source(Struct, frozen=True):
    """What a story is told from. Of what may be thousands of wagers, it explains only `wagers`."""

    happenings: Sequence[Happening]
    currency: str
    names: Mapping[str, str]
    wagers: frozenset[str] = frozenset()

    def money(self, amount: int, currency: str | None = None) -> str:
        return format_money(amount, currency or self.currency)


class Group(Struct, frozen=True):
    """Cards that lie together. None is a card face down."""

    cards: tuple[Card | None, ...]
    label: str = ""


class Row(Struct, frozen=True):
    """A hand, or the decks. It stays on the table until a later step has a row with its `key`."""

    key: str
    title: str
    groups: tuple[Group, ...]
    note: str = ""


class Step(Struct, frozen=True):
    """`rows` are those that the step changed. `for_absent`: the system acted for a player."""

    happening: Happening
    text: str
    rows: tuple[Row, ...] = ()
    for_absent: bool = False


class Reckoning(Struct, frozen=True):
    """How one figure was reached."""

    title: str
    figure: str
    working: tuple[str, ...]
    groups: tuple[Group, ...] = ()


class Version(Struct, frozen=True):
    """A deal on one side of a correction."""

    outcome: str
    rows: tuple[Row, ...]
    paid: Mapping[str, int]  # by currency


class Correction(Struct, frozen=True):
    """The happening's actor is the approver. `owed` is what wallets could not repay."""

    happening: Happening
    number: int
    reason: str
    requested_by: str | None
    before: Version
    after: Version
    owed: Mapping[str, int]


class Story(Struct, frozen=True):
    """`wagers` has the working of each payout that was asked for."""

    outcome: str = ""
    steps: Sequence[Step] = ()
    reckonings: Sequence[Reckoning] = ()
    corrections: Sequence[Correction] = ()
    wagers: Mapping[str, Sequence[str]] = {}
    wild_rank: str = ""


class Storyteller(Protocol):
    """Only the events of the `TOLD` types are read, which spares a page each wager's own."""

    TOLD: tuple[type[Event], ...]

    def tell(self, source: Source) -> Story:
        """The story of one deal's events, or of one match's."""

    def follows_from(self, source: Source, secret: str, seeds: Sequence[str]) -> bool:
        """Whether the cards of a deal that has ended are those that this shuffle gives."""


class Showing(Struct, frozen=True):
    """How one player did, apart from money. `for_absent`: the system dropped them."""

    text: str
    for_absent: bool = False


@runtime_checkable
class Scorekeeper(Protocol):
    """A `story` module that has more to say of a player than their wagers do."""

    def showing(self, record: Struct, player: str) -> Showing | None:
        """From a deal's result or a match's summary."""


def percent(basis_points: int) -> str:
    return f"{basis_points / 100:g}%"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spoken(card: Card) -> str:
    """A card as it stands in a sentence: "10♦" or "the printed joker"."""
    if card == JOKER:
        return "the printed joker"
    return rank_name(card[0]) + _SUIT_SIGNS[card[1]]


def rank_name(rank: str) -> str:
    return "10" if rank == "T" else rank


def in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
