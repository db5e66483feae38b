"""The games on offer: those that the CASINO_GAMES setting names."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, cast

from django.conf import settings
from django.utils.module_loading import import_string

from games.core.game import Exposure, Game
from games.core.refusals import Malformed, quoted
from games.core.table import TableState


def all_games() -> dict[str, Game]:
    return _load(tuple(settings.CASINO_GAMES))


def game_named(name: str) -> Game:
    games = all_games()
    if name not in games:
        choices = ", ".join(games)
        raise Malformed("unknown_game", f"{quoted(name)} is not one of: {choices}.", "game")
    return games[name]


def module_beside(game: Game, name: str) -> ModuleType | None:
    """The module of that name beside the one that defines the game, if there is one."""
    package = type(game).__module__.rpartition(".")[0]
    if not package or not find_spec(f"{package}.{name}"):
        return None
    return import_module(f"{package}.{name}")


@cache
def _load(paths: tuple[str, ...]) -> dict[str, Game]:
    return {game.name: game for game in map(import_string, paths)}


def takes_a_side(game: Game) -> bool:
    """The house plays against the players, so the game has an `exposure` function."""
    return hasattr(game, "exposure")


def exposure_of(game: Game, table: TableState) -> Exposure | None:
    return cast(Any, game).exposure(table) if takes_a_side(game) else None
