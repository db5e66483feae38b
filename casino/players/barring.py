"""What exclusion and suspension have in common: both keep a player out of new play."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from casino.players.locks import lock_player
from casino.players.models import Player

Release = Callable[[Player], AbstractContextManager[None]]

_releases: list[Release] = []


def register(release: Release) -> None:
    """For an app that holds places for players, to call in `AppConfig.ready`.

    `release` is entered before the player is locked, so that it can lock its tables first. It is
    left once they are barred, in the same transaction.
    """
    _releases.append(release)


@contextmanager
def barring(player: Player) -> Iterator[Player]:
    """Yields the locked player, to be excluded or suspended. Use it inside a transaction."""
    with ExitStack() as releases:
        for release in _releases:
            releases.enter_context(release(player))
        yield lock_player(player)
