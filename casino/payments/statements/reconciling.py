"""Compares a statement with the books, and keeps what that found. A repeat adds nothing."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils.crypto import salted_hmac

from casino import days
from casino.api.permissions import require
from casino.jobs.kinds import Progress
from casino.jobs.uploads import store
from casino.payments.models import Amendment, Provider
from casino.payments.statements import breaks, withdrawing
from casino.payments.statements.comparing import Comparison, Disagreement, compare, stated_fee
from casino.payments.statements.files.layouts import MOST_SLIP_DAYS, USUAL_SLIP_DAYS, Layout
from casino.payments.statements.files.moments import YEARS
from casino.payments.statements.files.reading import Reading, read
from casino.payments.statements.lines import Period
from casino.payments.statements.models import (
    Agreement,
    Break,
    LineKind,
    RememberedLayout,
    Statement,
    Trouble,
)
from casino.payments.statements.ours import BATCH, among
from casino.payments.statements.withdrawing import MAY_RECONCILE, SUBJECT
from casino.runtime.chunks import chunked
from casino.staff import log
from games.core.refusals import Malformed
from ledger import clock, sql
from ledger.identifiers import new_id

MOST_DAYS = 366


class Outcome(NamedTuple):
    """Without a statement, the reading's sheet has problems and nothing was kept."""

    reading: Reading
    statement: Statement | None = None
    comparison: Comparison = Comparison()


def layout_of(provider: Provider) -> Layout:
    remembered = RememberedLayout.objects.filter(provider=provider).first()
    return msgspec.convert(remembered.layout, Layout) if remembered else Layout()


def check_period(period: Period) -> None:
    _, first, last = period
    if not (first.year in YEARS and last.year in YEARS and 0 <= (last - first).days < MOST_DAYS):
        detail = f"A period ends on or after its first day, and has at most {MOST_DAYS} days."
        raise Malformed("invalid_period", detail, "last_day")
    if last > days.today():
        detail = f"{last} is still to come. A statement ends today, {days.today()}, at the latest."
        raise Malformed("invalid_period", detail, "last_day")


def reconcile(
    *,
    period: Period,
    name: str,
    content: bytes,
    layout: Layout,
    by: Any,
    replaces: Statement | None = None,
    progress: Progress | None = None,
) -> Outcome:
    """The layout is remembered for the provider, once a file has been read with it.

    The statement that it `replaces` is withdrawn only then.
    """
    require(by, MAY_RECONCILE, "Only a cashier or a manager may reconcile.")
    check_period(period)
    slip_days = USUAL_SLIP_DAYS if layout.slip_days is None else layout.slip_days
    if not 0 <= slip_days <= MOST_SLIP_DAYS:
        raise Malformed("invalid", f"A date may slip by 0 to {MOST_SLIP_DAYS} days.", "slip_days")
    progress = progress or Progress()
    reading = read(content, layout, progress)
    if reading.sheet.problems:
        return Outcome(reading)
    with transaction.atomic():
        providers = {period.provider, replaces.provider if replaces else period.provider}
        for provider in sorted(providers, key=lambda one: one.id):
            breaks.take_turn(provider)
        if replaces:
            reason = f"Replaced by {store.shown_name(name)}."
            withdrawing.withdraw(statement=replaces, reason=reason, by=by)
        sql.run(*sql.BY_INDEX)
        comparison = compare(period, reading.lines, slip_days, reading.has_fees)
        statement, is_new = _statement(period, name, reading, by)
        is_new |= _keep_matches(statement, comparison)
        is_new |= _keep_breaks(statement, comparison, reading.has_fees)
        if replaces:
            Statement.objects.filter(id=replaces.id).update(replaced_by=statement)
        if layout.lasting != layout_of(period.provider):
            remembered = {"layout": msgspec.to_builtins(layout.lasting)}
            RememberedLayout.objects.update_or_create(provider=period.provider, defaults=remembered)
        if is_new:
            _record(statement, comparison, slip_days, by)
        progress.stop_if_abandoned()
    return Outcome(reading, statement, comparison)


