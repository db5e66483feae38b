"""Pairs a statement's lines with our payments, by reference, and says where they disagree."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from casino import days
from casino.payments.models import HOUSE_KINDS, Payment, PaymentKind, Provider, WithdrawalRequest
from casino.payments.statements.lines import OF_THE_HOUSE, Period, ProviderLine, unlisted_kinds
from casino.payments.statements.models import (
    Break,
    BreakQuerySet,
    LineKind,
    LineStatus,
    Statement,
    Trouble,
)
from casino.payments.statements.ours import (
    OWN_REFERENCE,
    Listing,
    Ours,
    among,
    ours_under,
    read_ours,
)
from casino.payments.statements.pairing import paired_up
from games.core.money import format_money

# A payment made so shortly before a period ends may well be in the provider's next statement.
IN_TRANSIT = timedelta(minutes=30)
# A settlement is often recorded from the bank's statement: later, and under the bank's reference.
BANK_TAKES = timedelta(days=7)
LISTED_TOO = "Another statement lists it too"


class Disagreement(NamedTuple):
    trouble: Trouble
    line: ProviderLine
    detail: str
    payment: UUID | None = None
    player: UUID | None = None


@dataclass
class Comparison:
    """`late` pairs earlier statements' breaks with the payments since recorded for them."""

    matches: list[tuple[UUID, date]] = field(default_factory=list)
    disagreements: list[Disagreement] = field(default_factory=list)
    late: list[tuple[Break, Ours]] = field(default_factory=list)
    in_transit: list[str] = field(default_factory=list)

    def add(self, line: ProviderLine, ours: Ours, *differences: str) -> None:
        if differences:
            detail = " ".join(differences)
            self.disagreements.append(
                Disagreement(Trouble.DIFFERENT, line, detail, ours.id, ours.player)
            )
        else:
            self.matches.append((ours.id, line.day))

    def references(self, trouble: Trouble) -> list[str]:
        return sorted({one.line.reference for one in self.disagreements if one.trouble == trouble})


def compare(
    period: Period, lines: list[ProviderLine], slip_days: int, has_fees: bool
) -> Comparison:
    """In a statement that `has_fees`, a line with none says that none was charged."""
    found, paired, slip = Comparison(), set[UUID](), timedelta(days=slip_days)
    strays: list[ProviderLine] = []
    theirs: dict[str, list[ProviderLine]] = defaultdict(list)
    for line in lines:
        theirs[line.reference].append(line)
    for reference, ours, sent, earlier in ours_under(period, list(theirs)):
        pairs = list(paired_up(theirs[reference], ours))
        kinds = {payment.line.kind for _, payment in pairs if payment}
        for line, payment in pairs:
            if payment:
                paired.add(payment.id)
                repeats = _listed_before(line, payment, earlier, period)
                found.add(line, payment, *_differences(line, payment, slip, has_fees), *repeats)
            elif line.status != LineStatus.COMPLETED:
                continue
            elif line.kind in OF_THE_HOUSE and not ours:
                strays.append(line)
            else:
                found.disagreements.append(_unpaired(line, kinds, ours, sent))
    for line, payment in _paired_by_sum(period, strays, paired, slip):
        if payment:
            paired.add(payment.id)
            found.add(line, payment, *_differences(line, payment, slip, has_fees))
            found.late += [(one, payment) for one in _unanswered(period).filter(**_terms(line))]
        else:
            found.disagreements.append(_unpaired(line, set(), [], None))
    listed = Statement.objects.house_kinds(period.provider) | {line.kind for line in lines}
    _add_unlisted(found, period, paired, unlisted_kinds(listed), slip)
    return found


def _listed_before(
    line: ProviderLine, ours: Ours, earlier: list[Listing], period: Period
) -> list[str]:
    """A statement of other days has it too, so the provider may have paid or charged it twice."""
    listings = [one for one in earlier if one.payment == ours.id]
    if all(one.is_apart(line, period) for one in listings):  # or a repeat would fault the first
        listings += [one for one in earlier if one.kind == line.kind]
    apart = [one for one in listings if one.is_apart(line, period)]
    if apart and line.status == LineStatus.COMPLETED:
        return [f"{LISTED_TOO}, dated {apart[0].day}."]
    return []


def _paired_by_sum(
    period: Period, lines: list[ProviderLine], paired: set[UUID], slip: timedelta
) -> Iterator[tuple[ProviderLine, Ours | None]]:
    """The house's own lines whose references we do not have, with payments that no line names."""
    if not lines:
        return
    first, last = min(one.day for one in lines), max(one.day for one in lines)
    span = (days.start_of(first - slip), days.end_of(last + slip + BANK_TAKES))
    free = defaultdict(list)
    recorded = period.provider.payments.filter(kind__in=HOUSE_KINDS, at__range=span)
    for ours in read_ours(recorded, period):
        if not (ours.id in paired or ours.listed_elsewhere):
            free[_identity(ours.line)].append(ours)
    for line in sorted(lines, key=lambda line: line.day):
        alike = free[_identity(line)]
        if found := next((one for one in alike if _follows(one, line.day, slip)), None):
            alike.remove(found)
        yield line, found


