import base64
import socket
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from uuid import UUID

import pytest
from django.test import Client
from django.utils.http import http_date
from standardwebhooks import WebhookVerificationError

from casino.adminkit.alerts import Notice
from casino.api import kept_answers
from casino.api.models import IdempotencyKey
from casino.evidence.history import sequencer
from casino.evidence.tree import head
from casino.home.attention import alerts_for
from casino.operations.rollbacks import going_back
from casino.operators.feed import delivering, posting, webhooks
from casino.operators.feed.models import Delivery, Webhook
from casino.runtime.models import Rollback
from casino.users import tokens
from tests.support.evidence import faults
from tests.support.people import Person, accepted
from tests.support.receiver import Receiver


@pytest.fixture(autouse=True)
def loopback_is_listed(settings):
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]


@pytest.fixture(autouse=True)
def jitter(monkeypatch):
    """None, unless a test puts back what this gives."""
    share = delivering.JITTER
    monkeypatch.setattr(delivering, "JITTER", 0)
    return share


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def subscribe(manager, asha, clock):
    class Hook:
        def __init__(self, url, **more):
            sequencer.place_waiting_rows()
            made = manager.post("webhooks", url=url, **more)
            self.id, self.secret, self.route = made["id"], made["secret"], f"webhooks/{made['id']}"
            self.client = couriers.enter_context(closing(posting.WebhookClient(url)))

        def deliver(self):
            sequencer.place_waiting_rows()
            while delivering.deliver_some(UUID(self.id), self.client):
                pass

        def do(self, action, **body):
            return manager.post(f"{self.route}/{action}", **body)

        state = property(lambda self: manager.get(self.route)["state"])
        deliveries = property(lambda self: manager.all(f"{self.route}/deliveries"))

    with ExitStack() as couriers:
        yield Hook


@pytest.fixture
def deposit(cashier, asha):
    def make(count=1):
        for _ in range(count):
            cashier.post(f"players/{asha.id}/deposits", amount=100, currency="INR")

    return make


def alerts(manager, clock):
    found = alerts_for(manager.user, clock.time)
    return [one.text for one in found if one.label in ("Webhook", "Feed stalled")]


def test_each_new_item_of_its_types_is_delivered_as_the_feed_has_it(
    subscribe, receiver, manager, baccarat, asha, deposit
):
    types = ["transaction.posted", "table.deal_settled"]
    hook = subscribe(receiver.url, types=types)
    cursor = manager.get("feed")["cursor"]
    baccarat.wager(asha, banker=1000)
    baccarat.deal("2S 9H 3D KC")
    deposit(20)
    hook.deliver()
    hook.deliver()
    expected = manager.get("feed", after=cursor, types=",".join(types))["results"]
    assert (receiver.verified(hook.secret), len(expected)) == (expected, 23)
    assert set(receiver.requests) == {"/hook?from=casino"}
    assert receiver.connections <= posting.WINDOW
    assert {(one["status"], one["outcome"]) for one in hook.deliveries} == {
        ("delivered", "HTTP 204.")
    }
    assert faults() == []


def test_a_secret_is_shown_once_and_is_nowhere_in_the_database(manager, receiver):
    sent = ("POST", "webhooks", {"url": receiver.url}, "key")
    made = accepted(manager.request(*sent))
    assert accepted(manager.request(*sent)) == made
    assert "secret" not in manager.get(f"webhooks/{made['id']}") | manager.all("webhooks")[0]
    assert base64.b64decode(made["secret"][6:]) not in bytes(Webhook.objects.get().secret)
    assert b"whsec_" not in kept_answers.unpack(IdempotencyKey.objects.get().packed)
    manager.post(f"webhooks/{made['id']}/rotate")
    assert accepted(manager.request(*sent))["secret"] is None


def test_two_secrets_overlap_for_a_while(subscribe, receiver, deposit, clock):
    hook = subscribe(receiver.url)
    new = hook.do("rotate", overlap_hours=2)["secret"]
    deposit()
    hook.deliver()
    assert receiver.verified(hook.secret) == receiver.verified(new) != []
    clock.advance(hours=2)
    deposit()
    hook.deliver()
    assert len(receiver.verified(new)) == 2
    with pytest.raises(WebhookVerificationError):
        receiver.verified(hook.secret)