def _statement(period: Period, name: str, reading: Reading, by: Any) -> tuple[Statement, bool]:
    in_order = sorted(msgspec.json.encode(line) for line in reading.lines)
    kinds = {line.kind for line in reading.lines}
    return Statement.objects.standing().get_or_create(
        **period._asdict(),
        digest=_digest(b"".join(in_order)),
        defaults={
            "file_name": store.shown_name(name),
            "line_count": len(reading.lines),
            "notes": reading.sheet.notes,
            "closing_balances": reading.closing_balances,
            "house_kinds": sorted(kinds & {LineKind.SETTLEMENT.value, LineKind.FEE.value}),
            "by": by,
            "at": clock.now(),
        },
    )


def _keep_matches(statement: Statement, comparison: Comparison) -> bool:
    """Says whether any was new."""
    known = set(statement.matches.values_list("payment", flat=True))
    new = [(payment, day) for payment, day in comparison.matches if payment not in known]
    for batch in chunked(new, BATCH):
        rows = [{"statement_id": statement.id, "payment_id": id, "day": day} for id, day in batch]
        sql.insert(Agreement, rows)
    for earlier, payment in comparison.late:
        Break.objects.filter(id=earlier.id).update(payment=payment.id, player=payment.player)
    breaks.close_slipped(statement)
    return bool(new)


def _keep_breaks(statement: Statement, comparison: Comparison, has_fees: bool) -> bool:
    """Says whether any was new to this statement. One that was explained stays explained."""
    known = set(statement.breaks.values_list("key", flat=True))
    new = [(key, one) for key, one in _keyed(statement, comparison) if key not in known]
    for batch in map(dict, chunked(new, BATCH)):
        earlier = Break.objects.filter(key__in=among(batch, "text"))
        earlier.exclude(withdrawn_at=None).update(withdrawn_at=None, first_seen_in=statement)
        ids = dict(earlier.values_list("key", "id"))
        rows = [
            _break(statement, key, one, has_fees) for key, one in batch.items() if key not in ids
        ]
        sql.insert(Break, rows)
        shown = (*ids.values(), *(row["id"] for row in rows))
        links = [{"statement_id": statement.id, "break_id": id} for id in shown]
        sql.insert(Break.statements.through, links)
    return bool(new)


def _keyed(statement: Statement, comparison: Comparison) -> Iterator[tuple[str, Disagreement]]:
    """A line that is listed three times is two breaks. A payment once amended has new ones."""
    seen = Counter[bytes]()
    named = among((one.payment for one in comparison.disagreements if one.payment), "uuid")
    amended = Counter(Amendment.objects.filter(payment__in=named).values_list("payment", flat=True))
    for one in comparison.disagreements:
        line = None if one.trouble == Trouble.MISSING_THERE else one.line
        what = msgspec.json.encode((statement.provider_id, one.trouble.value, line, one.payment))
        what += b"+" * amended[one.payment] if one.payment else b""
        seen[what] += 1
        yield _digest(b"%s %d" % (what, seen[what])), one


def _break(statement: Statement, key: str, one: Disagreement, has_fees: bool) -> dict[str, Any]:
    line = msgspec.structs.asdict(one.line)
    del line["has_foreign_fee"]
    if one.payment:  # whose fee a booking makes this
        line["fee"] = stated_fee(one.line, has_fees)
    return line | {
        "id": new_id(),
        "key": key,
        "provider_id": statement.provider_id,
        "first_seen_in_id": statement.id,
        "trouble": one.trouble.value,
        "detail": one.detail,
        "payment_id": one.payment,
        "player_id": one.player,
        "explanation": "",
    }


def _digest(content: bytes) -> str:
    return salted_hmac("statement", content, algorithm="sha256").hexdigest()


def _record(statement: Statement, comparison: Comparison, slip_days: int, by: Any) -> None:
    counts = Counter(one.trouble for one in comparison.disagreements)
    log.record(
        actor_id=by.pk,
        action="statement_reconciled",
        subject_type=SUBJECT,
        subject_id=statement.id,
        after={
            "provider": statement.provider_id,
            "first_day": statement.first_day,
            "last_day": statement.last_day,
            "slip_days": slip_days,
            "matched": len(comparison.matches),
            **{trouble.value: counts[trouble] for trouble in Trouble},
        },
    )
