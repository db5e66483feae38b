import re
import threading
import time
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from casino.adminkit.pages import FormPage
from casino.evidence.history import sequencer
from casino.operators.feed import delivering, posting, senders, webhooks
from casino.operators.feed.models import Delivery, Webhook
from tests.casino.operators.feed.test_webhooks import (
    alerts,
    deposit,
    jitter,
    loopback_is_listed,
    receiver,
    subscribe,
)
from tests.support.admin_forms import filled_in, said, send
from tests.support.evidence import faults
from tests.support.pages import Seen
from tests.support.receiver import Receiver

__all__ = ["deposit", "jitter", "loopback_is_listed", "receiver", "subscribe"]


def test_the_secret_of_an_attempt_that_was_undone_is_not_shown(manager, receiver, monkeypatch):
    desk, form = Client(), {"url": receiver.url, "nonce": "one"}
    desk.force_login(manager.user)
    transact = FormPage.transact

    def overtaken_by_a_second_click(page, work):
        monkeypatch.setattr(FormPage, "transact", transact)
        with transaction.atomic():
            work()
            transaction.set_rollback(True)
        assert "whsec_" in desk.post(reverse("admin:webhook_add"), form).text
        return transact(page, work)

    monkeypatch.setattr(FormPage, "transact", overtaken_by_a_second_click)
    page = desk.post(reverse("admin:webhook_add"), form, follow=True).text
    assert ("already done" in page, "whsec_" in page, Webhook.objects.count()) == (True, False, 1)


def test_the_admin_shows_a_secret_once_sends_a_test_and_lists_it(manager, receiver):
    desk, form = Client(), {"url": receiver.url, "types": "player.*, table.*", "nonce": "one"}
    desk.force_login(manager.user)
    [secret] = re.findall(r"whsec_[\w+/=]+", desk.post(reverse("admin:webhook_add"), form).text)
    again = desk.post(reverse("admin:webhook_add"), form, follow=True)
    assert ("already done" in again.text, secret in again.text) == (True, False)
    page, webhook = again.request["PATH_INFO"], Webhook.objects.get()
    desk.post(page, {"action": "test"})
    with closing(posting.WebhookClient(receiver.url)) as client:
        delivering.deliver_some(webhook.id, client)
    [test] = receiver.verified(secret)
    assert "webhook.test Delivered 1" in Seen(desk, page).text
    listed = Seen(desk, reverse("admin:feed_delivery_changelist"), webhook=webhook.id, q=test["id"])
    assert len(listed.rows) == 1


def page_of(hook):
    return reverse("admin:feed_webhook_change", args=[hook.id])


def test_the_page_says_what_was_accepted_what_waits_what_was_refused_and_the_next_try(
    subscribe, receiver, deposit, manager, admin_as, clock
):
    hook = subscribe(receiver.url)
    deposit(3)
    hook.deliver()
    last = sequencer.last_place()
    assert f"Place {last} of {last} Waiting Nothing" in Seen(admin_as(manager), page_of(hook)).text

    receiver.answer, receiver.retry_after = lambda item: 429, "120"
    deposit(2)
    hook.deliver()
    text = Seen(admin_as(manager), page_of(hook)).text
    first = Delivery.objects.waiting().earliest("place").place
    assert f"Place {first - 1} of {sequencer.last_place()} Waiting 2 items" in text
    assert f"First refused Place {first}, transaction.posted, tried 1 time: HTTP 429" in text
    assert f"Next try {clock.time + timedelta(seconds=120):%Y-%m-%d %H:%M:%S}" in text


def test_one_that_is_disabled_during_an_attempt_is_not_said_to_have_failed(
    subscribe, receiver, deposit, manager, clock, monkeypatch
):
    hook, receiver.answer = subscribe(receiver.url), lambda item: 500
    post = hook.client.post
    monkeypatch.setattr(hook.client, "post", lambda *sent: hook.do("disable") and post(*sent))
    deposit()
    hook.deliver()
    assert (hook.state, manager.get(hook.route)["problem"]) == ("disabled", "")
    assert (len(receiver.requests), alerts(manager, clock)) == (1, [])


