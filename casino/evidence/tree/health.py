"""What is wrong with the transparency log, for those who run the site."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from casino.evidence.history import stored
from casino.evidence.history.records import moment
from casino.evidence.models import LogOrigin, PlacedRow, TreeHead
from casino.evidence.tree import cosigning, head, identity
from casino.evidence.tree.nodes import Damaged

STALLED_SECONDS = 10
RESTORE_IS_NEWS_FOR = timedelta(days=7)


class Trouble(NamedTuple):
    grave: bool
    label: str
    text: str
    about: str = ""  # which witness or restore


def troubles(now: datetime) -> Iterator[Trouble]:
    try:
        if checkpoint_lag_seconds(now) > STALLED_SECONDS:
            text = "No new checkpoint is being signed, so players get no receipts."
            yield Trouble(True, "Log stalled", f"{text} Tell whoever runs the server.")
        for restore in identity.restores() if LogOrigin.objects.exclude(notice="").exists() else ():
            if now - datetime.fromisoformat(restore.restored_at) < RESTORE_IS_NEWS_FOR:
                yield Trouble(False, "Restored", str(restore), restore.restored_at)
    except Damaged as damage:
        yield Trouble(True, "Log damaged", damage.detail)
    for witness, contact in cosigning.contacts():
        if contact.problem:
            name = witness.key.name
            yield Trouble(contact.refuses, "Witness", f"{name}: {contact.problem}", name)


def checkpoint_lag_seconds(now: datetime) -> float:
    """For how long the first row that has a place, and is not in the tree, has waited."""
    if not (checkpoint := head.stored()):
        return 0
    placed = PlacedRow.objects.filter(place=checkpoint.size + 1, source__in=PlacedRow.Source.values)
    keys = [(PlacedRow.Source(row.source).name.lower(), str(row.row_id)) for row in placed]
    times = [at for leaf in stored.leaves(keys).values() if (at := moment(leaf.at))]
    signed_at = TreeHead.objects.values_list("signed_at", flat=True)
    return (now - max([*times, *signed_at])).total_seconds() if times else 0
