"""The hub's tasks outlive a fault that nobody foresaw. tests/live/test_stream.py has the rest."""

import asyncio
import time
from contextlib import ExitStack
from unittest.mock import patch

import pytest
from asgiref.sync import sync_to_async
from django.db import connection

from casino.runtime.http.bridge import Refusal
from casino.tables import heartbeats
from casino.tables.stream import frames, grants, hub, listeners, table_feeds
from casino.users import tokens

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE_SECONDS = 30


@pytest.fixture
def grant(baccarat, asha, monkeypatch):
    monkeypatch.setattr(listeners, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(hub, "GRANT_CHECK_SECONDS", 0.01)
    version, digest = baccarat.seen_by(asha)["version"], tokens.digest_of(asha.token)
    subject = grants.Subject.EVENTS
    return grants.Grant(
        subject, asha.actor, digest, baccarat.id, "baccarat", "INR", version, version
    )


def fail_once(monkeypatch, owner, name):
    working = getattr(owner, name)

    def failing(*args, **kwargs):
        monkeypatch.setattr(owner, name, working)
        raise RuntimeError("unforeseen")

    monkeypatch.setattr(owner, name, failing)


def listen(grant, caplog, change):
    """Makes the change once the fault has struck. Returns the listener, and the events it got."""

    def change_and_disconnect():
        change()
        connection.close()

    async def listening():
        feeds = hub.Hub()
        with feeds.listening(grant) as listener:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while "unforeseen" not in caplog.text:
                    await asyncio.sleep(0.01)
                await sync_to_async(change_and_disconnect)()
                await listener.wake.wait()
            return listener, await feeds.tables.events_after(grant, grant.after)

    return asyncio.run(listening())


@pytest.mark.parametrize(("owner", "name"), [(frames, "load"), (table_feeds.sql, "as_arrays")])
def test_events_still_arrive(baccarat, asha, grant, monkeypatch, caplog, owner, name):
    fail_once(monkeypatch, owner, name)
    _, events = listen(grant, caplog, lambda: baccarat.do(asha, "seed", client_seed="later"))
    assert [one.event.seed for one in events] == ["later"]


def test_a_revoked_token_still_ends_its_stream(grant, monkeypatch, caplog):
    fail_once(monkeypatch, grants, "lapsed")
    listener, _ = listen(grant, caplog, lambda: tokens.end_session(grant.token_digest))
    assert listener.ended


@pytest.mark.parametrize("machine", ["another", heartbeats._MACHINE], ids=["other", "own"])
def test_a_process_that_stops_passes_its_streams_one_by_one_to_any_other_machine(
    grant, settings, machine
):
    settings.CASINO_HANDOVER_SECONDS = 18
    heartbeats.beat(f"web {machine} 1")
    later = asyncio.BaseEventLoop.call_later

    async def stopping():
        feeds, ended = hub.Hub(), []
        with ExitStack() as streams:
            for _ in range(20):
                listener = streams.enter_context(feeds.listening(grant))
                listener.on_end = lambda: ended.append(time.monotonic())
            feeds.let_all_go()
            with pytest.raises(Refusal):
                streams.enter_context(feeds.listening(grant))
            assert not ended
            while len(ended) < 20:
                await asyncio.sleep(0.01)
        return ended

    with patch.object(asyncio.BaseEventLoop, "call_later", autospec=True) as call_later:
        call_later.side_effect = later
        asyncio.run(asyncio.wait_for(stopping(), PATIENCE_SECONDS))
    ends = [one.args[1] for one in call_later.call_args_list if one.args[2].__name__ == "end"]
    assert ends == pytest.approx([n * 0.02 * (machine == "another") for n in range(20)])


def test_it_ends_the_rest_at_once_when_the_other_machine_stops_too(grant, settings, monkeypatch):
    settings.CASINO_HANDOVER_SECONDS, serves = 3600, [True, True, False]
    monkeypatch.setattr(hub, "_LET_GO_PER_SECOND", 0.001)
    monkeypatch.setattr(hub, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(hub, "another_machine_serves", lambda: serves.pop(0))

    async def stopping():
        feeds = hub.Hub()
        with feeds.listening(grant) as one, feeds.listening(grant) as other:
            feeds.let_all_go()
            while not (one.ended and other.ended):
                await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(stopping(), PATIENCE_SECONDS))
    assert serves == []
