"""How a break is closed, and what a period still lacks."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from casino import days
from casino.payments.models import Payment, Provider
from casino.payments.providers import exactly
from casino.payments.statements.lines import AS_LINES, unlisted_kinds
from casino.payments.statements.models import (
    Agreement,
    Break,
    BreakQuerySet,
    LineStatus,
    Statement,
    Trouble,
)
from casino.staff import log
from games.core.refusals import Refused
from ledger import clock, sql

SUBJECT = "break"
MAY_VIEW, MAY_EXPLAIN = "statements.view_statement", "statements.explain_break"


class Outstanding(NamedTuple):
    """`open_breaks` counts them by day."""

    provider: Provider
    unreconciled_days: list[date]
    open_breaks: dict[date, int]


def outstanding(first_day: date, last_day: date) -> list[Outstanding]:
    """Empty once these gaming days are reconciled, and all their breaks explained.

    A provider with a payment in the period needs statements for all of it, from its first payment
    ever. A day is also unreconciled while no statement has dealt with one of its payments.
    """
    open_breaks: dict[Any, dict[date, int]] = defaultdict(dict)
    found = Break.objects.open().filter(day__range=(first_day, last_day)).order_by("day")
    for provider_id, day, count in found.values_list("provider", "day").annotate(Count("id")):
        open_breaks[provider_id][day] = count
    standings = (
        Outstanding(one, _unreconciled_days(one, first_day, last_day), open_breaks[one.id])
        for one in Provider.objects.all()
    )
    return [one for one in standings if one.unreconciled_days or one.open_breaks]


def _unreconciled_days(provider: Provider, first_day: date, last_day: date) -> list[date]:
    start, end = days.start_of(first_day), days.end_of(last_day)
    due = provider.payments.exclude(
        kind__in=unlisted_kinds(Statement.objects.house_kinds(provider))
    )
    if not due.filter(at__gte=start, at__lt=end).exists():
        return []
    statements = Statement.objects.standing().filter(
        provider=provider, first_day__lte=last_day, last_day__gte=first_day
    )
    spans = list(statements.values_list("first_day", "last_day"))
    agreed = Agreement.objects.standing().filter(payment=OuterRef("pk"))
    broken = Break.objects.standing().filter(payment=OuterRef("pk"))
    undealt = due.filter(~Exists(agreed), ~Exists(broken)).as_amended().exclude(booked_amount=0)
    began = days.day_of(provider.payments.earliest("at").at)
    return [
        day
        for day in days.between(max(first_day, began), last_day)
        if not any(first <= day <= last for first, last in spans)
        or undealt.filter(at__gte=days.start_of(day), at__lt=days.end_of(day)).exists()
    ]


def with_open_breaks(most: int) -> list[tuple[Statement, int]]:
    """The oldest first, each with the count of those that it was the first to show."""
    counts = Break.objects.open().values_list("first_seen_in").annotate(Count("id"))
    oldest = list(counts.order_by("first_seen_in")[:most])
    statements = Statement.objects.select_related("provider").in_bulk([id for id, _ in oldest])
    return [(statements[id], count) for id, count in oldest]


def take_turn(provider: Provider) -> None:
    sql.take_turn(f"statements of {provider.id}")


@transaction.atomic
def explain(*, breaks: BreakQuerySet, reason: str, by: Any) -> int:
    """Closes those that are open, and counts them. It moves no money."""
    reason = log.required_reason(reason)
    still_open = list(breaks.open().select_for_update(no_key=True, of=["self"]).order_by("id"))
    if not still_open:
        raise Refused("break_not_open", "Choose at least one break that is still open.")
    close(still_open, reason, by)
    return len(still_open)


def close_slipped(statement: Statement) -> None:
    """A payment that one statement lacked, and this one has on a day beside that one's."""
    listed = statement.matches.filter(payment=OuterRef("payment")).exclude(
        day__gte=OuterRef("first_seen_in__first_day"), day__lte=OuterRef("first_seen_in__last_day")
    )
    slipped = Break.objects.open().filter(Exists(listed), trouble=Trouble.MISSING_THERE)
    locked = slipped.select_for_update(no_key=True, of=["self"]).order_by("id")
    close(list(locked), f"It is in the statement of {statement}.", None)


def close_recorded(instance: Payment, created: bool, **_: Any) -> None:
    """A line that the books lacked, once a payment is recorded that agrees with it in everything.

    Of several lines under one reference, only a person can say which the payment is.
    """
    payment = instance
    if not created:
        return
    kind, sign = AS_LINES.get(payment.kind, (payment.kind, 1))
    lacked = Break.objects.standing().filter(
        exactly(payment.reference), provider=payment.provider_id, kind=kind, payment=None
    )
    if lacked.count() != 1:
        return
    agreeing = lacked.open().filter(
        Exact(Coalesce("fee", 0), payment.fee),
        amount=sign * payment.amount,
        currency=payment.currency,
        status=LineStatus.COMPLETED,
    )
    # Whoever books a break locks it before its player, whom our caller has locked already.
    if one := agreeing.select_for_update(no_key=True, skip_locked=True).first():
        one.payment, one.player_id = payment, payment.player_id
        one.save(update_fields=["payment", "player"])
        close([one], "Its payment has been recorded.", None)


def close(breaks: list[Break], reason: str, by: Any) -> None:
    now = clock.now()
    batch = log.Batch(actor_id=by and by.pk, at=now)
    for one in breaks:
        one.explanation = batch.record(
            action="break_explained",
            subject_type=SUBJECT,
            subject_id=one.id,
            reason=reason,
            after={"trouble": one.trouble, "amount": one.amount, "currency": one.currency},
            about=one.player_id or one.id,
        )
    batch.write()
    Break.objects.filter(id__in=[one.id for one in breaks]).update(closed_at=now, closed_by=by)
    Break.objects.bulk_update(breaks, ["explanation"], batch_size=500)