def test_under_another_key_nothing_is_sent_until_the_secret_is_rotated(
    subscribe, receiver, deposit, settings, clock
):
    hook = subscribe(receiver.url)
    settings.CASINO_SHUFFLE_KEY = b"x" * 32
    deposit()
    hook.deliver()
    assert (receiver.requests, "Rotate it" in hook.deliveries[0]["outcome"]) == ([], True)
    secret = hook.do("rotate")["secret"]
    clock.advance(seconds=1)
    hook.deliver()
    assert len(receiver.verified(secret)) == 1


def test_a_dead_receiver_is_retried_for_days_raises_an_alert_and_loses_nothing(
    subscribe, receiver, deposit, manager, clock, settings, monkeypatch
):
    monkeypatch.setattr(delivering, "MOST_WAITING", 20)
    hook, receiver.answer = subscribe(receiver.url), lambda item: 503
    deposit(25)
    rests = []
    for _ in range(10):
        hook.deliver()
        rests.append((Webhook.objects.get().resting_until - clock.time).total_seconds())
        tried = len(receiver.requests)
        hook.deliver()
        assert len(receiver.requests) == tried
        clock.advance(seconds=rests[-1])
    assert (rests, Delivery.objects.count()) == ([1, 2, 4, 8, 16, 32, 64, 128, 256, 300], 20)
    assert "HTTP 503" in alerts(manager, clock)[0]
    settings.CASINO_METRICS_TOKEN = "t"
    metrics = Client().get("/metrics", headers={"Authorization": "Bearer t"}).text
    assert f'casino_webhook_failing{{webhook="{hook.id}"}} 1.0' in metrics
    assert f'casino_webhook_lag_seconds{{webhook="{hook.id}"}} {sum(rests)}' in metrics

    for state in ("failing", "disabled"):
        clock.advance(days=4)
        hook.deliver()
        assert Webhook.objects.get().enabled == (state == "failing")
    assert "disabled after failing" in alerts(manager, clock)[0]
    receiver.answer = lambda item: 200
    webhooks.enable(hook.id, by=manager.user)
    for _ in range(2):
        hook.deliver()
    assert (len(receiver.verified(hook.secret)), alerts(manager, clock)) == (25, [])


def test_an_item_that_is_always_refused_holds_up_no_other_and_can_be_replayed(
    subscribe, receiver, deposit, manager, clock, monkeypatch
):
    monkeypatch.setattr(delivering, "MOST_ATTEMPTS", 3)
    hook = subscribe(receiver.url)
    sequencer.place_waiting_rows()
    bad = sequencer.last_place() + 1
    receiver.answer = lambda item: 500 if item["place"] == bad else 200
    for pause in (1, 2, 4):
        deposit(2)
        hook.deliver()
        refused = Delivery.objects.get(place=bad)
        assert refused.retry_at == (clock.time + timedelta(seconds=pause) if pause < 4 else None)
        clock.advance(seconds=pause)
    assert (len(receiver.accepted), refused.status, hook.state) == (5, "given_up", "working")
    assert "given up: 1" in alerts(manager, clock)[0]
    receiver.answer = lambda item: 200
    hook.do("replay", first=bad, last=bad)
    hook.deliver()
    assert (len(receiver.verified(hook.secret)), alerts(manager, clock)) == (6, [])


def test_a_receiver_that_is_gone_is_disabled_at_once_and_loses_nothing(
    subscribe, receiver, deposit, manager, clock
):
    hook, receiver.answer = subscribe(receiver.url), lambda item: 410
    deposit()
    for _ in range(2):
        hook.deliver()
        clock.advance(minutes=1)
    assert (len(receiver.requests), hook.state) == (1, "disabled")
    assert "It was disabled. It answered 410 Gone" in alerts(manager, clock)[0]
    receiver.answer = lambda item: 200
    hook.do("enable")
    hook.deliver()
    assert len(receiver.verified(hook.secret)) == 1


