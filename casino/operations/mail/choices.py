"""What a member of staff asks to be mailed. Each chooses only for themselves."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import F

from casino import days
from casino.adminkit.alerts import open_to
from casino.api.inputs import check_filters
from casino.api.permissions import require
from casino.books.reports.definition import DAYS, Report
from casino.operations.mail import reports
from casino.operations.models import AlertMailing, ReportMailing
from casino.users import staffing
from casino.users.access_log import note
from games.core.refusals import Malformed, Missing, Refused, quoted
from ledger import clock, sql

MOST_REPORTS = 30


def alerts_of(user: Any) -> list[str]:
    chosen = set(AlertMailing.objects.filter(user=user).values_list("alert", flat=True))
    return [name for name in open_to(user) if name in chosen]


def reports_of(user: Any) -> list[ReportMailing]:
    return list(ReportMailing.objects.filter(user=user).order_by("id"))


def problem_of(user: Any) -> str:
    """Why their mail is not getting through, if it is not."""
    failing = (one.objects.filter(user=user).exclude(problem="") for one in _KINDS)
    return next((one.problem for found in failing for one in found[:1]), "")


@transaction.atomic
def change(*, by: Any, email: str | None = None, alerts: Collection[str] | None = None) -> None:
    """`alerts` take the place of all that they had chosen. Any that stands is mailed at once."""
    _take_turn(by)
    if email is not None:
        staffing.set_email(user=by, email=email, by=by)
    if alerts is not None:
        _choose_alerts(by, alerts)
    AlertMailing.objects.filter(user=by).update(changes=F("changes") + 1)
    for kind in _KINDS:
        kind.objects.filter(user=by).exclude(problem="").update(try_at=clock.now())


@transaction.atomic
def add_report(
    *, report: Report, every: str, extension: str, filters: Mapping[str, str], by: Any
) -> ReportMailing:
    """It begins with the period that is running. Asking again gives the same one."""
    for permission in report.permissions:
        require(by, permission)
    check_filters(filters, [name for name in report.takes if name not in DAYS])
    read = msgspec.to_builtins(report.read_filters(filters))
    ids = {name: value for name, value in read.items() if name not in DAYS}
    asked = {"report": report.slug, "every": every, "format": extension, "filters": ids}
    _take_turn(by)
    own = ReportMailing.objects.filter(user=by)
    if same := own.filter(**asked).first():
        return same
    if own.count() >= MOST_REPORTS:
        detail = f"You are mailed {MOST_REPORTS} reports, which is the most. Stop one first."
        raise Refused("too_many_mailings", detail)
    first, _ = reports.period_of(days.today(), every)
    mailing = own.create(
        user=by, asked_at=clock.now(), try_at=reports.due_at(first, every), first_day=first, **asked
    )
    _note("report_mailing_added", mailing, by)
    return mailing


def own_report(id: UUID, by: Any) -> ReportMailing:
    if mailing := ReportMailing.objects.filter(id=id, user=by).first():
        return mailing
    raise Missing("not_found", "You have no such mailing.")


@transaction.atomic
def stop_report(id: UUID, *, by: Any) -> None:
    _take_turn(by)
    mailing = own_report(id, by)
    _note("report_mailing_stopped", mailing, by)
    mailing.delete()


_KINDS = (AlertMailing, ReportMailing)


def _choose_alerts(user: Any, names: Collection[str]) -> None:
    offered, now = open_to(user), clock.now()
    for name in names:
        if name not in offered:
            detail = f"{quoted(name)} is not an alert of yours. Choose from {', '.join(offered)}."
            raise Malformed("invalid_choice", detail, "alerts")
    if names and not user.email:
        raise Malformed("email_required", "Give an email address to send them to.", "email")
    AlertMailing.objects.filter(user=user).exclude(alert__in=names).delete()
    times = {"asked_at": now, "try_at": now, "quiet_until": now}
    AlertMailing.objects.bulk_create(
        [AlertMailing(user=user, alert=name, **times) for name in names], ignore_conflicts=True
    )


def _take_turn(user: Any) -> None:
    sql.take_turn(f"mail of {user.pk}")


def _note(action: str, mailing: ReportMailing, by: Any) -> None:
    facts = {"report": mailing.report, "every": mailing.every}
    note(action, by, by=by, after=facts)
