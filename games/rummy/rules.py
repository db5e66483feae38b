"""The numbers that are fixed, and those that a table sets."""

from typing import Annotated

from msgspec import Meta, Struct

from games.core.fields import BASIS_POINTS, MAX_AMOUNT, MAX_SECONDS, MONEY, Seconds

HAND_SIZE = 13
MAX_DEALS = 6
MAX_POINTS = 80
CHIPS_PER_DEAL = 80
FIRST_DROP_POINTS = 20
MIDDLE_DROP_POINTS = 40
MISSED_TURNS_TO_DROP = 3
SEED_SECONDS = 5


class RummyRules(Struct, frozen=True, forbid_unknown_fields=True):
    """A Deals Rummy table's settings. A match keeps those in force at its first join."""

    seats: Annotated[
        int,
        Meta(ge=2, le=6, title="Seats", description="A match starts when every seat is taken."),
    ] = 2
    deals: Annotated[
        int,
        Meta(
            ge=1,
            le=MAX_DEALS,
            title="Deals",
            description="Deals in a match. Each player starts with 80 chips per deal.",
        ),
    ] = 2
    entry_fee: Annotated[
        int,
        Meta(
            ge=0,
            le=MAX_AMOUNT,
            title="Entry fee",
            description="Held from each player on joining. 0 makes a free table.",
        ),
        MONEY,
    ] = 1000
    rake_bp: Annotated[
        int,
        Meta(
            ge=0,
            le=BASIS_POINTS,
            title="Rake (basis points)",
            description="The house's share of the fees, rounded down. 1000 is 10%.",
        ),
    ] = 1000
    wait_seconds: Annotated[
        Seconds,
        Meta(
            title="Wait for players (seconds)",
            description="A match that is not full this long after its first join is refunded.",
        ),
    ] = 600
    turn_seconds: Annotated[
        Seconds,
        Meta(title="Turn (seconds)", description="The time to draw and then discard or declare."),
    ] = 30
    pause_seconds: Annotated[
        int,
        Meta(
            ge=0,
            le=MAX_SECONDS,
            title="Pause between deals (seconds)",
            description="The time from the end of one deal to the start of the next.",
        ),
    ] = 5
    tiebreak_seconds: Annotated[
        Seconds,
        Meta(
            title="Pause before a tiebreaker (seconds)",
            description="The time from a tie for the most chips to the deal that breaks it.",
        ),
    ] = 10
    max_turns: Annotated[
        int,
        Meta(
            ge=1,
            le=10_000,
            title="Most turns in a deal",
            description="After this many turns, the hand with the fewest points wins the deal.",
        ),
    ] = 300