@pytest.mark.parametrize(
    ("status", "header", "seconds"),
    [
        (429, "120", 120),
        (503, "in an hour", 3600),
        (429, "9" * 5000, 86_400),
        (429, "soon", 1),
        (429, "Mon, 01 Jan 2001 00:00:00 GMT", 1),
        (502, None, 1),
    ],
    ids=["seconds", "a date", "too long", "unreadable", "past", "none"],
)
def test_a_receiver_that_asks_for_a_rest_is_sent_nothing_for_that_long(
    subscribe, receiver, deposit, clock, status, header, seconds
):
    hook, receiver.answer = subscribe(receiver.url), lambda item: status
    receiver.retry_after = http_date(time.time() + 3600) if header == "in an hour" else header
    deposit()
    hook.deliver()
    rest = Webhook.objects.get().resting_until - clock.time
    assert rest.total_seconds() == pytest.approx(seconds, rel=0.01)
    receiver.answer = lambda item: 200
    deposit()
    clock.advance(seconds=rest.total_seconds() - 0.1)
    hook.deliver()
    assert len(receiver.requests) == 1
    clock.advance(seconds=0.2)
    hook.deliver()
    assert len(receiver.verified(hook.secret)) == 2


def test_items_that_failed_together_are_retried_apart_and_never_early(
    subscribe, receiver, deposit, clock, monkeypatch, jitter
):
    monkeypatch.setattr(delivering, "JITTER", jitter)
    hook, receiver.answer = subscribe(receiver.url), lambda item: 500
    deposit(5)
    hook.deliver()
    pauses = {(one.retry_at - clock.time).total_seconds() for one in Delivery.objects.all()}
    assert len(pauses) > 1
    assert 1 <= min(pauses) < max(pauses) <= 1.2


def test_an_unconfirmed_site_sends_nothing_and_then_tells_of_the_restore(
    subscribe, receiver, deposit, manager, clock
):
    hook, receiver.answer = subscribe(receiver.url, types=["transaction.posted"]), lambda item: 500
    deposit()
    hook.deliver()
    kept = head.covering_everything().size
    going_back.go_back(Rollback.Cause.RESTORE, back_to=clock.time)
    clock.advance(days=7)
    hook.deliver()
    assert len(receiver.requests) == 1

    going_back.confirm(by=manager.user)
    hook.deliver()
    assert Webhook.objects.get().enabled  # the week did not count towards its five days
    receiver.answer = lambda item: 200
    clock.advance(seconds=5)
    hook.deliver()
    _, told = receiver.verified(hook.secret)
    assert (told["type"], told["data"]["kept"]) == ("history.restored", kept)


def test_the_past_can_be_replayed_and_only_so_many_deliveries_are_kept(
    subscribe, receiver, deposit, manager, monkeypatch
):
    deposit(4)
    hook = subscribe(receiver.url)
    assert manager.refusal(f"{hook.route}/replay", last=999) == (400, "invalid_range")
    assert manager.refusal(f"{hook.route}/replay", first=3, last=2) == (400, "invalid_range")
    hook.do("replay")
    hook.deliver()
    assert receiver.verified(hook.secret) == manager.get("feed")["results"]
    monkeypatch.setattr(delivering, "KEPT_DELIVERIES", 2)
    newest = hook.deliveries[:2]
    delivering.forget_old_deliveries(hook.id)
    assert hook.deliveries == newest


def test_a_disabled_webhook_keeps_its_place(subscribe, receiver, deposit, manager):
    hook = subscribe(receiver.url)
    assert hook.do("disable")["state"] == "disabled"
    deposit()
    hook.deliver()
    assert (receiver.requests, manager.refusal(f"{hook.route}/test")[1]) == ([], "webhook_disabled")
    hook.do("enable")
    test = hook.do("test")
    hook.deliver()
    first, second = receiver.verified(hook.secret)
    assert (first["id"], second["type"]) == (test["item_id"], "transaction.posted")


def test_a_receiver_that_does_not_answer_is_timed_out(subscribe, receiver, deposit, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.05)
    hook, done = subscribe(receiver.url), threading.Event()
    receiver.answer = lambda item: done.wait(60) and 200
    deposit()
    hook.deliver()
    done.set()
    assert (hook.deliveries[0]["outcome"], hook.state) == ("No answer in 0.05 seconds.", "failing")


def test_no_redirect_is_followed_and_no_proxy_used(subscribe, receiver, deposit, monkeypatch):
    with Receiver() as other:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{other.server_port}")
        monkeypatch.setenv("no_proxy", "")
        receiver.answer, receiver.location = lambda item: 307, other.url
        hook = subscribe(receiver.url)
        deposit()
        hook.deliver()
    assert hook.deliveries[0]["outcome"] == "HTTP 307: redirects are not followed."
    assert (len(receiver.requests), other.connections) == (1, 0)


