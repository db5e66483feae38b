"""Judges a receipt, with no database. The client's fairness/receipt/ does the same in a browser."""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct

from casino.evidence.history.findings import Check, Place, Report, Verdict
from casino.evidence.receipts.format import FORMAT, DealReceipt, ReceiptItem, ReceiptMove
from casino.evidence.seals.chain import report_key_changes
from casino.evidence.seals.lineage import Lineage
from casino.evidence.tlog import merkle
from casino.evidence.tlog.checkpoints import Checkpoint, InclusionProof
from casino.evidence.tlog.notes import Unreadable, VerifierKey
from casino.evidence.tree.parts import EVERYONE
from casino.tables.registry import module_beside
from games.core.chain import Link, payload_digest
from games.core.events import TableCreated
from games.core.game import Game
from games.core.receipt import Incomplete, Reading, Shown
from games.core.refusals import Rejection

_EVENT = b"\1"
_LAST_SECOND = 253402300799  # of the year 9999


class NotAReceipt(Exception):
    pass


class _Part(Struct):
    owner: str
    fields: dict[str, Any]


def as_text(content: bytes) -> str:
    """An editor or a shell may have saved it with a byte order mark, or as UTF-16."""
    return content.decode(json.detect_encoding(content), errors="replace")


def read_receipt(content: bytes) -> DealReceipt:
    try:
        receipt = msgspec.json.decode(as_text(content), type=DealReceipt)
    except (ValueError, RecursionError) as error:
        raise NotAReceipt(f"It is not a whole receipt: {error}.") from None
    if receipt.format != FORMAT or not receipt.items:
        raise NotAReceipt(f"It is not a receipt in the format {FORMAT}.")
    return receipt


def verify_receipt(
    receipt: DealReceipt,
    *,
    public_key: str,
    games: Mapping[str, Game],
    accepted: Collection[str] = (),
    witnesses: Sequence[VerifierKey] = (),
) -> tuple[list[str], Verdict]:
    """What is proved, which is nothing if there is a fault, and the verdict."""
    report, proved = Report(), []
    try:
        proofs = [InclusionProof.read(item.proof) for item in receipt.items]
        lineage = Lineage(receipt.log, public_key, accepted)
        proved += _judge_checkpoint(proofs[0].checkpoint, lineage, witnesses, report)
        shown, moves = _opened(receipt, proofs), _moves(receipt)
        report.checked["events"] = len(shown) + len(moves)
        reading = _judge_play(Reading(receipt.deal, receipt.player, shown, moves), games)
    except (Unreadable, Incomplete) as why:
        report.fault(Check.RECEIPT, Place(), str(why))
    except (ArithmeticError, ValueError, LookupError, RecursionError, Rejection):
        report.fault(Check.RECEIPT, Place(), "It holds an event that cannot be read as its type.")
    else:
        proved = reading.proved + proved
        for sentence in reading.faults:
            report.fault(Check.RULES, Place(), f"Not true: {sentence}")
        for sentence in reading.unproved:
            report.note(sentence)
    return [] if report.fault_count else proved, report.verdict()


def _judge_checkpoint(
    checkpoint: Checkpoint, lineage: Lineage, witnesses: Sequence[VerifierKey], report: Report
) -> list[str]:
    report_key_changes(lineage.history, report)
    if not any(map(checkpoint.is_signed_by, lineage.history.keys)):
        report.fault(
            Check.LOG, Place(), "The checkpoint's signature does not match the public key."
        )
    for restore in lineage.restores_before(checkpoint.origin):
        report.note(str(restore))
    proved = [
        f"All of this is in the log {checkpoint.origin}, as signed at {checkpoint.size:,} rows."
    ]
    for witness in witnesses:
        if signature := witness.signature_on(checkpoint.note):
            at = datetime.fromtimestamp(min(signature.time, _LAST_SECOND), UTC)
            proved.append(f"The witness {witness.name} saw that log at {at:%Y-%m-%d %H:%M:%S} UTC.")
        else:
            report.fault(Check.LOG, Place(), f"The witness {witness.name} has not cosigned it.")
    if not witnesses:
        report.note(
            "That others were shown the same log: name a witness that you trust, with --witness."
        )
    return proved


def _opened(receipt: DealReceipt, proofs: Sequence[InclusionProof]) -> list[Shown]:
    first, shown = receipt.items[0].link, []
    for number, (item, proof) in enumerate(zip(receipt.items, proofs, strict=True)):
        link, what = item.link, f"Item {number + 1}"
        if proof.checkpoint != proofs[0].checkpoint or not proof.holds_for(item.leaf):
            raise Incomplete(f"{what} is not in the log that was signed.")
        follows = not number or (
            proof.index > proofs[number - 1].index
            and link.version > receipt.items[number - 1].link.version
        )
        if link.table != first.table or not follows:
            raise Incomplete(f"{what} is out of order, or of another table.")
        if item.parts:
            fields = _parts_of(item, receipt.player)
        else:
            fields = _payload_of(item) if item.leaf == _EVENT + bytes.fromhex(link.hash) else None
        shown.append(_as_recorded(fields, link, what))
    return shown


def _moves(receipt: DealReceipt) -> list[Shown]:
    """Each link holds the hash of the one before, so the item after the last move proves all."""
    if not (moves := receipt.moves):
        return []
    start, items = moves[0].link.version, {one.link.version: one.link for one in receipt.items}
    chain = [items.get(start - 1), *(move.link for move in moves), items.get(start + len(moves))]
    for before, link in pairwise(chain):
        if not (before and link and _is_next(before, link)):
            raise Incomplete("Its moves are not all that the log recorded, or not in order.")
    shown = []
    for number, move in enumerate(moves, 1):
        fields = _payload_of(move) if move.payload else {"type": move.link.type}
        shown.append(_as_recorded(fields, move.link, f"Move {number}"))
    return shown


def _is_next(before: Link, link: Link) -> bool:
    return (link.version, link.previous) == (before.version + 1, before.hash)


def _as_recorded(fields: dict[str, Any] | None, link: Link, what: str) -> Shown:
    if fields is None or fields.get("type") != link.type:
        raise Incomplete(f"{what} is not what the log recorded: it has been changed.")
    return Shown(link.type, link.schema_version, fields, link.version)


def _payload_of(item: ReceiptItem | ReceiptMove) -> dict[str, Any] | None:
    payload = (item.payload or "").encode()
    if payload_digest(item.salt or "", payload) != item.link.digest or len(item.salt or "") != 32:
        return None
    return msgspec.json.decode(payload, type=dict)


def _parts_of(item: ReceiptItem, player: str) -> dict[str, Any] | None:
    fields: dict[str, Any] = {}
    owners = []
    for part in item.parts:
        leaf = bytes.fromhex(part.salt) + part.text.encode()
        root = merkle.proves_inclusion(leaf, part.index, part.count, part.hashes)
        if not root or item.leaf != _EVENT + bytes.fromhex(item.link.hash) + root:
            return None
        opened = msgspec.json.decode(leaf[16:], type=_Part)
        owners.append(opened.owner)
        fields |= opened.fields
    return fields if owners in ([EVERYONE], [EVERYONE, player]) else None


def _judge_play(reading: Reading, games: Mapping[str, Game]) -> Reading:
    game = games.get(name := reading.one(TableCreated).game)
    if not (judge := game and module_beside(game, "receipt")):
        raise Incomplete(f"Receipts of {name} cannot be judged here.")
    judge.judge(reading)
    return reading
