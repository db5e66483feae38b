"""/metrics. Every figure comes from PostgreSQL, so all web processes give the same answer."""

import hmac
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from casino.adminkit.alerts import MOST_FOUND, all_alerts
from casino.audit.models import AuditRun
from casino.evidence.tree import cosigning
from casino.evidence.tree.health import checkpoint_lag_seconds
from casino.evidence.tree.nodes import Damaged
from casino.operations import histograms
from casino.operations.alerts import unsaved_since
from casino.operations.models import Bucket
from casino.operators.feed import health
from casino.operators.wallets.backlog import backlogs
from casino.runtime import fitness, rollbacks
from casino.tables.baccarat.alerts import last_moves
from casino.tables.heartbeats import Process
from casino.tables.models import Heartbeat, Table
from ledger import clock


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.CASINO_METRICS_TOKEN:
        return _refusal(404, "Metrics are off. Set CASINO_METRICS_TOKEN to turn them on.")
    sent, expected = request.headers.get("Authorization", ""), settings.CASINO_METRICS_TOKEN
    if not hmac.compare_digest(sent.encode(), f"Bearer {expected}".encode()):
        refusal = _refusal(401, "Send CASINO_METRICS_TOKEN as a bearer token.")
        refusal["WWW-Authenticate"] = "Bearer"
        return refusal
    try:
        histograms.store()
        return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_LATEST)
    except Error:
        return _refusal(503, "The database cannot be reached.")


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        now = clock.now()
        yield _alerts(now)
        yield from _deadlines(now)
        yield _dealers_tables(now)
        yield _histogram(
            histograms.DEADLINE_DELAY_SECONDS, "How long after its time a deadline was applied.", []
        )
        yield _histogram(
            histograms.COMMAND_SECONDS,
            "A table command, from its arrival to its commit or refusal.",
            ["action", "outcome"],
        )
        yield _histogram(
            histograms.REQUEST_WAIT_SECONDS,
            "A request's wait for a thread, until it was served, refused or abandoned.",
            ["lane", "outcome"],
        )
        yield _histogram(
            histograms.STREAM_LAG_SECONDS,
            "From the oldest event that a reading of live views found, until its frames were sent.",
            [],
        )
        yield _heartbeats(now)
        yield from _disk()
        yield from _last_audit()
        yield from _feed(now)
        yield from _outbox(now)
        yield from _transparency_log(now)
        yield from _restores(now)


def _alerts(now: datetime) -> Metric:
    description = f"Occurrences of each alert that Home shows, up to {MOST_FOUND}."
    family = GaugeMetricFamily("casino_alert", description, labels=["alert", "tone"])
    for alert in all_alerts():
        family.add_metric([alert.name, alert.tone], len(alert.notices(now)))
    return family


def _deadlines(now: datetime) -> Iterator[Metric]:
    overdue = Table.objects.filter(deadline__lte=now).aggregate(n=Count("*"), since=Min("deadline"))
    yield GaugeMetricFamily(
        "casino_deadline_lag_seconds",
        "How long the most overdue table has been waiting for a worker.",
        (now - (overdue["since"] or now)).total_seconds(),
    )
    yield GaugeMetricFamily("casino_tables_overdue", "Tables past their deadline.", overdue["n"])
    yield GaugeMetricFamily(
        "casino_tables_failing",
        "Tables whose last deadline could not be applied.",
        Table.objects.filter(deadline_failures__gt=0).count(),
    )


def _dealers_tables(now: datetime) -> Metric:
    family = GaugeMetricFamily(
        "casino_dealer_table_idle_seconds",
        "Since anything happened at an open table that has a dealer.",
        labels=["table"],
    )
    for table, moved_at in last_moves():
        family.add_metric([str(table.id)], max(0, (now - moved_at).total_seconds()))
    return family


def _histogram(name: str, description: str, labels: list[str]) -> Metric:
    family = HistogramMetricFamily(name, description, labels=labels)
    series = defaultdict(list)
    for bucket in Bucket.objects.filter(histogram=name).order_by("labels"):
        series[bucket.labels].append(bucket)
    for values, buckets in series.items():
        counts = dict.fromkeys(histograms.BOUNDS, 0) | {one.up_to: one.count for one in buckets}
        bounds = sorted(counts)
        totals = accumulate(counts[bound] for bound in bounds)
        steps = list(zip(map(floatToGoString, bounds), totals, strict=True))
        family.add_metric(values.split(), steps, sum(one.seconds for one in buckets))
    return family


