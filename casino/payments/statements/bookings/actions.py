"""Asking to book a break. The form is on the break's own page."""

from typing import Annotated

from msgspec import Meta, Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.record_forms import look
from casino.payments.late_payouts import MAY_ASK
from casino.payments.statements.actions import STATEMENTS
from casino.payments.statements.bookings.booking import request_booking
from casino.payments.statements.models import Break
from casino.staff.actions import Action, Resource
from casino.staff.api import ASKS_A_SECOND_PERSON


class NewBooking(Struct, frozen=True):
    """`player` is a username or an id, for a deposit or a payout that names nobody here."""

    reason: StaffReason
    player: Annotated[
        str, Meta(max_length=200), look(help="Their username or id.", required=True)
    ] = ""


BREAKS = Resource(
    records=Break.objects.select_related("provider", "player__user", "payment", "booking"),
    name="line",
    route="breaks",
    page="statements/breaks",
    parent=STATEMENTS,
)
BOOK = Action(
    on=BREAKS,
    name="bookings",
    title="Book a break",
    permission=MAY_ASK,
    run=request_booking,
    takes=NewBooking,
    summary="Ask to make the books say what a break's statement says",
    description="The answer's `terms` are what a second person's approval posts. 409 "
    "`nothing_to_book` says why a break cannot be booked.",
    page=None,
    **ASKS_A_SECOND_PERSON,
)
