"""A rummy table's state. It holds the cards that came out, and never the undealt order."""

from msgspec import Struct

from games.core.cards import Card
from games.core.records import DealStatus, MatchStatus
from games.core.table import TableState
from games.rummy.hands.groups import is_joker
from games.rummy.hands.scoring import without
from games.rummy.results import CallOffCause, RummyDealResult, ScoreReason
from games.rummy.rules import FIRST_DROP_POINTS, MIDDLE_DROP_POINTS, RummyRules


class Seat(Struct, frozen=True):
    player: str
    name: str
    wager_id: str
    client_seed: str | None
    chips: int = 0
    will_seed: bool = False


class Hand(Struct, frozen=True):
    """One player's part in a deal. `points` is fixed when they go out."""

    player: str
    cards: tuple[Card, ...]
    has_ever_drawn: bool = False
    missed_turns: int = 0
    out_because: ScoreReason | None = None
    points: int | None = None

    @property
    def drop_points(self) -> int:
        return MIDDLE_DROP_POINTS if self.has_ever_drawn else FIRST_DROP_POINTS


class Deal(Struct, frozen=True, kw_only=True):
    match_id: str
    id: str
    number: int
    tiebreaker: bool
    commitment: str
    cut_card: Card
    wild_rank: str
    hands: tuple[Hand, ...]  # in order of play, from the winner of the toss
    turn: str
    open_deck: tuple[Card, ...]  # bottom first
    closed_count: int
    turns_taken: int = 0
    drawn_card: Card | None = None
    anything_discarded: bool = False
    reshuffles: int = 0
    reshuffled_cards: tuple[Card, ...] = ()  # as they went in
    declared_by: str | None = None

    @property
    def ids(self) -> tuple[str, str]:
        """The first two fields of each of this deal's events."""
        return self.match_id, self.id

    @property
    def turn_number(self) -> int:
        return self.turns_taken + 1

    def hand_of(self, player: str | None) -> Hand | None:
        return next((hand for hand in self.hands if hand.player == player), None)

    @property
    def hand_on_turn(self) -> Hand:
        for hand in self.hands:
            if hand.player == self.turn:
                return hand
        raise ValueError("The player on turn has no hand.")

    @property
    def kept_cards(self) -> tuple[Card, ...]:
        """The hand on turn, less the card just drawn."""
        cards = self.hand_on_turn.cards
        return without(cards, self.drawn_card) if self.drawn_card else cards

    @property
    def still_in(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.out_because is None]

    @property
    def open_card(self) -> Card | None:
        return self.open_deck[-1] if self.open_deck else None

    @property
    def can_draw_open(self) -> bool:
        if self.drawn_card or self.declared_by:
            return False
        return not (self.anything_discarded and is_joker(self.open_deck[-1], self.wild_rank))

    @property
    def allows_drops(self) -> bool:
        return len(self.hands) > 2

    def result(self, status: DealStatus) -> RummyDealResult:
        return RummyDealResult(
            self.id, self.number, self.tiebreaker, status, self.wild_rank, self.cut_card
        )


class Match(Struct, frozen=True):
    id: str
    rules: RummyRules
    status: MatchStatus = MatchStatus.WAITING
    seats: tuple[Seat, ...] = ()
    commitments: tuple[str, ...] = ()
    seeds: tuple[str, ...] = ()
    deal: Deal | None = None
    results: tuple[RummyDealResult, ...] = ()
    anybody_moved: bool = False
    winner: str | None = None
    prize: int = 0
    rake: int = 0
    void_cause: CallOffCause | None = None
    void_reason: str | None = None

    @property
    def waiting(self) -> bool:
        return self.status is MatchStatus.WAITING

    @property
    def full(self) -> bool:
        return len(self.seats) == self.rules.seats

    @property
    def seeds_awaited(self) -> set[str]:
        """The players whose promised seeds the match is waiting for."""
        promised = (seat for seat in self.seats if seat.will_seed and self.waiting)
        return {seat.player for seat in promised if not seat.client_seed}

    def is_seated(self, player: str | None) -> bool:
        return any(seat.player == player for seat in self.seats)

    def seat_of(self, player: str) -> Seat:
        return next(seat for seat in self.seats if seat.player == player)

    @property
    def leaders(self) -> tuple[str, ...]:
        most = max(seat.chips for seat in self.seats)
        return tuple(seat.player for seat in self.seats if seat.chips == most)

    @property
    def tiebreak_winner(self) -> str | None:
        return next((result.winner for result in self.results if result.tiebreaker), None)


class Play(Struct, frozen=True):
    match: Match | None = None
    last_match: Match | None = None
    last_deal: RummyDealResult | None = None

    @property
    def deal(self) -> Deal | None:
        return self.match.deal if self.match else None


Table = TableState[RummyRules, Play]


def rules_in_force(table: Table) -> RummyRules:
    return table.play.match.rules if table.play.match else table.rules
