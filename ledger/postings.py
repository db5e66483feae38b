"""What callers hand to the ledger. No Django here, so that game rules can describe money."""

from msgspec import Struct


class AccountName(Struct, frozen=True, gc=False, cache_hash=True):
    """Names an account, which is opened the first time money touches it."""

    kind: str
    owner: str
    currency: str
    may_overdraw: bool = False

    @property
    def code(self) -> str:
        return f"{self.kind}:{self.owner}:{self.currency}"


class Leg(Struct, frozen=True, gc=False):
    """One entry to be. A positive amount credits the account and a negative one debits it."""

    account: AccountName
    amount: int
    kind: str


class Posting(Struct, frozen=True, gc=False):
    """One transaction to be. A key can be posted once, ever."""

    key: str
    kind: str
    legs: tuple[Leg, ...]
    reference: str = ""


def transfer(source: AccountName, target: AccountName, amount: int, kind: str) -> tuple[Leg, ...]:
    """The two legs that move an amount; none for zero, since no entry is ever zero."""
    return (Leg(source, -amount, kind), Leg(target, amount, kind)) if amount else ()