def _follows(ours: Ours, day: date, slip: timedelta) -> bool:
    return day - slip <= ours.line.day <= day + slip + BANK_TAKES


def stated_fee(line: ProviderLine, has_fees: bool) -> int | None:
    return 0 if line.fee is None and has_fees and not line.has_foreign_fee else line.fee


def _differences(
    theirs: ProviderLine, ours: Ours, slip: timedelta, has_fees: bool
) -> Iterator[str]:
    here = ours.line
    fee = stated_fee(theirs, has_fees)
    if theirs.status != LineStatus.COMPLETED:
        if not here.amount:  # it was booked as one that never happened
            return
        yield f"Its status is {theirs.status} there, and the money has moved here."
    if theirs.kind != here.kind:
        yield f"It is a {theirs.kind} there, and a {here.kind} here."
    for name, stated, recorded in (
        ("amount", theirs.amount, here.amount),
        ("fee", fee if theirs.currency == here.currency else None, here.fee or 0),
    ):
        if stated is not None and (stated, theirs.currency) != (recorded, here.currency):
            yield (
                f"The {name} is {format_money(stated, theirs.currency)} there, "
                f"and {format_money(recorded, here.currency)} here."
            )
    if here.kind not in OF_THE_HOUSE and not ours.since - slip <= theirs.day <= here.day + slip:
        yield f"It is dated {theirs.day} there, and {here.day} here."


def _unpaired(
    line: ProviderLine,
    paired_kinds: set[str],
    ours: list[Ours],
    sent: WithdrawalRequest | None,
) -> Disagreement:
    player = ours[0].player if ours else sent.player_id if sent else None
    if line.kind in OWN_REFERENCE and line.kind in paired_kinds:
        trouble, detail = Trouble.DIFFERENT, "The statement lists it more than once."
    elif sent and line.kind == PaymentKind.WITHDRAWAL:
        trouble, detail = Trouble.DIFFERENT, f"It is paid there, and marked as {sent.status} here."
    elif line.kind == LineKind.OTHER:
        trouble, detail = Trouble.MISSING_HERE, "The books have nothing of this kind."
    else:
        what = line.kind if line.kind in OF_THE_HOUSE else "payment"
        trouble, detail = Trouble.MISSING_HERE, f"No such {what} is recorded here."
    return Disagreement(trouble, line, detail, None, player)


def _add_unlisted(
    found: Comparison, period: Period, paired: set[UUID], never_due: list[str], slip: timedelta
) -> None:
    """The period's payments that no line names, and those that the period before left over."""
    start, end = days.start_of(period.first_day), days.end_of(period.last_day)
    if _is_covered(period.provider, period.first_day - days.ONE_DAY):
        start -= IN_TRANSIT
    due_until = end
    if not _is_covered(period.provider, period.last_day + days.ONE_DAY):
        due_until -= IN_TRANSIT
    awaited, payments = _awaited(period), period.provider.payments.exclude(kind__in=never_due)
    for since, until, is_due in ((start, due_until, True), (due_until, end, False)):
        ids = payments.filter(at__gte=since, at__lt=until).values_list("id", flat=True)
        unpaired = among(set(ids) - paired, "uuid")
        for ours in read_ours(Payment.objects.filter(id__in=unpaired), period):
            if ours.listed_elsewhere or not ours.line.amount:
                continue
            alike = awaited.get(_identity(ours.line), [])
            if earlier := [one for one in alike if _answers(ours, one, slip)]:
                alike.remove(earlier[-1])
                found.late.append((earlier[-1], ours))
            elif is_due:
                detail = "The statement does not list it."
                missing = Disagreement(
                    Trouble.MISSING_THERE, ours.line, detail, ours.id, ours.player
                )
                found.disagreements.append(missing)
            else:
                found.in_transit.append(ours.line.reference)


def _awaited(period: Period) -> dict[tuple, list[Break]]:
    """Lines of other days, for which there was no payment when they were compared."""
    awaited = defaultdict(list)
    for one in _unanswered(period).exclude(period.holds_day):
        awaited[_identity(one)].append(one)
    return awaited


def _unanswered(period: Period) -> BreakQuerySet:
    return Break.objects.standing().filter(provider=period.provider, payment=None)


def _answers(ours: Ours, earlier: Break, slip: timedelta) -> bool:
    is_near = earlier.trouble == Trouble.MISSING_HERE and _follows(ours, earlier.day, slip)
    return is_near or ours.line.reference == earlier.reference


def _terms(line: ProviderLine) -> dict[str, object]:
    return {name: getattr(line, name) for name in ("reference", "kind", "amount", "currency")}


def _identity(one: ProviderLine | Break) -> tuple:
    reference = "" if one.kind in OF_THE_HOUSE else one.reference
    return (reference, str(one.kind), one.amount, one.currency)


def _is_covered(provider: Provider, day: date) -> bool:
    theirs = Statement.objects.standing().filter(provider=provider)
    return theirs.filter(first_day__lte=day, last_day__gte=day).exists()
