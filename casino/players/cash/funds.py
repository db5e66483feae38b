"""The ledger's refusals, in a player's words."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.core.books import AccountKind
from games.core.money import format_money
from games.core.refusals import Refused, Sum
from ledger.journal import Overdrawn


@contextmanager
def refusing_overdrafts() -> Iterator[None]:
    """An empty wallet is the player's affair. Any other overdraft is our fault, and propagates."""
    try:
        yield
    except Overdrawn as short:
        if short.account.kind != AccountKind.WALLET:
            raise
        balance = format_money(short.balance, short.account.currency)
        needed = format_money(short.needed, short.account.currency)
        raise Refused(
            "insufficient_funds",
            f"The wallet holds {balance}, and this needs {needed}.",
            balance=Sum(short.balance, short.account.currency),
            needed=Sum(short.needed, short.account.currency),
        ) from None
