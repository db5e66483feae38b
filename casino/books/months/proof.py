"""Whether a stored close is the one that was sealed, and whether the ledger still gives it."""

from collections.abc import Iterator

import msgspec

from casino.books.months import figures
from casino.books.months.models import MonthClose
from casino.evidence.history import records
from casino.evidence.tlog.checkpoints import Checkpoint
from casino.evidence.tree.nodes import Damaged, Tree
from casino.staff import approvals
from games.core.chain import timestamp


def digest_of(close: MonthClose) -> str:
    """The request's terms hold this, and the staff log seals them when it is asked and signed."""
    whole = {
        "id": close.id,
        "month": close.month,
        "starts_at": timestamp(close.starts_at),
        "ends_at": timestamp(close.ends_at),
        "zone": close.zone,
        "figures": close.figures,
        "checkpoint": close.checkpoint,
        "audit": close.audit_id,
    }
    return records.digest_of(whole)


def alteration(close: MonthClose) -> str:
    """Empty if there is none."""
    terms = {"month": f"{close.month:%Y-%m}", "digest": digest_of(close)}
    if close.approval.payload != terms or approvals.flaw(close.approval):
        return "It was changed in the database, and is not what the staff log sealed."
    return ""


def differences(close: MonthClose) -> Iterator[str]:
    """Reads every entry of the month."""
    if altered := alteration(close):
        yield altered
        return
    now = msgspec.to_builtins(figures.compute(close.starts_at, close.ends_at))
    for part, rows in now.items():
        stored = close.figures.get(part, [])
        odd = [row for row in (*rows, *stored) if row not in rows or row not in stored]
        if currencies := sorted({row["currency"] for row in odd}):
            name = part.replace("_", " ")
            yield f"The ledger no longer gives its {name} in {' and '.join(currencies)}."
    if not _is_in_the_log(Checkpoint.read(close.checkpoint)):
        yield "The transparency log no longer begins with what its checkpoint signed."


def _is_in_the_log(checkpoint: Checkpoint) -> bool:
    try:
        return Tree(checkpoint.size).root(checkpoint.size) == checkpoint.root
    except Damaged:
        return False
