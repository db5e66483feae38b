"""What other apps add to the pages about a player. They register it in `AppConfig.ready`."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string

from casino.players.models import Player
from games.core.currencies import PLAY_MONEY


class Section(NamedTuple):
    """A panel at the foot of the page. Nothing is worked out for a reader without `permission`."""

    template: str
    context: Callable[[HttpRequest, Player], dict[str, Any]]
    permission: str = "players.view_player"


_sections: dict[str, Section] = {}
_currency_sources: list[Callable[[], Iterable[str]]] = []


def register(section: Section) -> None:
    """Sections follow each other in the order of INSTALLED_APPS."""
    _sections[section.template] = section


def drawn_for(request: HttpRequest, player: Player) -> list[str]:
    return [
        render_to_string(one.template, {"player": player, **one.context(request, player)}, request)
        for one in _sections.values()
        if request.user.has_perm(one.permission)
    ]


def register_currencies(source: Callable[[], Iterable[str]]) -> None:
    _currency_sources.append(source)


def usual_currencies() -> list[str]:
    """Those that the desk's forms offer first."""
    return sorted(
        {currency for source in _currency_sources for currency in source()} - {PLAY_MONEY}
    )
