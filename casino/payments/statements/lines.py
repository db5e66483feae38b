"""A statement's period and its lines, whatever its file looked like."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q
from msgspec import Struct

from casino.payments.models import PaymentKind, Provider
from casino.payments.statements.models import LineKind, LineStatus

# The kinds that are the house's own money, and no player's payment.
OF_THE_HOUSE = frozenset((LineKind.SETTLEMENT.value, LineKind.FEE.value, LineKind.OTHER.value))
# The house's payments, each with the kind of its line and the sign of that line's amount.
AS_LINES = {
    PaymentKind.SETTLEMENT.value: (LineKind.SETTLEMENT.value, 1),
    PaymentKind.TOP_UP.value: (LineKind.SETTLEMENT.value, -1),
    PaymentKind.FEE.value: (LineKind.FEE.value, 1),
    PaymentKind.FEE_REFUND.value: (LineKind.FEE.value, -1),
}


class Period(NamedTuple):
    provider: Provider
    first_day: date
    last_day: date

    @property
    def holds_day(self) -> Q:
        return Q(day__range=(self.first_day, self.last_day))


class ProviderLine(Struct, frozen=True, gc=False, omit_defaults=True):
    """`fee` is None where the statement states none, or states it in another currency.

    Its JSON is what statements and breaks are known by, so a new field needs a default.
    """

    reference: str
    kind: str
    amount: int
    fee: int | None
    currency: str
    day: date
    status: str = LineStatus.COMPLETED.value
    has_foreign_fee: bool = False


def unlisted_kinds(house_kinds: set[str]) -> list[str]:
    """The kinds of payment that are due in no statement, where statements list only these."""
    return [kind for kind, (of_line, _) in AS_LINES.items() if of_line not in house_kinds]
