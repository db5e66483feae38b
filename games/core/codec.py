"""Events and snapshots to JSON and back."""

from functools import cache
from typing import Any

import msgspec

from games.core.events import TABLE_EVENTS, Event
from games.core.game import Game
from games.core.table import TableState

_canonical = msgspec.json.Encoder(order="sorted")


def canonical(value: Any) -> bytes:
    """The JSON that is hashed: UTF-8, keys sorted, no spaces."""
    return _canonical.encode(msgspec.to_builtins(value))


def event_types(game: Game) -> tuple[type[Event], ...]:
    return (*TABLE_EVENTS, *game.events)


def decode_event(game: Game, type_name: str, schema_version: int, payload: str | bytes) -> Event:
    """When an event's shape changes, its older versions get their upcasters here."""
    decoder = _event_decoders(game).get((type_name, schema_version))
    if decoder is None:
        raise ValueError(f"{game.title} has no event {type_name!r} of version {schema_version}.")
    return decoder.decode(payload)


def encode_state(table: TableState) -> str:
    return msgspec.json.encode(table).decode()


def decode_state(game: Game, snapshot: str | bytes) -> TableState:
    return _state_decoder(game).decode(snapshot)


@cache
def _event_decoders(game: Game) -> dict[tuple[str, int], msgspec.json.Decoder]:
    return {
        (event_type.type_name(), event_type.schema_version): msgspec.json.Decoder(event_type)
        for event_type in event_types(game)
    }


@cache
def _state_decoder(game: Game) -> msgspec.json.Decoder:
    return msgspec.json.Decoder(TableState[game.rules_type, game.play_type])  # type: ignore[name-defined]
