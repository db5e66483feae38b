"""What a player can ask of a rummy table."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from games.core.actors import Power
from games.core.cards import parse_card
from games.core.commands import ANY_STATUS, RUNNING, Command
from games.core.fields import CardText, ClientSeed, Identifier, Money
from games.core.table import Status
from games.rummy.hands.groups import Groups

# Looser than a hand, so that a miscount is answered in the game's own words.
_MOST_ITEMS = 32
CardTexts = Annotated[tuple[CardText, ...], Meta(min_length=1, max_length=_MOST_ITEMS)]
GroupTexts = Annotated[tuple[CardTexts, ...], Meta(max_length=_MOST_ITEMS)]


class DrawSource(StrEnum):
    CLOSED = "closed"
    OPEN = "open"


class Join(Command, frozen=True):
    """Take a seat and pay the entry fee. `client_seed` goes into all of the match's shuffles.

    Give the `entry_fee` that the player saw, and they never pay another.
    """

    action = "join"
    statuses = frozenset({Status.OPEN})
    enters_play = True

    client_seed: ClientSeed | None = None
    entry_fee: Money | None = None


class Entrant(Struct, frozen=True):
    ticket: str
    player: str
    will_seed: bool = False


class SeatPlayers(Command, frozen=True):
    """Fill every seat of a tier's table, in this order, with the fees that their tickets hold."""

    action = "seat-players"
    power = Power.SYSTEM
    statuses = frozenset({Status.OPEN})
    routed = False

    entrants: tuple[Entrant, ...]


class SeedSeat(Command, frozen=True):
    """Send the seed that your ticket promised. It goes into all of the match's shuffles.

    `commitment` is the table's `next_commitment`, as you saw it once you were seated.
    """

    action = "seat-seed"

    client_seed: ClientSeed
    commitment: Identifier


class Leave(Command, frozen=True):
    """Give up your seat before the match starts, and get the fee back."""

    action = "leave"
    statuses = RUNNING | {Status.PAUSED}


class ReleaseSeats(Command, frozen=True):
    """Refund the waiting seats of players who are barred, and of those `named`."""

    action = "release-seats"
    power = Power.SYSTEM
    statuses = ANY_STATUS
    routed = False

    named: tuple[str, ...] = ()


class Move(Command, frozen=True, kw_only=True):
    """A move in a turn. One that names its deal and turn is never made in another."""

    deal_id: Annotated[Identifier, Meta(description="Refuse in any other deal.")] | None = None
    turn_number: Annotated[int, Meta(ge=1, description="Refuse in any other turn.")] | None = None


class Drop(Move, frozen=True):
    """Leave a deal of three or more, before drawing: 20 points, or 40 if you have ever drawn."""

    action = "drop"


class Draw(Move, frozen=True):
    """Take the top card of the closed or the open deck."""

    action = "draw"
    moves_only_cards = True

    source: DrawSource


class Discard(Move, frozen=True):
    """End your turn by putting a card on the open deck."""

    action = "discard"
    moves_only_cards = True

    card: CardText


class Declare(Move, frozen=True):
    """Put `card` in the finish slot and show the other 13. A wrong declaration scores 80.

    `groups` are judged as sent. Without them, the server finds the best arrangement.
    """

    action = "declare"

    card: CardText
    groups: GroupTexts | None = None


COMMANDS: tuple[type[Command], ...] = (
    Join,
    SeatPlayers,
    SeedSeat,
    Leave,
    ReleaseSeats,
    Drop,
    Draw,
    Discard,
    Declare,
)


def parse_groups(groups: GroupTexts) -> Groups:
    return tuple(
        tuple(parse_card(text, f"groups.{number}.{place}") for place, text in enumerate(group))
        for number, group in enumerate(groups)
    )
