"""A receipt's file. docs/receipts.md specifies it."""

from msgspec import Struct

from casino.evidence.seals.lineage import LogKeys
from games.core.chain import Link

FORMAT = "casino-receipt-1"
MAX_BYTES = 16 * 1024 * 1024


class ReceiptPart(Struct, frozen=True):
    """`hashes` prove it to be number `index`, from 0, of the event's `count` parts."""

    index: int
    count: int
    salt: str
    text: str
    hashes: list[bytes]


class ReceiptItem(Struct, frozen=True, omit_defaults=True):
    """One event. `proof` is a C2SP tlog-proof of `leaf`.

    It is opened by `salt` and `payload`, or, if it holds other players' money too, by `parts`.
    """

    leaf: bytes
    proof: str
    link: Link
    salt: str | None = None
    payload: str | None = None
    parts: list[ReceiptPart] = []


class ReceiptMove(Struct, frozen=True, omit_defaults=True):
    """An event during a deal, proved by the chain of links. Only the deal's own are opened."""

    link: Link
    salt: str | None = None
    payload: str | None = None


class DealReceipt(Struct, frozen=True):
    """The items are in the log's order, and their proofs share one checkpoint.

    If the player held cards, `moves` are all the events between the dealing and the deal's end.
    """

    format: str
    deal: str
    player: str
    items: list[ReceiptItem]
    log: LogKeys
    moves: list[ReceiptMove] = []
