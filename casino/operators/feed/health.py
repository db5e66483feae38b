"""How far behind the feed and each receiver are, for the home page and the metrics."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Min, Value
from django.db.models.functions import Coalesce

from casino.evidence.history import sequencer
from casino.operators.feed import items
from casino.operators.feed.models import GONE, Delivery, Webhook
from ledger import cursors

_SLOW_SECONDS = 60
_OLDEST_UNPLACED = (
    f"SELECT {sequencer.time_of('row_id')} FROM ledger_unsealedrow ORDER BY id LIMIT 1"
)


class WebhookHealth(NamedTuple):
    webhook: Webhook
    lag_seconds: float
    given_up: int

    @property
    def state(self) -> str:
        if not self.webhook.enabled:
            return "disabled"
        if self.webhook.failing_since:
            return "failing"
        return "behind" if self.lag_seconds > _SLOW_SECONDS else "working"

    @property
    def trouble(self) -> str:
        """What somebody should know, if anything."""
        if self.state == "disabled":
            why = "" if self.webhook.problem == GONE else " after failing for days"
            stopped = f"It was disabled{why}. {self.webhook.problem}"
            return stopped if self.webhook.failing_since else ""
        if self.state == "failing":
            return f"Deliveries are failing, and will be retried. {self.webhook.problem}"
        if self.state == "behind":
            return f"It is {self.lag_seconds / 60:,.0f} min behind."
        if items.names_alerts(self.webhook.types) and not self._gets_alerts():
            return "It gets no alerts, since whoever last saved it has left. Edit and save it."
        return f"Deliveries given up: {self.given_up:,}. Replay them." if self.given_up else ""

    def _gets_alerts(self) -> bool:
        return bool(self.webhook.alerts_of and self.webhook.alerts_of.is_active)


def standings(now: datetime, **conditions: Any) -> list[WebhookHealth]:
    """Newest first."""
    lost = Delivery.objects.filter(status=Delivery.Status.GIVEN_UP, place__gt=0)
    found: Any = Webhook.objects.filter(**conditions).with_backlog().order_by("-id")
    return [
        WebhookHealth(one, _seconds(one.waiting_since, now), lost.filter(webhook=one).count())
        for one in found
    ]


class Backlog(NamedTuple):
    """`reached` is the place up to which the receiver has accepted every item of its types."""

    reached: int
    waiting: int
    refused: Delivery | None
    next_try: datetime | None


def backlog_of(webhook: Webhook, now: datetime) -> Backlog:
    """`refused` is the earliest item that was tried and not accepted."""
    real = webhook.deliveries.filter(place__gt=0)
    unmade, waiting = real.exclude(status=Delivery.Status.DELIVERED), real.waiting()
    first = unmade.aggregate(place=Min("place", default=webhook.place + 1))["place"]
    due = waiting.aggregate(at=Min(Coalesce("retry_at", Value(now))))["at"]
    return Backlog(
        reached=min(first - 1, webhook.place),
        waiting=waiting.count(),
        refused=unmade.filter(attempts__gt=0).order_by("place").first(),
        next_try=max(due, webhook.resting_until or now, now) if due and webhook.enabled else None,
    )


def feed_lag_seconds(now: datetime) -> float:
    """The age of the first row that has no place yet."""
    rows = cursors.fetch(_OLDEST_UNPLACED)
    return _seconds(rows[0][0] if rows else None, now)


def _seconds(since: datetime | None, now: datetime) -> float:
    return max(0, (now - (since or now)).total_seconds())
