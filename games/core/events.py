"""The base of all events, and those that any table can have."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import Struct


def _snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Event(Struct, frozen=True, tag=_snake_case):
    """A fact about a table. The class name, in snake case, is the type stored for ever.

    A field named `deal_id` or `match_id` files the event under that deal or match.
    Fields hold no floats, so that every language writes the same canonical JSON.
    """

    schema_version: ClassVar[int] = 1
    # It is one player's business. For everybody else it changes the table's view alike.
    personal: ClassVar[bool] = False
    # It settles a past deal again. The deal and its wagers keep the times at which they ended.
    amends: ClassVar[bool] = False
    # It holds cards of a running deal. What `redact` keeps from a stranger is stored encrypted.
    hides_cards: ClassVar[bool] = False
    # A receipt of its deal or match has it; only its player's, if it is personal or has a `player`.
    in_receipts: ClassVar[bool] = False
    # The receipts of its match's other deals have it too, if their player may see its cards.
    ranks_match: ClassVar[bool] = False
    # Fields that a receipt shows only to their owner, each with the key that names the owner: in
    # every item of a list, or else beside the field. The log commits to them: change none.
    owned_fields: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def upcast(cls, payload: dict[str, Any], version: int) -> dict[str, Any]:
        """A stored payload of that version, as the next version would have it."""
        raise NotImplementedError


class TableCreated(Event, frozen=True):
    """A table with a `tier` is the lobby's, which alone seats players at it."""

    name: str
    game: str
    currency: str
    rules: dict[str, Any]
    tier: str | None = None


class TableRenamed(Event, frozen=True):
    name: str
    former_name: str
    reason: str


class TableReserved(Event, frozen=True):
    """Only these operators' players may stake from now on. With none, everybody's may."""

    operators: tuple[str, ...]
    reason: str


class RulesChanged(Event, frozen=True):
    before: dict[str, Any]
    after: dict[str, Any]
    reason: str


class TableOpened(Event, frozen=True):
    reason: str


class TablePaused(Event, frozen=True):
    reason: str


class TableResumed(Event, frozen=True):
    reason: str


class TableClosing(Event, frozen=True):
    reason: str


class TableClosed(Event, frozen=True):
    pass


class ClockRestarted(Event, frozen=True):
    """Players could not reach the table while its clock ran, so they get the time again."""


class ShufflesCommitted(Event, frozen=True):
    """The hashes of the next shoe's or match's secrets. Only seeds sent after this count."""

    commitments: tuple[str, ...]


class SeedAdded(Event, frozen=True):
    personal = True

    player: str
    seed: str


class ShufflesTaken(Event, frozen=True):
    """A shoe or match takes the committed shuffles, and their seeds are final."""

    commitments: tuple[str, ...]
    seeds: tuple[str, ...]


class ShuffleRetired(Event, frozen=True):
    """Publishes a secret: to all, or with a `deal_id` to those who may see that deal's cards.

    The secret is None where the viewer may not see it, or where a void could not decrypt it.
    """

    commitment: str
    secret: str | None
    deal_id: str | None = None
    match_id: str | None = None


TABLE_EVENTS: tuple[type[Event], ...] = (
    TableCreated,
    TableRenamed,
    TableReserved,
    RulesChanged,
    TableOpened,
    TablePaused,
    TableResumed,
    TableClosing,
    TableClosed,
    ClockRestarted,
    ShufflesCommitted,
    SeedAdded,
    ShufflesTaken,
    ShuffleRetired,
)
