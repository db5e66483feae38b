"""Pairs a statement's lines with our payments, by reference, and says where they disagree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.expressions import RawSQL
from msgspec import Struct

from casino import days
from casino.payments.models import (
    HOUSE_KINDS,
    Payment,
    PaymentKind,
    PaymentQuerySet,
    Provider,
    WithdrawalRequest,
)
from casino.payments.providers import erased_form
from casino.payments.statements.lines import AS_LINES, OF_THE_HOUSE, ProviderLine, unlisted_kinds
from casino.payments.statements.models import (
    Agreement,
    Break,
    BreakQuerySet,
    LineKind,
    LineStatus,
    Statement,
    Trouble,
)
from casino.runtime.chunks import chunked
from games.core.money import format_money
from ledger import sql

# A payment made so shortly before a period ends may well be in the provider's next statement.
IN_TRANSIT = timedelta(minutes=30)
BATCH = 2000
# A settlement is often recorded from the bank's statement: later, and under the bank's reference.
BANK_TAKES = timedelta(days=7)
LISTED_TOO = "Another statement lists it too"
_OWN_REFERENCE = (PaymentKind.DEPOSIT, PaymentKind.WITHDRAWAL, LineKind.SETTLEMENT)


class Period(NamedTuple):
    provider: Provider
    first_day: date
    last_day: date

    @property
    def holds_day(self) -> Q:
        return Q(day__range=(self.first_day, self.last_day))


class Ours(Struct, frozen=True, gc=False):
    """`since` is the first day that its line may have.

    The provider pays a withdrawal before we mark it paid, and a break is booked after its line.
    """

    id: UUID
    player: UUID | None
    line: ProviderLine
    since: date
    listed_elsewhere: bool


class Listing(NamedTuple):
    """A line of an earlier statement: the `payment` that it matched, or else its `kind`."""

    payment: UUID | None
    kind: str
    day: date
    first_day: date
    last_day: date

    def is_apart(self, line: ProviderLine, period: Period) -> bool:
        """A monthly statement rightly repeats a daily one, and a mended one its first form."""
        _, first, last = period
        return (self.last_day < first or last < self.first_day) or (
            self.day != line.day
            and not first <= self.day <= last
            and not self.first_day <= line.day <= self.last_day
        )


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
    for reference, ours, sent, earlier in _ours_under(period, list(theirs)):
        pairs = list(_paired(theirs[reference], ours))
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


def _ours_under(
    period: Period, references: list[str]
) -> Iterator[tuple[str, list[Ours], WithdrawalRequest | None, list[Listing]]]:
    """Of any day. With them come any withdrawal that was sent and never paid, and earlier lines."""
    for batch in chunked(references, BATCH):
        typed = {form: one for one in batch for form in (one, erased_form(one))}
        forms = among(typed, "text")
        origins = period.provider.payments.filter(origin=None, reference__in=forms)
        ours = defaultdict(list)
        sequels = Payment.objects.filter(origin__in=origins)
        reversals = Payment.objects.filter(origin__in=sequels)
        for payments in (origins, sequels, reversals):
            for one in _read(payments, period):
                ours[typed[one.line.reference]].append(one)
        unpaid = WithdrawalRequest.objects.filter(provider=period.provider, payment=None)
        sent = {typed[one.reference]: one for one in unpaid.filter(reference__in=forms)}
        earlier = defaultdict(list)
        payments_of = {one.id: reference for reference in ours for one in ours[reference]}
        agreed = (
            Agreement.objects.standing()
            .filter(payment__in=among(payments_of, "uuid"))
            .order_by("id")
        )
        for id, *when in agreed.values_list("payment", "day", *_period_of("statement")):
            earlier[payments_of[id]].append(Listing(id, "", *when))
        broken = (
            Break.objects.standing()
            .of_lines()
            .order_by("id")
            .filter(
                provider=period.provider,
                reference__in=forms,
                kind__in=_OWN_REFERENCE,
                status=LineStatus.COMPLETED,
            )
        )
        for name, *line in broken.values_list(
            "reference", "kind", "day", *_period_of("first_seen_in")
        ):
            earlier[typed[name]].append(Listing(None, *line))
        yield from ((one, ours[one], sent.get(one), earlier[one]) for one in batch)


def among(values: Iterable[str | UUID], sql_type: str) -> RawSQL:
    """For an `in` lookup. One parameter for each value costs more than the query itself."""
    return RawSQL(f"SELECT unnest(%s::{sql_type}[])", [sql.as_array(values)])


def _period_of(statement: str) -> tuple[str, str]:
    return f"{statement}__first_day", f"{statement}__last_day"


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


def _read(payments: PaymentQuerySet, period: Period) -> Iterator[Ours]:
    """A payment is listed elsewhere if a statement has it on a day outside this period."""
    own = Q(payment=OuterRef("pk")) & ~period.holds_day
    agreed, broken = Agreement.objects.standing(), Break.objects.standing().of_lines()
    unrecorded = Break.objects.filter(payment=OuterRef("pk"), trouble=Trouble.MISSING_HERE)
    rows = payments.as_amended().annotate(
        elsewhere=Exists(agreed.filter(own)) | Exists(broken.filter(own)),
        line_day=Subquery(unrecorded.order_by("day").values("day")[:1]),
    )
    figures = ("reference", "kind", "booked_amount", "booked_fee", "currency")
    columns = ("id", "player", "at", "request__requested_at", "line_day", "elsewhere", *figures)
    for row in rows.order_by("id").values_list(*columns):
        id, player, at, asked_at, line_day, elsewhere, reference, kind, amount, fee, currency = row
        kind, sign = AS_LINES.get(kind, (kind, 1))
        line = ProviderLine(reference, kind, sign * amount, fee, currency, days.day_of(at))
        since = days.day_of(asked_at) if asked_at else line.day
        yield Ours(id, player, line, min(since, line_day or since), elsewhere)


def _paired(
    lines: list[ProviderLine], ours: list[Ours]
) -> Iterator[tuple[ProviderLine, Ours | None]]:
    """The likeliest pairs first, since a deposit may have several chargebacks."""
    if len(lines) == len(ours) == 1 and lines[0].kind == ours[0].line.kind in _OWN_REFERENCE:
        yield lines[0], ours[0]  # as nearly all are
        return
    free = [one for one in ours if one.line.kind in _OWN_REFERENCE or not one.listed_elsewhere]
    free += [one for one in ours if one not in free and _has_line(one, lines)]
    waiting = sorted(lines, key=lambda line: (line.day, line.amount, line.fee or 0))
    likenesses = (_same_sum, _same_kind, _both_have_own_references)
    for status, alike in product(LineStatus, likenesses):
        left = []
        for line in waiting:
            if candidates := [
                one for one in free if line.status == status and alike(line, one.line)
            ]:
                nearest = min(
                    candidates, key=lambda one: (one.listed_elsewhere, abs(one.line.day - line.day))
                )
                free.remove(nearest)
                yield line, nearest
            else:
                left.append(line)
        waiting = left
    yield from ((line, None) for line in waiting)


def _paired_by_sum(
    period: Period, lines: list[ProviderLine], paired: set[UUID], slip: timedelta
) -> Iterator[tuple[ProviderLine, Ours | None]]:
    """The house's own lines whose references we do not have, with payments that no line names."""
    if not lines:
        return
    first, last = min(one.day for one in lines), max(one.day for one in lines)
    span = (days.start_of(first - slip), days.end_of(last + slip + BANK_TAKES))
    free = defaultdict(list)
    for ours in _read(
        period.provider.payments.filter(kind__in=HOUSE_KINDS, at__range=span), period
    ):
        if not (ours.id in paired or ours.listed_elsewhere):
            free[_identity(ours.line)].append(ours)
    for line in sorted(lines, key=lambda line: line.day):
        alike = free[_identity(line)]
        if found := next((one for one in alike if _follows(one, line.day, slip)), None):
            alike.remove(found)
        yield line, found


