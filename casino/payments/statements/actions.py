"""Withdrawing a statement, and explaining its breaks, whose form is on the statement's page."""

from typing import Any
from uuid import UUID

from msgspec import Struct

from casino.adminkit.forms import StaffReason
from casino.adminkit.pages import Parent
from casino.payments.statements.api import statement_answer
from casino.payments.statements.breaks import MAY_EXPLAIN, explain
from casino.payments.statements.models import Statement
from casino.payments.statements.withdrawing import MAY_RECONCILE, refuse_withdrawn, withdraw
from casino.staff.actions import Action, Resource
from games.core.refusals import Malformed

STATEMENTS = Parent("Statements", "statements")


class BreakExplanation(Struct, frozen=True):
    """Of the statement's `breaks` that are named, or of all that are open."""

    reason: StaffReason
    breaks: list[UUID] = []
    all_open: bool = False


class StatementWithdrawal(Struct, frozen=True):
    reason: StaffReason


class Explained(Struct, frozen=True):
    explained: int


def _explain(
    *, statement: Statement, breaks: list[UUID], all_open: bool, reason: str, by: Any
) -> int:
    refuse_withdrawn(statement)
    if all_open and breaks:
        raise Malformed("invalid", "Give either breaks or all_open.", "all_open")
    chosen = statement.breaks.all() if all_open else statement.breaks.filter(id__in=breaks)
    if unknown := breaks and set(breaks).difference(chosen.values_list("id", flat=True)):
        raise Malformed("unknown_break", f"This statement has no break {min(unknown)}.", "breaks")
    return explain(breaks=chosen, reason=reason, by=by)


def _answer(count: int) -> Explained:
    return Explained(count)


Resource(
    records=Statement.objects.all(),
    name="statement",
    route="statements",
    page="statements",
    passed_as="statement",
    answer=statement_answer,
    open_when=lambda statement: not statement.withdrawn_at,
    parent=STATEMENTS,
)
EXPLAIN = Action(
    on=Statement,
    name="explain",
    title="Close breaks by explaining them. It moves no money",
    permission=MAY_EXPLAIN,
    run=_explain,
    takes=BreakExplanation,
    answer=_answer,
    page=None,
)
Action(
    on=Statement,
    name="withdraw",
    title="Withdraw",
    summary="Withdraw a statement, with its matches and its breaks. It moves no money",
    permission=MAY_RECONCILE,
    run=withdraw,
    takes=StatementWithdrawal,
    dangerous=True,
    intro="Its matches and breaks go with it, and its days need another statement. "
    "Money that was booked from a break stays booked.",
    submit="Withdraw the statement",
    done="Withdrew the statement of {record}.",
)
