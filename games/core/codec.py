"""Events and snapshots to JSON and back."""

from functools import cache
from typing import Any, TypeVar

import msgspec

from games.core.events import TABLE_EVENTS, Event
from games.core.game import Game
from games.core.table import TableState

_EventT = TypeVar("_EventT", bound=Event)

_canonical = msgspec.json.Encoder(order="sorted")


def canonical(value: Any) -> bytes:
    """The JSON that is hashed: UTF-8, keys sorted, no spaces."""
    return _canonical.encode(msgspec.to_builtins(value))


def event_types(game: Game) -> tuple[type[Event], ...]:
    return (*TABLE_EVENTS, *game.events)


def decode_event(game: Game, type_name: str, schema_version: int, payload: str | bytes) -> Event:
    event_type = _event_types_by_name(game).get(type_name)
    if event_type is None:
        raise ValueError(f"{game.title} has no event {type_name!r} of version {schema_version}.")
    return decode_as(event_type, schema_version, payload)


def decode_as(event_type: type[_EventT], schema_version: int, payload: str | bytes) -> _EventT:
    """The event in today's shape. Its digest covers the payload, and never this."""
    if schema_version == event_type.schema_version:
        return msgspec.json.decode(payload, type=event_type)
    name = event_type.type_name()
    if not 1 <= schema_version < event_type.schema_version:
        raise ValueError(f"The event {name!r} has no version {schema_version}.")
    fields = msgspec.json.decode(payload, type=dict)
    for version in range(schema_version, event_type.schema_version):
        try:
            fields = event_type.upcast(fields, version)
        except Exception as error:  # an upcaster assumes a payload that we wrote
            raise ValueError(f"Version {version} of {name!r} cannot be upcast.") from error
    return msgspec.convert(fields, event_type)


def with_defaults(stored: Any, record_type: type[msgspec.Struct] | None) -> Any:
    """A record's stored JSON, with the fields that its type has gained since."""
    try:
        return msgspec.to_builtins(msgspec.convert(stored, record_type))
    except msgspec.ValidationError:  # null, or damaged: the audit says so, and people must see it
        return stored


def encode_state(table: TableState) -> str:
    return msgspec.json.encode(table).decode()


def decode_state(game: Game, snapshot: str | bytes) -> TableState:
    return _state_decoder(game).decode(snapshot)


@cache
def _event_types_by_name(game: Game) -> dict[str, type[Event]]:
    return {event_type.type_name(): event_type for event_type in event_types(game)}


@cache
def _state_decoder(game: Game) -> msgspec.json.Decoder:
    return msgspec.json.Decoder(TableState[game.rules_type, game.play_type])  # type: ignore[name-defined]
