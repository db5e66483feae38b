"""Withdrawing a statement that was sent by mistake. It is kept, and counts for nothing."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery

from casino.api.permissions import require
from casino.payments.statements import breaks
from casino.payments.statements.comparing import LISTED_TOO
from casino.payments.statements.models import Agreement, Break, Statement, Trouble
from casino.staff import log
from games.core.refusals import Malformed, Refused
from ledger import clock

SUBJECT = "statement"
MAY_RECONCILE = "statements.add_statement"


def to_replace(id: UUID | None) -> Statement | None:
    if id is None:
        return None
    if not (statement := Statement.objects.select_related("provider").filter(id=id).first()):
        raise Malformed("unknown_statement", f"No statement has the id {id}.", "replaces")
    refuse_withdrawn(statement)
    return statement


def refuse_withdrawn(statement: Statement) -> None:
    if statement.withdrawn_at:
        raise Refused("statement_withdrawn", f"The statement of {statement} has been withdrawn.")


@transaction.atomic
def withdraw(*, statement: Statement, reason: str, by: Any) -> Statement:
    """Its matches and its breaks go with it. What was booked from a break stays booked."""
    require(by, MAY_RECONCILE, "Only a cashier or a manager may withdraw a statement.")
    reason = log.required_reason(reason)
    breaks.take_turn(statement.provider)
    statement.refresh_from_db()
    refuse_withdrawn(statement)
    kept, now = Statement.objects.filter(id=statement.id), clock.now()
    kept.update(withdrawn_at=now, withdrawn_by=by)

    showing = Statement.objects.standing().filter(breaks=OuterRef("pk")).order_by("id")
    gone = statement.breaks.filter(~Exists(showing)).update(withdrawn_at=now)
    shared = statement.breaks.standing().filter(first_seen_in=statement)
    shared.update(first_seen_in=Subquery(showing.values("id")[:1]))
    reopened = _reopen_slipped(statement)
    _close_repeats(statement)
    logged = log.record(
        actor_id=by.pk,
        action="statement_withdrawn",
        subject_type=SUBJECT,
        subject_id=statement.id,
        reason=reason,
        after={"provider": statement.provider_id, "breaks": gone, "reopened": reopened},
    )
    kept.update(withdrawn_because=logged.reason)
    return kept.get()


def _reopen_slipped(statement: Statement) -> int:
    """Other statements' breaks, which closed by themselves because this one had their payments."""
    still_listed = Agreement.objects.standing().filter(payment=OuterRef("payment"))
    slipped = Break.objects.filter(
        ~Exists(still_listed),
        payment__in=statement.matches.values("payment"),
        trouble=Trouble.MISSING_THERE,
        closed_at__isnull=False,
        closed_by=None,
    )
    return slipped.update(closed_at=None, explanation="")


def _close_repeats(statement: Statement) -> None:
    """Other statements' breaks, whose only trouble was that this one listed their payments too."""
    same = {"payment": OuterRef("payment")}
    in_others = Break.objects.standing().of_lines().filter(**same).exclude(id=OuterRef("id"))
    repeats = Break.objects.open().filter(
        ~Exists(Agreement.objects.standing().filter(**same)),
        ~Exists(in_others),
        payment__in=statement.matches.values("payment"),
        detail__startswith=LISTED_TOO,
    )
    locked = repeats.select_for_update(no_key=True, of=["self"]).order_by("id")
    breaks.close(list(locked), f"The other statement, of {statement}, was withdrawn.", None)
