"""Our side of a statement: payments as its lines would have them, and what listed them before."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.expressions import RawSQL
from msgspec import Struct

from casino import days
from casino.payments.models import Payment, PaymentKind, PaymentQuerySet, WithdrawalRequest
from casino.payments.providers import erased_form
from casino.payments.statements.lines import AS_LINES, Period, ProviderLine
from casino.payments.statements.models import Agreement, Break, LineKind, LineStatus, Trouble
from casino.runtime.chunks import chunked
from ledger import sql

BATCH = 2000
OWN_REFERENCE = (PaymentKind.DEPOSIT, PaymentKind.WITHDRAWAL, LineKind.SETTLEMENT)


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


def ours_under(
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
            for one in read_ours(payments, period):
                ours[typed[one.line.reference]].append(one)
        unpaid = WithdrawalRequest.objects.filter(provider=period.provider, payment=None)
        sent = {typed[one.reference]: one for one in unpaid.filter(reference__in=forms)}
        earlier = defaultdict(list)
        payments_of = {one.id: reference for reference in ours for one in ours[reference]}
        agreed = Agreement.objects.standing().filter(payment__in=among(payments_of, "uuid"))
        for id, *when in agreed.order_by("id").values_list(
            "payment", "day", *_period_of("statement")
        ):
            earlier[payments_of[id]].append(Listing(id, "", *when))
        broken = (
            Break.objects.standing()
            .of_lines()
            .order_by("id")
            .filter(
                provider=period.provider,
                reference__in=forms,
                kind__in=OWN_REFERENCE,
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


def read_ours(payments: PaymentQuerySet, period: Period) -> Iterator[Ours]:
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