def _heartbeats(now: datetime) -> Metric:
    family = GaugeMetricFamily(
        "casino_heartbeat_age_seconds",
        "Since any process of this kind last showed that it is alive.",
        labels=["process"],
    )
    for beat in Heartbeat.objects.filter(process__in=Process).order_by("process"):
        family.add_metric([beat.process], max(0, (now - beat.seen_at).total_seconds()))
    return family


def _disk() -> Iterator[Metric]:
    if disk := fitness.embedded_disk():
        yield GaugeMetricFamily(
            "casino_disk_free_bytes", "Room left for the embedded database.", disk.free_bytes
        )
        yield GaugeMetricFamily(
            "casino_disk_low", "1 if that is under CASINO_LOW_DISK_MB.", disk.is_low
        )


def _last_audit() -> Iterator[Metric]:
    run = AuditRun.objects.with_verdict().last_finished()
    yield GaugeMetricFamily(
        "casino_last_audit_timestamp_seconds",
        "When the last audit reached a verdict; 0 if none has.",
        run.finished_at.timestamp() if run and run.finished_at else 0,
    )
    if run:
        yield GaugeMetricFamily("casino_last_audit_sound", "1 if it found no fault.", run.sound)
        yield GaugeMetricFamily("casino_last_audit_faults", "Faults it found.", run.fault_count)


def _transparency_log(now: datetime) -> Iterator[Metric]:
    try:
        lag = checkpoint_lag_seconds(now)
    except Damaged:
        lag = float("inf")
    yield GaugeMetricFamily(
        "casino_checkpoint_lag_seconds", "For how long a placed row has been in no checkpoint.", lag
    )
    failing = GaugeMetricFamily(
        "casino_witness_failing", "1 if the witness is down or refuses.", labels=["witness"]
    )
    for witness, contact in cosigning.contacts():
        failing.add_metric([witness.key.name], bool(contact.problem))
    yield failing


def _restores(now: datetime) -> Iterator[Metric]:
    yield GaugeMetricFamily(
        "casino_restore_unconfirmed",
        "1 while play and payouts wait for a manager to confirm a restore or a rollback.",
        rollbacks.is_unconfirmed(),
    )
    if since := unsaved_since():
        yield GaugeMetricFamily(
            "casino_backup_age_seconds",
            "Since the embedded database was last backed up, or else first served.",
            (now - since).total_seconds(),
        )


def _feed(now: datetime) -> Iterator[Metric]:
    yield GaugeMetricFamily(
        "casino_feed_lag_seconds",
        "The age of the first row that has no place in the feed yet.",
        health.feed_lag_seconds(now),
    )
    lag, failing, given_up = (
        GaugeMetricFamily(f"casino_webhook_{name}", description, labels=["webhook"])
        for name, description in (
            ("lag_seconds", "The age of the oldest item that the receiver has yet to accept."),
            ("failing", "1 if the receiver has accepted nothing since it last failed."),
            ("given_up", "Deliveries that were given up, and have not been replayed."),
        )
    )
    for webhook, lag_seconds, lost in health.standings(now):
        if webhook.enabled or webhook.failing_since:
            lag.add_metric([str(webhook.id)], lag_seconds)
            failing.add_metric([str(webhook.id)], bool(webhook.failing_since))
            given_up.add_metric([str(webhook.id)], lost)
    yield from (lag, failing, given_up)


def _outbox(now: datetime) -> Iterator[Metric]:
    lag, waiting = (
        GaugeMetricFamily(f"casino_outbox_{name}", description, labels=["operator"])
        for name, description in (
            ("lag_seconds", "The age of the oldest movement that a wallet has yet to accept."),
            ("waiting", "Movements that a seamless wallet has yet to accept."),
        )
    )
    for one in backlogs():
        lag.add_metric([one.operator.code], one.lag(now).total_seconds())
        waiting.add_metric([one.operator.code], one.movements)
    yield from (lag, waiting)


def _refusal(status: int, sentence: str) -> HttpResponse:
    return HttpResponse(f"{sentence}\n", status=status, content_type="text/plain; charset=utf-8")
