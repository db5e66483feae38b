"""What can happen at a rummy table. views.redact says who sees which cards."""

from msgspec import Struct

from games.core.cards import Card
from games.core.events import Event
from games.core.fields import Money
from games.rummy.commands import DrawSource
from games.rummy.hands.groups import Groups
from games.rummy.results import CallOffCause, DealEnding, Score, ShownHand, Standing
from games.rummy.rules import RummyRules


class DealtHand(Struct, frozen=True):
    player: str
    cards: tuple[Card, ...]


class Stack(Struct, frozen=True):
    player: str
    chips: int


class MatchEvent(Event, frozen=True):
    match_id: str


class DealEvent(MatchEvent, frozen=True):
    deal_id: str


class MatchOpened(MatchEvent, frozen=True):
    """The first player is joining, and the settings freeze."""

    in_receipts = True

    rules: RummyRules


class SeatTaken(MatchEvent, frozen=True):
    """`by_ticket`: the fee comes from the ticket whose id is `wager_id`, and not from a wallet."""

    in_receipts = True

    wager_id: str
    player: str
    name: str
    fee: Money
    client_seed: str | None
    by_ticket: bool = False
    will_seed: bool = False


class SeatSeeded(MatchEvent, frozen=True):
    """`commitment` is the first of those that the player had been shown."""

    in_receipts = True

    player: str
    client_seed: str
    commitment: str


class FeeRefunded(MatchEvent, frozen=True):
    in_receipts = True

    wager_id: str
    player: str
    fee: Money
    cause: CallOffCause


class MatchStarted(MatchEvent, frozen=True):
    in_receipts = True

    stacks: tuple[Stack, ...]
    commitments: tuple[str, ...]
    seeds: tuple[str, ...]


class HandsDealt(DealEvent, frozen=True):
    """`players` are in seat order. `hands` holds only those that the viewer may see.

    `full_receipts`: none of this deal's is valid without its moves and its secret.
    """

    hides_cards = True
    in_receipts = True

    number: int
    tiebreaker: bool
    commitment: str
    players: tuple[str, ...]
    toss_winner: str
    cut_card: Card
    wild_rank: str
    open_card: Card
    closed_count: int
    hands: tuple[DealtHand, ...]
    full_receipts: bool = False


class CardDrawn(DealEvent, frozen=True):
    hides_cards = True

    player: str
    source: DrawSource
    card: Card | None


class CardDiscarded(DealEvent, frozen=True):
    player: str
    card: Card


class HandDeclared(DealEvent, frozen=True):
    """`card` went to the finish slot, and from there to the open deck if the hand was wrong."""

    hides_cards = True

    player: str
    valid: bool
    card: Card | None
    groups: Groups | None
    ungrouped: tuple[Card, ...] | None
    arranged_by_server: bool
    reason: str | None


class TurnMissed(DealEvent, frozen=True):
    """The system ended an absent player's turn, discarding the card they had drawn, if any."""

    player: str
    in_a_row: int
    discarded: Card | None


class PlayerDropped(DealEvent, frozen=True):
    """`automatic`: the system dropped an absent player."""

    player: str
    points: int
    automatic: bool


class DeckReshuffled(DealEvent, frozen=True):
    """`cards` are as they lay in the open deck, bottom first, and not in their new order."""

    number: int
    cards: tuple[Card, ...]


class DealScored(DealEvent, frozen=True):
    """Each loser's points go to the winner as chips, unless this is the tiebreaker."""

    in_receipts = True
    ranks_match = True

    tiebreaker: bool
    winner: str
    ending: DealEnding
    scores: tuple[Score, ...]
    hands: tuple[ShownHand, ...]


class DealAbandoned(DealEvent, frozen=True):
    """The match is being voided in the middle of this deal."""

    in_receipts = True

    hands: tuple[ShownHand, ...]


class TiebreakScheduled(MatchEvent, frozen=True):
    players: tuple[str, ...]


class MatchFinished(MatchEvent, frozen=True):
    """`wager_id` is the winner's seat."""

    in_receipts = True
    owned_fields = {"wager_id": "winner", "prize": "winner", "rake": "winner"}

    winner: str
    wager_id: str
    prize: Money
    rake: Money
    standings: tuple[Standing, ...]


class MatchVoided(MatchEvent, frozen=True):
    """Follows the refund of every fee. `reason` is the manager's, if one gave the order."""

    in_receipts = True

    cause: CallOffCause
    reason: str
    stacks: tuple[Stack, ...]


EVENTS: tuple[type[Event], ...] = (
    MatchOpened,
    SeatTaken,
    SeatSeeded,
    FeeRefunded,
    MatchStarted,
    HandsDealt,
    CardDrawn,
    CardDiscarded,
    HandDeclared,
    TurnMissed,
    PlayerDropped,
    DeckReshuffled,
    DealScored,
    DealAbandoned,
    TiebreakScheduled,
    MatchFinished,
    MatchVoided,
)