def test_retry_now_does_not_enable_one_that_somebody_has_disabled(
    subscribe, receiver, manager, admin_as
):
    hook, desk = subscribe(receiver.url), admin_as(manager)
    form = filled_in(desk.get(page_of(hook)), action="enable")
    hook.do("disable")
    assert "The webhook has changed" in desk.post(page_of(hook), form).text
    assert hook.state == "disabled"


def test_an_edit_keeps_the_secret_and_sends_what_waits_to_the_new_address(
    subscribe, receiver, deposit, manager, admin_as
):
    hook, receiver.answer = subscribe(receiver.url, types=["transaction.*"]), lambda item: 500
    deposit()
    hook.deliver()
    assert manager.refusal(hook.route, url="ftp://example.com")[0] == 400
    assert manager.refusal(hook.route, types=["x"]) == (400, "unknown_type")
    with Receiver() as other, closing(posting.WebhookClient(other.url)) as client:
        edit = reverse("admin:webhook_edit", args=[hook.id])
        assert said(send(admin_as(manager), edit, url=other.url)) == "Saved."
        hook.deliver()
        delivering.deliver_some(hook.id, client)
    assert (len(receiver.requests), len(other.verified(hook.secret))) == (1, 1)
    assert manager.get(hook.route)["types"] == ["transaction.*"]
    changed = manager.post(hook.route, types=[])
    assert (changed["url"], changed["types"], changed["state"]) == (other.url, [], "working")


def test_a_removed_one_is_gone_with_its_deliveries(subscribe, receiver, deposit, manager, admin_as):
    first, second = subscribe(receiver.url), subscribe(receiver.url)
    deposit()
    first.deliver()
    page = send(admin_as(manager), reverse("admin:webhook_remove", args=[first.id]))
    assert said(page).endswith("is removed.")
    assert second.do("remove") == {"id": second.id}
    assert (manager.all("webhooks"), Delivery.objects.count(), faults()) == ([], 0, [])
    assert "Webhook removed" in Seen(admin_as(manager), "/admin/staff/stafflog/").text


@pytest.mark.slow
def test_a_running_sender_follows_an_edit_and_ends_with_a_removal(
    transactional_db, manager, receiver, caplog
):
    def until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    route = f"webhooks/{manager.post('webhooks', url=receiver.url)['id']}"
    stopping = threading.Event()
    (thread := threading.Thread(target=senders.keep_sending, args=[stopping])).start()
    try:
        with Receiver() as other:
            for one in (receiver, other):
                manager.post(route, url=one.url)
                manager.post(f"{route}/test")
                until(lambda: not Delivery.objects.waiting())
        manager.post(f"{route}/remove")
        until(lambda: not any(one.name.startswith("webhook ") for one in threading.enumerate()))
    finally:
        stopping.set()
        thread.join()
    assert (len(receiver.accepted), len(other.accepted), caplog.text.count("ERROR")) == (1, 1, 0)


@pytest.mark.slow
def test_an_item_is_given_up_at_its_180th_try_after_a_week(
    subscribe, receiver, deposit, manager, clock
):
    hook = subscribe(receiver.url)
    receiver.answer = lambda item: 500 if item["place"] else 200
    deposit()
    began = clock.time
    for _ in range(180):
        clock.reach(max((one.retry_at for one in Delivery.objects.waiting()), default=clock.time))
        assert not Delivery.objects.filter(status="given_up")
        webhooks.send_test(hook.id, by=manager.user)  # it accepts something, so it is not disabled
        hook.deliver()
    refused = Delivery.objects.filter(place__gt=0)
    assert set(refused.values_list("status", "attempts")) == {("given_up", 180)}
    assert round((clock.time - began) / timedelta(days=1)) == 7
    assert "given up" in alerts(manager, clock)[0]
