import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from casino.demo.bots.client import Bot


class SeatedBots(ABC):
    """The bots of one table, who see it through the first one's eyes."""

    pause_seconds: float

    def __init__(self, table_id: str, bots: Sequence[Bot]) -> None:
        self.table_id = table_id
        self.bots = bots
        self._version = 0

    def play(self) -> None:
        """Until the table's stream ends, or a move is refused."""
        for table in self.bots[0].watch(self.table_id):
            # Frames from before their own last move have queued up meanwhile.
            if table["version"] >= self._version:
                self.react(table, self.pause_seconds)

    def step(self) -> None:
        """One look, and the moves that it calls for."""
        self.react(self.bots[0].get(f"tables/{self.table_id}"))

    @abstractmethod
    def react(self, table: dict[str, Any], think_seconds: float = 0) -> None: ...

    def _move(self, bot: Bot, action: str, after_seconds: float = 0, **body: Any) -> Any:
        time.sleep(after_seconds)
        answer = bot.move(self.table_id, action, **body)
        self._version = answer["version"]
        return answer
