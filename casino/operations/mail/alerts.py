"""Mails each person the alerts that they have asked for, and may see at that moment.

Nothing is queued. A message tells of all that was raised since the last one, so neither a flapping
alert nor a mail server's return brings a flood.
"""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from casino.adminkit.alerts import Alert, open_to
from casino.days import TO_THE_MINUTE, local_time
from casino.operations.mail import sending
from casino.operations.models import AlertMailing, Occurrence
from ledger import clock

# The quiet after a message doubles with each one, until a calm as long as the longest.
FIRST_QUIET, LONGEST_QUIET = timedelta(minutes=5), timedelta(hours=1)
MOST_LISTED = 10


def send_due() -> None:
    for mailing in sending.claimed(AlertMailing.objects.filter(changes__gt=F("changes_seen"))):
        _take_turn(mailing, clock.now())


def _take_turn(mailing: AlertMailing, now: datetime) -> None:
    alert = open_to(mailing.user).get(mailing.alert)
    own = _occurrences(mailing)
    news = list(own.filter(number__gt=mailing.told_through))
    done: dict[str, Any] = {"changes_seen": mailing.changes}
    if not (alert and mailing.user.email):
        return sending.rest(mailing, now, **done, owes_clearing=False)
    if news and now < mailing.quiet_until:
        return sending.rest(mailing, mailing.quiet_until)
    stands = own.filter(cleared_at=None)
    if news:
        if not sending.send(mailing, *_raised(alert, news, mailing.user)):
            return None
        streak = mailing.streak if now < mailing.quiet_until + LONGEST_QUIET else 0
        quiet = min(FIRST_QUIET * 2 ** min(streak, 10), LONGEST_QUIET)
        owed = any(one.tone != "info" and not one.cleared_at for one in news)
        done |= {"told_through": news[-1].number, "streak": streak + 1, "quiet_until": now + quiet}
        done["owes_clearing"] = owed or (mailing.owes_clearing and stands.exists())
    elif mailing.owes_clearing and not stands.exists():
        if not sending.send(mailing, f"Cleared: {alert.title}", ["This alert has ended."]):
            return None
        done["owes_clearing"] = False
    return sending.rest(mailing, now, **done)


def _occurrences(mailing: AlertMailing) -> QuerySet[Occurrence]:
    """Those that are for this person, and had not ended when they asked."""
    return Occurrence.objects.filter(
        Q(only_for=None) | Q(only_for__contains=[mailing.user_id]),
        Q(cleared_at=None) | Q(cleared_at__gt=mailing.asked_at),
        alert=mailing.alert,
    ).order_by("number")


def _raised(alert: Alert, news: list[Occurrence], user: Any) -> tuple[str, list[str]]:
    home = sending.link(reverse("admin:index"))
    listed = sorted(news, key=lambda one: bool(one.cleared_at))[:MOST_LISTED]
    paragraphs = [_told(one, alert.may_follow(user)) for one in listed]
    if more := len(news) - len(listed):
        paragraphs.append(f"And {more:,} more.")
    paragraphs.append(f"This is the alert “{alert.title}”. The home page has the details: {home}")
    labels = Counter(one.label for one in news)
    subject = ", ".join(f"{label} ({n:,})" if n > 1 else label for label, n in labels.items())
    is_over = all(one.cleared_at for one in news)
    return f"{'Raised and cleared' if is_over else 'Alert'}: {subject}", paragraphs


def _told(one: Occurrence, may_follow: bool) -> str:
    until = f" until {local_time(one.cleared_at, TO_THE_MINUTE)}" if one.cleared_at else ""
    heading = f"{one.label}, from {local_time(one.raised_at, TO_THE_MINUTE)}{until}."
    url = sending.link(one.url) if one.url and may_follow else ""
    return "\n".join(filter(None, [heading, one.text, url]))
