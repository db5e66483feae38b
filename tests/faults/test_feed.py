"""The feed and its webhooks on a real server, while its other parts are stuck or killed."""

import threading

import psutil
import pytest

from tests.support.receiver import Receiver
from tests.support.remote import RemoteFloor
from tests.support.servers import Server, wait_until

pytestmark = pytest.mark.faults


@pytest.fixture(scope="module")
def floor():
    with Server(environment={"CASINO_WEBHOOK_PRIVATE_HOSTS": "127.0.0.1"}) as server:
        floor = RemoteFloor(server)
        with floor.http:
            yield floor
        assert server.run("audit").returncode == 0


def deposits(floor, player, count):
    route = f"players/{player.id}/deposits"
    return [floor.cashier.post(route, amount=1, currency="INR")["id"] for _ in range(count)]


def has(receiver, ids):
    return set(ids) <= {headers["webhook-id"] for headers, _ in receiver.accepted}


def test_neither_the_workers_nor_a_hung_receiver_hold_up_another_receiver(floor):
    player, free = floor.player(), threading.Event()
    others = [psutil.Process(floor.server.pids[name]) for name in ("jobs", "worker", "beat")]
    with Receiver(lambda item: free.wait(120) and 200) as hung, Receiver() as prompt:
        hooks = [floor.manager.post("webhooks", url=one.url)["id"] for one in (hung, prompt)]
        for process in others:
            process.suspend()
        try:
            made = deposits(floor, player, 40)
            wait_until(lambda: has(prompt, made) and hung.requests, "the prompt receiver")
        finally:
            for process in others:
                process.resume()
        assert hung.accepted == []
        free.set()
        wait_until(lambda: has(hung, made), "the other to catch up")
        for hook in hooks:
            floor.manager.post(f"webhooks/{hook}/disable")


def test_what_was_in_flight_at_a_crash_is_sent_again_and_a_cursor_outlives_a_restart(floor):
    player, killed = floor.player(), threading.Event()
    with Receiver(lambda item: 200 if killed.is_set() else killed.wait(120) and 500) as receiver:
        floor.manager.post("webhooks", url=receiver.url)
        cursor = floor.auditor.get("feed", limit=1000)["cursor"]
        made = deposits(floor, player, 5)
        wait_until(lambda: receiver.requests, "a delivery to be in flight")
        floor.server.kill_child("feed")
        killed.set()
        made += deposits(floor, player, 5)
        floor.server.stop()
        floor.server.start()
        wait_until(lambda: has(receiver, made), "every delivery")
    read = floor.auditor.get("feed", after=cursor)["results"]
    assert [item["id"] for item in read][-10:] == made
