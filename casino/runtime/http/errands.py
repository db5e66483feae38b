"""A request that must hear from another server waits on the event loop, and holds no thread."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeVar

from games.core.refusals import Refused

# In a request's ASGI scope or WSGI environ: the errand run for it, and the one it asks for.
RUN, ASKED = "casino.errand.run", "casino.errand.asked"

E = TypeVar("E", bound="Errand")


class Errand(Refused):
    """A view raises one, having changed nothing. It is run, and the request is then served again.

    `prepare` and `undo` may use the database, and take all of their kind that wait at that moment.
    """

    is_prepared = False  # by whoever raised it

    def __init__(self) -> None:
        super().__init__("wallet_unavailable", "This needs a request to the API.")

    @classmethod
    def prepare(cls, errands: Sequence[Self]) -> None:
        """Comes before `run`."""

    async def run(self) -> None:
        raise NotImplementedError

    def is_left_over(self, was_served: bool) -> bool:
        """Whether it needs `undo`, now that the request has been served again, or has failed."""
        return False

    @classmethod
    def undo(cls, errands: Sequence[Self]) -> None:
        """A crash can skip this, so something else must do the same in the end."""

    async def close(self) -> None:
        """Lets go of what `run` keeps for the next errand on this event loop."""


def run_for(environ: Mapping[str, Any], kind: type[E]) -> E | None:
    """The errand of that kind that was run for this request, if one was."""
    errand = environ.get("asgi.scope", environ).get(RUN)
    return errand if isinstance(errand, kind) else None


def see_through(errand: Errand, environ: dict[str, Any], serve_again: Callable[[], Any]) -> Any:
    """Under plain WSGI, where the request has nothing but its thread to wait in."""

    async def run() -> None:
        try:
            await errand.run()
        finally:
            await errand.close()

    was_served = False
    errand.prepare([errand])
    try:
        asyncio.run(run())
        environ[RUN] = errand
        response, was_served = serve_again(), True
        return response
    finally:
        if errand.is_left_over(was_served):
            errand.undo([errand])
