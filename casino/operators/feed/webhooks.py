"""What a manager does to a webhook. Call each inside a transaction."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q

from casino.evidence.history import sequencer
from casino.operators.feed import items, signing
from casino.operators.feed.models import Delivery, Webhook
from casino.players.operators import acting_for
from casino.runtime.outbound import addresses
from casino.staff import log
from games.core.books import FIRST_OPERATOR
from games.core.refusals import Malformed, Missing, Refused
from ledger import clock, sql
from ledger.identifiers import new_id

# Each holds a thread and a database connection in the feed process.
MOST_ENABLED = 10
# For each operator but the first, beside those.
MOST_OF_AN_OPERATOR = 3
OVERLAP_HOURS, MOST_OVERLAP_HOURS = 24, 168
TEST_TYPE = "webhook.test"
_ALL_WEBHOOKS = "casino.operators.feed.webhooks"


def create(*, url: str, types: Sequence[str], by: Any, operator: str | None = None) -> Webhook:
    """It gets what happens from now on. A replay sends it the past."""
    addresses.check_url(url)
    items.types_matching(types)
    _require_room(operator := acting_for(by, operator))
    now, patterns = clock.now(), list(dict.fromkeys(types))
    webhook = Webhook(
        url=url, types=patterns, created_at=now, secret_made_at=now, place=sequencer.last_place()
    )
    webhook.operator_id = operator
    webhook.alerts_of = _alerts_reader(webhook, by)
    webhook.secret = signing.new_secret(webhook)
    webhook.save(force_insert=True)
    _log(
        webhook, "webhook_added", by, types=patterns, **({"operator": operator} if operator else {})
    )
    return webhook


def give_to_first_operator(*, by: Any) -> None:
    """For when a site gets its second. Until then nobody was asked whose a webhook is, so any may
    lead to the first one's server, unless it names alerts.
    """
    sql.take_turn(_ALL_WEBHOOKS)
    for webhook in Webhook.objects.filter(operator=None).order_by("id"):
        if not items.names_alerts(webhook.types):
            Webhook.objects.filter(id=webhook.id).update(operator=FIRST_OPERATOR, alerts_of=None)
            _log(webhook, "webhook_changed", by, types=webhook.types, operator=FIRST_OPERATOR)


def change(
    webhook_id: UUID, *, by: Any, url: str | None = None, types: Sequence[str] | None = None
) -> Webhook:
    """It keeps its secret and its place. What is waiting goes to a new address at once.

    From now on it gets the alerts of whoever changed it, so nobody can send off another's.
    """
    webhook = _locked(webhook_id)
    before = webhook.url, webhook.types, webhook.alerts_of_id
    if types is not None:
        items.types_matching(types)
        webhook.types = list(dict.fromkeys(types))
    webhook.alerts_of = _alerts_reader(webhook, by)
    if url is not None and url != webhook.url:
        addresses.check_url(url)
        webhook.url, webhook.failing_since, webhook.problem = url, None, ""
        _retry_now(webhook)
    if (webhook.url, webhook.types, webhook.alerts_of_id) != before:
        webhook.save()
        _log(
            webhook,
            "webhook_changed",
            by,
            types=webhook.types,
            new_address=webhook.url != before[0],
        )
    return webhook


def remove(webhook_id: UUID, *, by: Any) -> UUID:
    """With its secret and its deliveries. The feed and the staff log keep all that they hold."""
    webhook = _locked(webhook_id)
    _log(webhook, "webhook_removed", by)
    webhook.delete()
    return webhook_id


def rotate(webhook_id: UUID, *, overlap_hours: int, by: Any) -> Webhook:
    """For the overlap, each delivery is signed with the secret before this one too."""
    webhook, now = _locked(webhook_id), clock.now()
    webhook.old_secret = webhook.secret if overlap_hours else None
    webhook.old_secret_until = now + timedelta(hours=overlap_hours) if overlap_hours else None
    webhook.secret, webhook.secret_made_at = signing.new_secret(webhook), now
    webhook.save()
    _log(webhook, "webhook_rotated", by, overlap_hours=overlap_hours)
    return webhook


def replay(webhook_id: UUID, *, first: int, last: int | None, by: Any) -> Webhook:
    """Sends the items at these places again, beside new ones. It replaces a replay under way."""
    webhook, end = _locked_and_enabled(webhook_id), sequencer.last_place()
    last = end if last is None else last
    if last > end:
        raise Malformed("invalid_range", f"The feed ends at place {end}.", "last")
    if first > last:
        raise Malformed("invalid_range", f"Start at place {last} or before.", "first")
    webhook.replay_after, webhook.replay_through = first - 1, last
    webhook.save()
    webhook.deliveries.filter(status=Delivery.Status.GIVEN_UP, place__range=(first, last)).delete()
    _log(webhook, "webhook_replayed", by, first=first, last=last)
    return webhook


def send_test(webhook_id: UUID, *, by: Any) -> Delivery:
    """It is tried once, ahead of all else and even if the receiver is being left to rest."""
    webhook = _locked_and_enabled(webhook_id)
    webhook.resting_until = None
    webhook.save()
    _log(webhook, "webhook_tested", by)
    return webhook.deliveries.create(item_id=new_id(), place=0, type=TEST_TYPE, due_at=clock.now())


def disable(webhook_id: UUID, *, by: Any) -> Webhook:
    """It keeps its place, so nothing is lost."""
    webhook = _locked(webhook_id)
    if webhook.enabled or webhook.failing_since:
        webhook.enabled = False
        if by:  # who then needs no alert
            webhook.failing_since = None
        webhook.save()
        _log(webhook, "webhook_disabled", by)
    return webhook


def enable(webhook_id: UUID, *, by: Any) -> Webhook:
    """It carries on from where it stopped, at once."""
    webhook = _locked(webhook_id)
    if not webhook.enabled:
        _require_room(webhook.operator_id)
        webhook.enabled, webhook.failing_since, webhook.problem = True, None, ""
        _log(webhook, "webhook_enabled", by)
    _retry_now(webhook)
    return webhook


def restart_clocks() -> None:
    """No receiver is disabled for the days in which an unconfirmed site sent it nothing."""
    Webhook.objects.filter(enabled=True).exclude(failing_since=None).update(
        failing_since=clock.now()
    )


def _retry_now(webhook: Webhook) -> None:
    webhook.rests, webhook.resting_until = 0, None
    webhook.save()
    webhook.deliveries.waiting().update(retry_at=None)


def _locked(webhook_id: UUID) -> Webhook:
    if webhook := Webhook.objects.select_for_update().filter(id=webhook_id).first():
        return webhook
    raise Missing("not_found", "There is no such webhook.")


def _locked_and_enabled(webhook_id: UUID) -> Webhook:
    webhook = _locked(webhook_id)
    if not webhook.enabled:
        raise Refused("webhook_disabled", "This webhook is disabled. Enable it first.")
    return webhook


def _alerts_reader(webhook: Webhook, by: Any) -> Any:
    if webhook.operator_id and items.names_alerts(webhook.types):
        raise Malformed("invalid", "An operator's webhook gets no alerts.", "types")
    return None if webhook.operator_id else items.alerts_reader(by, webhook.types)


def _require_room(operator: str | None) -> None:
    """No operator can use up another's."""
    sql.take_turn(_ALL_WEBHOOKS)
    if operator in (None, FIRST_OPERATOR):
        theirs, most = Q(operator=None) | Q(operator=FIRST_OPERATOR), MOST_ENABLED
    else:
        theirs, most = Q(operator=operator), MOST_OF_AN_OPERATOR
    if Webhook.objects.filter(theirs, enabled=True).count() >= most:
        detail = f"At most {most} webhooks can be enabled. Disable one first."
        raise Refused("too_many_webhooks", detail)


def _log(webhook: Webhook, action: str, by: Any, **after: Any) -> None:
    log.record(
        actor_id=by.pk if by else None,
        action=action,
        subject_type="webhook",
        subject_id=webhook.id,
        after=after,
    )
