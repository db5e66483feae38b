"""What rules may ask about players themselves. A History need not know it."""

from collections.abc import Collection, Mapping, Set
from typing import Protocol, runtime_checkable

from games.core.game import History


@runtime_checkable
class Standings(Protocol):
    def debts(self, players: Collection[str], currency: str | None) -> Mapping[str, int]:
        """What each owes in that currency. Ask for `balances` first, which holds it so."""

    def barred(self, players: Collection[str]) -> Set[str]:
        """Those who may not play, such as the excluded and the suspended."""


def debts(history: History, players: Collection[str], currency: str | None) -> Mapping[str, int]:
    return history.debts(players, currency) if players and isinstance(history, Standings) else {}


def barred(history: History, players: Collection[str]) -> Set[str]:
    return history.barred(players) if players and isinstance(history, Standings) else set()
