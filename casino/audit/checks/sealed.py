"""Judges the database's seals, and every row against them."""

from collections.abc import Callable, Iterable

from casino.audit.history import stored
from casino.audit.history.findings import Check, Place, Report
from casino.audit.history.stored import Period, within
from casino.audit.seals import store
from casino.audit.seals.chain import SealJudge, SignedSeal
from ledger import cursors

QUEUED = "SELECT source, row_id::text FROM ledger_unsealedrow ORDER BY id"
UNACCOUNTED = f"""
    SELECT %(source)s::text, id::text FROM {{table}} r WHERE {within("at")}
        AND NOT EXISTS (
            SELECT FROM audit_sealedrow s JOIN audit_seal ON number = s.seal_id
            WHERE s.row_id = r.id AND s.source = %(source)s
        )
    EXCEPT SELECT source, row_id::text FROM ledger_unsealedrow
"""


def check_seals(
    report: Report,
    period: Period,
    *,
    first: int,
    public_key: str,
    kept: Iterable[SignedSeal],
    advance: Callable[[int], None],
) -> SignedSeal | None:
    """Judges the seals from number `first` on, and returns the last."""
    judge = SealJudge(public_key, report, midway=first > 1)
    judge.follow_keys(store.successions())
    for seal, leaves in store.read(first):
        found = stored.leaves((leaf.source, leaf.id) for leaf in leaves)
        judge.judge(seal, leaves, {key: leaf.digest for key, leaf in found.items()})
        advance(1)
    for seal in kept:
        judge.judge_kept(seal, store.numbered(seal.number))
    _check_queue(judge, report)
    _check_unaccounted(period, report)
    return judge.last


def _check_queue(judge: SealJudge, report: Report) -> None:
    for page in stored.pages(cursors.stream(QUEUED)):
        found = stored.leaves(page)
        for source, row_id in page:
            if leaf := found.get((source, row_id)):
                judge.judge_unsealed(leaf)
            else:
                detail = f"The {source} {row_id} is queued for sealing, and is missing."
                report.fault(Check.SEALS, Place(), detail)


def _check_unaccounted(period: Period, report: Report) -> None:
    for source, table in stored.TABLES.items():
        rows = cursors.stream(
            UNACCOUNTED.format(table=table), {"source": source.value, **period.bounds}
        )
        for page in stored.pages(rows):
            for leaf in stored.leaves(page).values():
                report.fault(
                    Check.SEALS, leaf.place(), "It is neither sealed nor queued for a seal."
                )