@pytest.fixture
def lookups(monkeypatch):
    """Every name leads to loopback, with no name server asked."""
    asked, resolve = [], socket.getaddrinfo

    def to_loopback(host, port, *arguments, flags=0, **options):
        if flags:
            return resolve(host, port, *arguments, flags=flags, **options)
        asked.append(host)
        return resolve("127.0.0.1", port, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
    return asked


def test_a_name_is_judged_by_the_address_that_is_connected_to(
    subscribe, receiver, deposit, manager, lookups, settings, clock
):
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = []
    assert manager.refusal("webhooks", url=receiver.url) == (400, "private_address")
    hook = subscribe(receiver.url.replace("127.0.0.1", "receiver.test"))
    deposit()
    hook.deliver()
    assert (receiver.connections, "not a public" in hook.deliveries[0]["outcome"]) == (0, True)
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    lookups.clear()
    clock.advance(seconds=1)
    hook.deliver()
    [(headers, _)] = receiver.accepted
    assert (headers["host"], lookups) == (
        f"receiver.test:{receiver.server_port}",
        [b"receiver.test"],
    )


def test_a_certificate_is_checked_against_the_name(
    subscribe, deposit, lookups, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=t -addext subjectAltName=DNS:a.test"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Receiver(tls=tls) as receiver:
        right, wrong = (subscribe(f"https://{x}.test:{receiver.server_port}/") for x in "ab")
        deposit()
        right.deliver()
        wrong.deliver()
    assert len(receiver.verified(right.secret)) == 1
    assert "certificate" in wrong.deliveries[0]["outcome"]


def test_only_so_many_webhooks_are_enabled(manager, receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "MOST_ENABLED", 1)
    assert manager.refusal("webhooks", url=receiver.url, types=["x"]) == (400, "unknown_type")
    manager.post("webhooks", url=receiver.url)
    assert manager.refusal("webhooks", url=receiver.url) == (409, "too_many_webhooks")


def test_a_feed_that_has_stopped_raises_an_alert(asha, manager, clock):
    clock.advance(seconds=11)
    assert "not reaching the feed" in alerts(manager, clock)[0]
    sequencer.place_waiting_rows()
    assert alerts(manager, clock) == []


def test_a_webhook_gets_alerts_only_from_one_who_may_see_them(
    subscribe, receiver, manager, fires, watch
):
    hook = subscribe(receiver.url)
    operator = Person(manager.user)
    operator.token = tokens.mint(manager.user, timedelta(days=1), scopes=["webhooks"])[1]

    def alerts_sent(key):
        fires.append(Notice("On", key=key))
        watch()
        hook.deliver()
        return Delivery.objects.filter(type="alert.raised", status="delivered").count()

    assert alerts_sent("first") == 1
    assert operator.refusal(hook.route, types=["alert.*"]) == (403, "permission_denied")
    operator.post(hook.route, types=["*"])
    assert alerts_sent("second") == 1


@pytest.mark.parametrize("change", ["nothing", "demoted", "deactivated", "taken over"])
def test_a_waiting_alert_is_sent_only_while_its_reader_may_see_it(
    change, subscribe, receiver, manager, administrator, deposit, fires, watch, clock
):
    hook = subscribe(receiver.url)
    receiver.answer = lambda item: 500
    deposit()
    fires.append(Notice("On"))
    watch()
    hook.deliver()
    assert Delivery.objects.waiting().filter(type="alert.raised").count() == 1

    if change == "demoted":
        administrator.post(f"staff/{manager.id}/roles", roles=["dealer"], reason="Moved")
    elif change == "deactivated":
        administrator.post(f"staff/{manager.id}/deactivate", reason="Left")
    elif change == "taken over":
        operator = Person(manager.user)
        operator.token = tokens.mint(manager.user, timedelta(days=1), scopes=["webhooks"])[1]
        operator.post(hook.route, types=["*"])
    receiver.answer = lambda item: 200
    clock.advance(seconds=600)
    hook.deliver()

    sent = set(Delivery.objects.filter(status="delivered").values_list("type", flat=True))
    assert "transaction.posted" in sent
    assert ("alert.raised" in sent) == (change == "nothing")
    assert not Delivery.objects.waiting()
