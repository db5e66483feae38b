"""A table's state: the part that all games share, around the game's own `play`."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

RulesT = TypeVar("RulesT", bound=Struct)
PlayT = TypeVar("PlayT", bound=Struct)


class Status(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    PAUSED = "paused"
    CLOSING = "closing"


class Countdown(Struct, frozen=True):
    """What a game is waiting for. The clock starts afresh whenever this value changes."""

    name: str
    seconds: int
    protects_players: bool = False  # starts again if it ran while nobody could reach the table


class Seed(Struct, frozen=True):
    player: str
    seed: str


class TableState(Struct, Generic[RulesT, PlayT], frozen=True):
    id: str
    name: str
    currency: str
    rules: RulesT  # for the next shoe or match; `play` keeps those now in force
    play: PlayT
    status: Status = Status.CLOSED
    resumes_as: Status = Status.OPEN
    commitments: tuple[str, ...] = ()  # for the next shoe or match, like the seeds
    seeds: tuple[Seed, ...] = ()
    countdown: Countdown | None = None
    deadline: datetime | None = None
    time_left: timedelta | None = None  # while paused
    tier: str | None = None
    operators: tuple[str, ...] = ()  # the only ones whose players may play, if there are any
