"""How deals and matches came out, in the shapes that events, records and views share."""

from enum import StrEnum

from msgspec import Struct

from games.core.cards import Card
from games.core.fields import Money
from games.core.records import DealStatus, MatchStatus
from games.rummy.hands.groups import GroupLabel, Groups


class DealEnding(StrEnum):
    DECLARED = "declared"
    LAST_PLAYER = "last_player"
    MAX_TURNS = "max_turns"


class ScoreReason(StrEnum):
    WON = "won"
    HAND = "hand"
    DROPPED = "dropped"
    AUTO_DROPPED = "auto_dropped"
    WRONG_DECLARATION = "wrong_declaration"


class CallOffCause(StrEnum):
    LEFT = "left"
    RELEASED = "released"  # by the house, which does not say why
    WAITED_TOO_LONG = "waited_too_long"
    TABLE_CLOSED = "table_closed"
    NOBODY_MOVED = "nobody_moved"
    VOIDED = "voided"  # by a manager

    @property
    def cancels(self) -> bool:
        """Whether one seat's fee is taken back, as against a whole match being voided."""
        return self in (CallOffCause.LEFT, CallOffCause.RELEASED)


class Score(Struct, frozen=True):
    player: str
    name: str
    points: int
    reason: ScoreReason


class ShownHand(Struct, frozen=True):
    """A hand at the end of a deal, in its best arrangement. `labels` has one entry per group.

    `points` is what the cards are worth, which is not the score of a winner or of a drop.
    """

    player: str
    name: str
    cards: tuple[Card, ...]
    groups: Groups
    labels: tuple[GroupLabel, ...]
    ungrouped: tuple[Card, ...]
    points: int


class RummyDealResult(Struct, frozen=True):
    """What everyone may know of a deal. Only a finished one has a winner and scores."""

    id: str
    number: int
    tiebreaker: bool
    status: DealStatus
    wild_rank: str
    cut_card: Card
    winner: str | None = None
    ending: DealEnding | None = None
    scores: tuple[Score, ...] = ()


class RummyDealCards(Struct, frozen=True):
    wild_rank: str
    cut_card: Card
    hands: tuple[ShownHand, ...]


class Standing(Struct, frozen=True):
    """There is no rank before a match starts, or once it is void."""

    player: str
    name: str
    chips: int
    rank: int | None


class RummyMatchSummary(Struct, frozen=True):
    """`prize` and `rake` are what was paid, so 0 until the match has a winner.

    `void_reason` is what the manager wrote, if one voided it.
    """

    id: str
    status: MatchStatus
    winner: str | None
    winner_name: str | None
    prize: Money
    rake: Money
    standings: tuple[Standing, ...]
    deals: tuple[RummyDealResult, ...]
    void_cause: CallOffCause | None
    void_reason: str | None = None
