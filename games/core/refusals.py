"""The ways a request is turned down. A code is stable; the sentence is for people."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

WriteAmount = Callable[[int], str]


@dataclass
class Sum:
    """Money among a rejection's figures. Rules leave the currency to `money.refusing_in`."""

    amount: int
    currency: str | None = None


Figure = int | str | Sum | Sequence[Sum] | Mapping[str, Sum]


class Rejection(Exception):
    """Rules know amounts but not their currency. So a sentence about money is a function:

        Refused("too_much", lambda money: f"The most is {money(most)}.")

    It reads in minor units until it passes through `money.refusing_in`.

    `figures` are the facts in the sentence, for a client that says it in another language.
    """

    def __init__(
        self,
        code: str,
        detail: str | Callable[[WriteAmount], str],
        attr: str | None = None,
        **figures: Figure,
    ) -> None:
        self.code = code
        self.attr = attr
        self.figures = figures
        self._sentence = detail
        self.write_amounts(str)

    def write_amounts(self, write: WriteAmount) -> None:
        self.detail: str = self._sentence(write) if callable(self._sentence) else self._sentence
        self.args = (self.detail,)
        if write is not str:  # the currency that is nearest to the rule stands
            self._sentence = self.detail

    def sums(self) -> Iterator[Sum]:
        """Those that rules give: alone, or by name."""
        for figure in self.figures.values():
            parts = figure.values() if isinstance(figure, Mapping) else [figure]
            yield from (part for part in parts if isinstance(part, Sum))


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
