"""Works the transparency log out again from the rows, and holds its checkpoint against that."""

from collections.abc import Iterator
from contextlib import contextmanager

from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.models import LogOrigin, PartsRoot, SealSpan, TreeNode
from casino.evidence.seals.keys import KeyHistory
from casino.evidence.tlog.checkpoints import Checkpoint
from casino.evidence.tlog.restores import Restore
from casino.evidence.tree import head, leaves
from casino.evidence.tree.nodes import Damaged, Tree


def check_tree(report: Report, keys: KeyHistory, *, first_seal: int) -> None:
    """The leaves from that seal's on, and the checkpoint over them all."""
    with _damage_reported(report):
        if checkpoint := head.stored():
            _check_leaves(report, _last_place_of(first_seal - 1), checkpoint.size)
            _check_checkpoint(report, checkpoint, keys)
        elif LogOrigin.objects.exists():
            raise Damaged("its checkpoint is gone")


def check_old_leaves(report: Report, *, first_seal: int, last_seal: int) -> None:
    with _damage_reported(report):
        if checkpoint := head.stored():
            through = min(_last_place_of(last_seal), checkpoint.size)
            _check_leaves(report, _last_place_of(first_seal - 1), through)


@contextmanager
def _damage_reported(report: Report) -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        _fault(report, damage.detail)


def _last_place_of(seal: int) -> int:
    places = SealSpan.objects.filter(number=seal).values_list("last_place", flat=True)
    return max(0, places.first() or 0)


def _check_leaves(report: Report, after: int, through: int) -> None:
    for start in range(after, through, head.BATCH_LEAVES):
        end = min(start + head.BATCH_LEAVES, through)
        report.checked["leaves"] += end - start
        roots = PartsRoot.objects.filter(place__gt=start, place__lte=end)
        differing = set(roots.values_list("place", "root")) ^ set(leaves.parts_roots(start, end))
        for place in sorted({place for place, _ in differing}):
            _fault(report, f"The leaf of place {place:,} does not commit to its event's parts.")
        stored = Tree(end)
        for due in Tree(end).nodes_after(start):
            if stored.subtree(due.index << due.level, (due.index + 1) << due.level) != due.hash:
                _fault(report, f"The hash of {_places_under(due)} is not that of their leaves.")


def _check_checkpoint(report: Report, checkpoint: Checkpoint, keys: KeyHistory) -> None:
    tree = Tree(checkpoint.size)
    if not any(map(checkpoint.is_signed_by, keys.keys)):
        _fault(report, "The checkpoint's signature does not match the public key.")
    if tree.root(checkpoint.size) != checkpoint.root:
        _fault(report, "The checkpoint's root is not that of the rows.")
    origins = list(LogOrigin.objects.order_by("id"))
    if [one.origin for one in origins[-1:]] != [checkpoint.origin]:
        _fault(report, "The checkpoint is not of the log's latest origin.")
    for previous, one in zip([None, *origins], origins, strict=False):
        if previous or one.notice:
            _check_restore(report, one, previous, tree, keys)


def _check_restore(
    report: Report, origin: LogOrigin, previous: LogOrigin | None, tree: Tree, keys: KeyHistory
) -> None:
    if (
        (restore := Restore.signed_in(origin.notice, keys.keys))
        and (restore.origin, restore.previous) == (origin.origin, previous and previous.origin)
        and restore.kept <= tree.size
        and tree.root(restore.kept) == restore.root
    ):
        report.note(str(restore))
    else:
        _fault(report, f"The origin {origin.origin} has no true notice of a restore.")


def _places_under(node: TreeNode) -> str:
    return f"places {(node.index << node.level) + 1:,} to {(node.index + 1) << node.level:,}"


def _fault(report: Report, detail: str) -> None:
    report.fault(Check.LOG, Place(), detail)
