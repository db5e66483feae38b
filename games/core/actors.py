"""Who gives a command or looks at a table."""

from enum import StrEnum

from msgspec import Struct


class Power(StrEnum):
    PLAY = "play"
    DEAL = "deal"
    MANAGE = "manage"
    OVERSEE = "oversee"  # sees everyone's wagers, and the cards of every deal that has ended
    AUDIT = "audit"
    SYSTEM = "system"


class Actor(Struct, frozen=True):
    id: str | None
    name: str
    powers: frozenset[Power] = frozenset()

    @property
    def oversees(self) -> bool:
        return Power.OVERSEE in self.powers

    @property
    def player(self) -> str:
        """The id, for rules that only a person can trigger."""
        if self.id is None:
            raise ValueError("The system is not a player.")
        return self.id


def anonymous_name(player: str) -> str:
    """What history calls a player. Whoever shows it looks the real name up by the id beside it."""
    return f"Player {player[-8:]}"


SYSTEM = Actor(None, "system", frozenset({Power.SYSTEM, Power.MANAGE}))
SPECTATOR = Actor(None, "spectator")
