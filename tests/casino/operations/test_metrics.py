import asyncio

import httpx
import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from casino.audit.checks.runs import run_audit
from casino.operations import histograms
from casino.operations.models import Bucket
from casino.runtime.http import queueing
from casino.runtime.http.bridge import Route, WsgiBridge
from casino.tables import deadlines, heartbeats
from ledger import sql

SIGNED = {"Authorization": "Bearer for-prometheus"}


@pytest.fixture(autouse=True)
def metrics_are_on(settings, db):
    settings.CASINO_METRICS_TOKEN = "for-prometheus"
    histograms.store()
    Bucket.objects.all().delete()  # what earlier tests in this process counted


@pytest.fixture
def scrape(client):
    def samples():
        response = client.get("/metrics", headers=SIGNED)
        assert response.status_code == 200
        families = text_string_to_metric_families(response.text)
        return {
            (sample.name, *sample.labels.values()) if sample.labels else sample.name: sample.value
            for family in families
            for sample in family.samples
        }

    return samples


def lose_database(patch):
    def fail(*_):
        raise OperationalError

    patch.setattr(sql, "run", fail)


@pytest.mark.parametrize("sent", ["", "Bearer ", "Bearer another", "for-prometheus", "Bearer é"])
def test_metrics_need_their_token(client, sent):
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 401


def test_metrics_are_off_until_a_token_is_set(client, settings):
    settings.CASINO_METRICS_TOKEN = ""
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_lag_grows_until_a_worker_applies_the_deadline(
    scrape, new_baccarat, clock, django_capture_on_commit_callbacks
):
    new_baccarat(dealing="automatic", betting_seconds=10)
    clock.advance(seconds=13)
    waiting = scrape()
    assert (waiting["casino_deadline_lag_seconds"], waiting["casino_tables_overdue"]) == (3, 1)

    with django_capture_on_commit_callbacks(execute=True):
        deadlines.apply_due_deadlines()
    applied = scrape()
    assert applied["casino_deadline_lag_seconds"] == 0
    assert applied["casino_deadline_delay_seconds_sum"] == 3
    assert applied["casino_deadline_delay_seconds_bucket", "2.5"] == 0
    assert applied["casino_deadline_delay_seconds_bucket", "5.0"] == 1
    assert applied["casino_command_seconds_count", "expire", "accepted"] == 1


def test_commands_are_timed_by_action_and_outcome(
    scrape, baccarat, asha, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        baccarat.wager(asha, banker=100)
        baccarat.wager(asha, tie=100)
        baccarat.refusal(asha, "wagers", **baccarat.slip(banker=150))
    samples = scrape()
    assert samples["casino_command_seconds_count", "wagers", "accepted"] == 2
    assert samples["casino_command_seconds_count", "wagers", "refused"] == 1
    assert samples["casino_command_seconds_sum", "wagers", "accepted"] > 0


def test_requests_that_overload_refuses_are_counted(scrape, monkeypatch):
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 0)
    monkeypatch.setattr(queueing, "_WATCH_SECONDS", 0)

    def done(environ, start_response):
        start_response("200 OK", [])
        return [b"done"]

    async def ask(threads):
        site = WsgiBridge(done, threads=1, routes=[Route("", queueing.Lane("api", threads))])
        return await httpx.AsyncClient(transport=httpx.ASGITransport(site)).get("http://test/")

    assert [asyncio.run(ask(threads)).status_code for threads in (1, 0, 0)] == [200, 503, 503]
    samples = scrape()
    assert samples["casino_request_wait_seconds_count", "api", "served"] == 1
    assert samples["casino_request_wait_seconds_count", "api", "refused"] == 2


def test_timings_outlast_a_database_outage_and_add_up(scrape, client, monkeypatch):
    histograms.count_deadline(late_seconds=0.5)
    histograms.store()
    histograms.count_deadline(late_seconds=0.5)
    histograms.count_deadline(late_seconds=100)
    with monkeypatch.context() as patch:
        lose_database(patch)
        assert client.get("/metrics", headers=SIGNED).status_code == 503
    samples = scrape()
    assert samples["casino_deadline_delay_seconds_bucket", "0.5"] == 2
    assert samples["casino_deadline_delay_seconds_bucket", "+Inf"] == 3
    assert samples["casino_deadline_delay_seconds_sum"] == 101


def test_the_last_audit_and_the_heartbeats_are_reported(scrape, clock):
    assert scrape()["casino_last_audit_timestamp_seconds"] == 0
    heartbeats.beat(heartbeats.Process.WORKER)
    audited_at = run_audit().finished_at
    clock.advance(seconds=7)
    samples = scrape()
    assert samples["casino_last_audit_timestamp_seconds"] == audited_at.timestamp()
    assert (samples["casino_last_audit_sound"], samples["casino_last_audit_faults"]) == (1, 0)
    assert samples["casino_heartbeat_age_seconds", "worker"] == 7
