"""What an event means for the Deal, Match and Wager rows that people search and list."""

from enum import StrEnum

from msgspec import Struct


class DealStatus(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    VOID = "void"


class MatchStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    TIEBREAK = "tiebreak"
    FINISHED = "finished"
    VOID = "void"


class WagerStatus(StrEnum):
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    PUSHED = "pushed"
    CANCELLED = "cancelled"
    VOID = "void"


class DealBegan(Struct, frozen=True):
    """`players` hold private cards. A deal without any is dealt face up, for all to see."""

    id: str
    number: int
    rules: Struct
    commitment: str | None
    match_id: str | None = None
    players: tuple[str, ...] = ()


class DealEnded(Struct, frozen=True):
    """`result` is public; `cards` is for those who may see the deal. A correction repeats this."""

    id: str
    status: DealStatus
    result: Struct
    cards: Struct | None


class MatchChanged(Struct, frozen=True):
    """The whole public record of a match, as it stands after the event."""

    id: str
    status: MatchStatus
    rules: Struct
    summary: Struct


class WagerOpened(Struct, frozen=True):
    """Money put in play: a stake on a deal, or the fee for a seat in a match.

    Here and in events, a `currency` of None is the table's own.
    """

    id: str
    player: str
    spot: str
    amount: int
    deal_id: str | None = None
    match_id: str | None = None
    currency: str | None = None


class WagerClosed(Struct, frozen=True):
    """`payout` is all that reached the wallet, stake included and commission taken off."""

    id: str
    status: WagerStatus
    payout: int
    commission: int = 0


Record = DealBegan | DealEnded | MatchChanged | WagerOpened | WagerClosed
