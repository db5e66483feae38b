"""The ways a request is turned down. A code is stable; the sentence is for people."""

from collections.abc import Callable

WriteAmount = Callable[[int], str]


class Rejection(Exception):
    """Rules know amounts but not their currency. So a sentence about money is a function:

        Refused("too_much", lambda money: f"The most is {money(most)}.")

    It reads in minor units until it passes through `money.refusing_in`.
    """

    def __init__(
        self, code: str, detail: str | Callable[[WriteAmount], str], attr: str | None = None
    ) -> None:
        self.code = code
        self.attr = attr
        self._sentence = detail
        self.write_amounts(str)

    def write_amounts(self, write: WriteAmount) -> None:
        self.detail: str = self._sentence(write) if callable(self._sentence) else self._sentence
        self.args = (self.detail,)


class Malformed(Rejection):
    """The request could never be right."""


class Forbidden(Rejection):
    """The request is not this person's to make."""


class Missing(Rejection):
    """The request names something that does not exist."""


class Refused(Rejection):
    """The rules or a balance forbid the request now."""


def quoted(text: str, limit: int = 40) -> str:
    """Somebody's input, short enough to repeat in an error."""
    return repr(text if len(text) <= limit else f"{text[:limit]}...")