def _follows(ours: Ours, day: date, slip: timedelta) -> bool:
    return day - slip <= ours.line.day <= day + slip + BANK_TAKES


def _has_line(ours: Ours, lines: list[ProviderLine]) -> bool:
    return any(
        _same_sum(line, ours.line) and abs(line.day - ours.line.day) <= days.ONE_DAY
        for line in lines
    )


def _same_sum(one: ProviderLine, other: ProviderLine) -> bool:
    return (one.kind, one.amount, one.currency) == (other.kind, other.amount, other.currency)


def _same_kind(one: ProviderLine, other: ProviderLine) -> bool:
    return one.kind == other.kind


def _both_have_own_references(one: ProviderLine, other: ProviderLine) -> bool:
    return one.kind in _OWN_REFERENCE and other.kind in _OWN_REFERENCE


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
    if line.kind in _OWN_REFERENCE and line.kind in paired_kinds:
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
        for ours in _read(Payment.objects.filter(id__in=unpaired), period):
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
    return ours.line.reference == earlier.reference or _follows(ours, earlier.day, slip)


def _terms(line: ProviderLine) -> dict[str, object]:
    return {name: getattr(line, name) for name in ("reference", "kind", "amount", "currency")}


def _identity(one: ProviderLine | Break) -> tuple:
    reference = "" if one.kind in OF_THE_HOUSE else one.reference
    return (reference, str(one.kind), one.amount, one.currency)


def _is_covered(provider: Provider, day: date) -> bool:
    theirs = Statement.objects.standing().filter(provider=provider)
    return theirs.filter(first_day__lte=day, last_day__gte=day).exists()
