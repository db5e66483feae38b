"""Adds new places to the tree, and signs its checkpoint. Play never waits for this."""

import secrets

from django.conf import settings
from django.db import transaction

from casino.audit.history import order
from casino.audit.models import LogOrigin, PartsRoot, TreeHead, TreeNode
from casino.audit.seals import store
from casino.audit.tlog import merkle, notes
from casino.audit.tlog.checkpoints import Checkpoint, checkpoint_text
from casino.audit.tree import leaves
from casino.audit.tree.nodes import Damaged, Tree
from ledger import clock, sql

BATCH_LEAVES = 8192
ONE_SIGNER = "casino.audit.tree"


def latest() -> Checkpoint:
    """The last checkpoint that was signed. `str` gives its text."""
    return stored() or grow()


def covering_everything() -> Checkpoint:
    """A checkpoint of all that has committed. Call it outside any transaction that play needs."""
    order.place_waiting_rows()
    return grow()


def stored() -> Checkpoint | None:
    text = TreeHead.objects.values_list("checkpoint", flat=True).first()
    try:
        return None if text is None else Checkpoint.read(text)
    except notes.Unreadable:
        raise Damaged("its checkpoint cannot be read") from None


def grow() -> Checkpoint:
    """Takes in every row that has its place."""
    goal = order.last_place()
    while (checkpoint := _grow_some(goal)).size < goal:
        pass
    return checkpoint


def begin_log(origin: str, size: int, root: bytes, notice: str = "") -> Checkpoint:
    """Call it with the signer's turn taken."""
    LogOrigin.objects.create(origin=origin, public_key=store.public_key(), notice=notice)
    return _sign(origin, size, root)


def new_origin() -> str:
    """Two restores of one backup must not share one."""
    return f"{settings.CASINO_LOG_NAME}/{secrets.token_hex(6)}"


@transaction.atomic
def _grow_some(goal: int) -> Checkpoint:
    sql.take_turn(ONE_SIGNER)
    store.require_key_in_force()
    last = stored() or _first_checkpoint()
    signed_by_this_key = last.is_signed_by(store.public_key())
    if signed_by_this_key and last.size >= goal:
        return last
    if not signed_by_this_key and not any(map(last.is_signed_by, store.key_history().keys)):
        raise Damaged("its checkpoint is not signed by the seal key")
    tree = Tree(max(last.size, min(goal, last.size + BATCH_LEAVES)))
    roots = leaves.parts_roots(last.size, tree.size)
    PartsRoot.objects.bulk_create(PartsRoot(place, root) for place, root in roots)
    TreeNode.objects.bulk_create(list(tree.nodes_after(last.size)))
    # Both roots come from the same hashes, so an edit to the database earns no signature.
    if tree.root(last.size) != last.root:
        raise Damaged(f"its first {last.size:,} leaves are no longer those that were signed")
    return _sign(last.origin, tree.size, tree.root(tree.size))


def _first_checkpoint() -> Checkpoint:
    if LogOrigin.objects.exists():
        raise Damaged("its checkpoint is gone")
    return begin_log(new_origin(), 0, merkle.EMPTY_ROOT)


def _sign(origin: str, size: int, root: bytes) -> Checkpoint:
    note = notes.signed(checkpoint_text(origin, size, root), origin, store.private_key())
    fields = {"checkpoint": str(note), "signed_at": clock.now()}
    if not TreeHead.objects.update(**fields):
        TreeHead.objects.create(**fields)
    return Checkpoint(origin, size, root, note)
