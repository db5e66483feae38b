"""One round for one receiver: queue what is next in the feed, post what is due, record how it went.

A delivery is stored before it is posted and marked afterwards, so a crash repeats and never loses.
"""

import logging
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce

from casino.evidence.history import sequencer
from casino.operators.feed import items, pages, signing, webhooks
from casino.operators.feed.items import FeedItem, Mention
from casino.operators.feed.models import GONE, Delivery, Webhook
from casino.operators.feed.posting import WINDOW, Message, Outcome, WebhookClient
from casino.players.operators import confining
from casino.runtime import rollbacks
from ledger import clock, sql

logger = logging.getLogger(__name__)

# The rest stay in the feed, so a dead receiver costs no more room than this.
MOST_WAITING = 1000
KEPT_DELIVERIES = 10_000
LONGEST_RETRY = timedelta(hours=1)
MOST_ATTEMPTS = 180  # a week, at the longest retry
LONGEST_REST = timedelta(minutes=5)
DISABLE_AFTER = timedelta(days=5)
# A pause is up to this share longer, so that what failed together does not come back together.
JITTER = 0.2

_ROUND_ITEMS = 400
_Status = Delivery.Status
_ADD_DELIVERIES = f"""
    INSERT INTO feed_delivery (webhook_id, item_id, place, type, status, due_at)
    SELECT %s::uuid, m.id, place, m.type, 'waiting',
        coalesce(%s::timestamptz, {sequencer.time_of("m.id")}, now())
    FROM json_to_recordset(%s) AS m(place bigint, id uuid, type text)
"""


def deliver_some(webhook_id: UUID, client: WebhookClient) -> bool:
    """Returns whether there may be more to do at once."""
    webhook, now = Webhook.objects.get(id=webhook_id), clock.now()
    if not webhook.enabled or (webhook.resting_until and now < webhook.resting_until):
        return False
    if webhook.url != client.address or rollbacks.is_unconfirmed():
        return False
    behind = (webhook.replaying or webhook.place < sequencer.last_place()) and _queue(
        webhook_id, now
    )
    waiting = webhook.deliveries.waiting().filter(Q(retry_at=None) | Q(retry_at__lte=now))
    # Tests, then first tries, so that items which always fail cannot crowd out the others.
    in_turn = waiting.alias(real=Q(place__gt=0)).order_by(
        "real", F("retry_at").asc(nulls_first=True), "id"
    )
    due: dict[int, Delivery] = {one.id: one for one in in_turn[:_ROUND_ITEMS]}
    if not due:
        return behind
    if _drop_hidden_alerts(webhook, due.values()):
        return True
    messages = _letters(webhook, list(due.values()))
    outcomes = client.post(messages, signing.secrets_in_force(webhook, now)) if messages else []
    _record(webhook_id, client.address, due, outcomes)
    return behind or len(due) == _ROUND_ITEMS or len(outcomes) < len(messages)


def forget_old_deliveries(webhook_id: UUID) -> None:
    for status in (_Status.DELIVERED, _Status.GIVEN_UP):
        done = Delivery.objects.filter(webhook=webhook_id, status=status)
        for newest_to_go in done.order_by("-id").values_list("id", flat=True)[KEPT_DELIVERIES:][:1]:
            done.filter(id__lte=newest_to_go).delete()


@transaction.atomic
def _queue(webhook_id: UUID, now: datetime) -> bool:
    """New items come before a replay's. Returns whether it stopped short with room to spare."""
    webhook = Webhook.objects.select_for_update().get(id=webhook_id)
    # Whatever a receiver has asked for, a restore makes some of it false.
    types, end = [*items.types_matching(webhook.types), items.RESTORED], sequencer.last_place()
    reader = webhook.alerts_of if set(types) & set(items.ALERT_TYPES) else None
    operator = confining(webhook.operator_id)
    room = MOST_WAITING - webhook.deliveries.waiting().count()

    def add(after: int, through: int, most: int, due_at: datetime | None) -> int:
        nonlocal room
        if min(most, room) <= 0:
            return after
        found, reached = pages.find(
            after=after,
            through=through,
            types=types,
            limit=min(most, room),
            reader=reader,
            operator=operator,
        )
        if found:
            sql.run(_ADD_DELIVERIES, (str(webhook_id), due_at, sql.as_json(found)))
        room -= len(found)
        return reached

    webhook.place = add(webhook.place, end, _ROUND_ITEMS, None)
    webhook.replay_after = add(webhook.replay_after, webhook.replay_through, _ROUND_ITEMS // 2, now)
    webhook.save(update_fields=["place", "replay_after"])
    return room > 0 and (webhook.place < end or webhook.replaying)


def _drop_hidden_alerts(webhook: Webhook, due: Iterable[Delivery]) -> bool:
    """While they waited, the webhook may have changed hands, or its owner their roles."""
    ids = [str(one.item_id) for one in due if one.type in items.ALERT_TYPES]
    if hidden := ids and pages.hidden_from(webhook.alerts_of, ids):
        webhook.deliveries.waiting().filter(item_id__in=hidden).delete()
    return bool(hidden)


def _letters(webhook: Webhook, due: Sequence[Delivery]) -> list[Message]:
    mentions = [Mention(one.place, str(one.item_id), one.type) for one in due if one.place]
    read = {item.place: item for item in pages.read(mentions, confining(webhook.operator_id))}
    messages = []
    for one in due:
        test = FeedItem(one.item_id, 0, one.type, one.due_at, {"webhook_id": webhook.id})
        if item := read.get(one.place) if one.place else test:
            messages.append(Message(one.id, str(one.item_id), msgspec.json.encode(item)))
        else:
            gone = {"status": _Status.GIVEN_UP, "outcome": "Its row is gone. Run an audit."}
            Delivery.objects.filter(id=one.id).update(**gone)
    return messages


@transaction.atomic
def _record(
    webhook_id: UUID, address: str, due: dict[int, Delivery], outcomes: Sequence[Outcome]
) -> None:
    webhook, now = Webhook.objects.select_for_update().get(id=webhook_id), clock.now()
    if webhook.url != address:  # what the former address answered says nothing of this one
        return
    alike = defaultdict(list)
    for outcome in outcomes:
        status, retry_at = _fate(due[outcome.delivery], outcome, now)
        alike[status, retry_at, outcome.text].append(outcome.delivery)
    for (status, retry_at, text), ids in alike.items():
        Delivery.objects.filter(id__in=ids).update(
            status=status,
            retry_at=retry_at,
            outcome=text,
            attempts=F("attempts") + 1,
            attempted_at=now,
            first_failed_at=Coalesce("first_failed_at", Value(now)) if retry_at else None,
        )
    if webhook.enabled:  # a manager may have disabled it meanwhile
        failed = [one for one in outcomes if not one.accepted and due[one.delivery].place]
        _judge_receiver(webhook, outcomes, failed, now)


def _judge_receiver(
    webhook: Webhook, outcomes: Sequence[Outcome], failed: Sequence[Outcome], now: datetime
) -> None:
    """`failed` leaves out tests."""
    if accepted := any(one.accepted for one in outcomes):
        _note_success(webhook, now)
    elif failed:
        _note_failure(webhook, failed, now)
    if any(one.gone for one in outcomes):
        webhook.problem, webhook.failing_since = GONE, webhook.failing_since or now
        webhook.save(update_fields=["problem", "failing_since"])
        webhooks.disable(webhook.id, by=None)
    elif any(one.throttles for one in failed) or (len(failed) >= WINDOW and not accepted):
        asked = max(one.retry_after or timedelta() for one in failed)
        pause = _pause(webhook.rests, LONGEST_REST, asked)
        webhook.resting_until, webhook.rests = now + pause, webhook.rests + 1
        webhook.save(update_fields=["resting_until", "rests"])


def _fate(delivery: Delivery, outcome: Outcome, now: datetime) -> tuple[str, datetime | None]:
    if outcome.accepted:
        return _Status.DELIVERED, None
    if not delivery.place or delivery.attempts + 1 >= MOST_ATTEMPTS:
        return _Status.GIVEN_UP, None
    return _Status.WAITING, now + _pause(delivery.attempts, LONGEST_RETRY, outcome.retry_after)


def _note_success(webhook: Webhook, now: datetime) -> None:
    if webhook.failing_since:
        # It is back, so what came up meanwhile need not wait. What it refused before then does.
        missed = webhook.deliveries.waiting().filter(first_failed_at__gte=webhook.failing_since)
        missed.update(retry_at=now)
    if webhook.failing_since or webhook.rests:
        webhook.failing_since, webhook.problem = None, ""
        webhook.rests, webhook.resting_until = 0, None
        webhook.save()


def _note_failure(webhook: Webhook, failed: Sequence[Outcome], now: datetime) -> None:
    webhook.problem = failed[-1].text
    if not webhook.failing_since:
        logger.warning("Webhook %s is failing: %s", webhook.id, webhook.problem)
        webhook.failing_since = now
    webhook.save()
    if now - webhook.failing_since > DISABLE_AFTER:
        webhooks.disable(webhook.id, by=None)


def _pause(times_before: int, longest: timedelta, asked: timedelta | None) -> timedelta:
    """Never less than the receiver has `asked` for."""
    doubling = min(timedelta(seconds=2 ** min(times_before, 20)), longest)
    return max(doubling, asked or doubling) * random.uniform(1, 1 + JITTER)
