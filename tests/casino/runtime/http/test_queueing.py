"""Which requests get a thread, through the bridge, with a site that stalls when it is told to."""

import asyncio
import threading

import pytest

from casino.runtime.http import bridge, queueing
from casino.runtime.http.bridge import Answer, Route, WsgiBridge
from casino.runtime.http.queueing import Lane


class Download:
    streaming = True

    def __init__(self, closed):
        self.close = closed.release

    def __iter__(self):
        return iter([b"piece"] * 3)


class Tables:
    """A shortcut with a queue for each table."""

    def __init__(self, site):
        self.site, self.lane, self.batches = site, Lane("table", 4, play=True), []

    def turns_away(self, scope):
        return self.lane.is_behind(scope["path"].split("/")[2])

    async def serve(self, scope, body, queued):
        path = scope["path"]
        return await self.lane.in_batch(queued, path.split("/")[2], path, self.work)

    def work(self, paths):
        self.batches.append(paths)
        for path in paths:
            self.site.begin(path)
        return [Answer(200, [(b"path", path.encode())], b"") for path in paths]


class Site:
    def __init__(self):
        self.begun, self.go_on, self.closed = [], threading.Event(), threading.Semaphore(0)
        self.tables = Tables(self)
        routes = [
            Route("GET /move", Lane("move", 1, moves=True)),
            Route("GET /table/", self.tables.lane, shortcut=self.tables),
            Route("POST /", Lane("small", 1), max_body_bytes=1024),
            Route("", Lane("api", 1, play=True)),
        ]
        self.bridge = WsgiBridge(self, threads=1, routes=routes, cors_origins=["https://ours"])

    def begin(self, path):
        self.begun.append((path, threading.get_ident()))
        if path.endswith("stall"):
            self.go_on.wait(30)
        if path.endswith("fail"):
            raise RuntimeError("unforeseen")

    def __call__(self, environ, start_response):
        self.begin(path := environ["PATH_INFO"])
        start_response("200 OK", [])
        return Download(self.closed) if path == "/file" else [b"done"]

    def send(self, path, *, method="GET", headers=(), hangs_up=False, reads=True, has_body=True):
        """A task that gives the status and headers of the answer."""
        scope = {"type": "http", "method": method, "path": path, "headers": list(headers)}
        scope |= {"query_string": b"", "http_version": "1.1"}
        incoming, sent = [{"type": "http.request"}] if has_body else [], []

        async def receive():
            if not (incoming or hangs_up):
                await asyncio.Future()
            return incoming.pop() if incoming else {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)
            if not reads and message.get("more_body"):
                await asyncio.Future()

        async def exchange():
            await self.bridge(scope, receive, send)
            return sent[0]["status"], dict(sent[0]["headers"])

        return asyncio.create_task(exchange())

    async def has_begun(self, count):
        while len(self.begun) < count:
            await asyncio.sleep(0.01)

    async def served_players(self):
        return await asyncio.to_thread(self.bridge.served_players)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(queueing, "_WATCH_SECONDS", 0.01)
    site = Site()
    yield site
    site.go_on.set()


def run(story):
    asyncio.run(asyncio.wait_for(story(), 60))


def test_a_full_lane_refuses_in_time_and_holds_up_no_move(site, monkeypatch, caplog):
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 0.05)

    async def story():
        stalled = site.send("/stall")
        await site.has_begun(1)
        assert await site.served_players()
        status, headers = await site.send("/other", headers=[(b"origin", b"https://ours")])
        assert (status, headers[b"retry-after"]) == (503, b"1")
        assert headers[b"access-control-allow-origin"] == b"https://ours"
        assert (await site.send("/move"))[0] == 200
        assert [await site.served_players() for _ in range(2)] == [False, True]
        site.go_on.set()
        assert [(await one)[0] for one in (stalled, site.send("/after"))] == [200, 200]

    run(story)
    assert [path for path, _ in site.begun] == ["/stall", "/move", "/after"]
    assert "Overloaded: refused 1 api requests." in caplog.text


def test_work_whose_sender_has_gone_is_not_begun(site):
    async def story():
        stalled = site.send("/stall")
        await site.has_begun(1)
        await site.send("/forsaken", hangs_up=True)
        site.go_on.set()
        await asyncio.gather(stalled, site.send("/after"))
        assert await site.served_players()

    run(story)
    assert [path for path, _ in site.begun] == ["/stall", "/after"]


def test_those_who_wait_for_one_table_go_together_and_hold_up_no_other(site, monkeypatch):
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 30)
    monkeypatch.setattr(queueing, "_BEHIND_AFTER_SECONDS", 30)
    paths = [f"/table/one/{number}" for number in range(9)]

    async def story():
        held = site.send("/table/one/stall")
        await site.has_begun(1)
        waiting = [site.send(path) for path in paths]
        await site.send("/table/two/wager")
        assert len(site.begun) == 2
        site.go_on.set()
        _, *answers = await asyncio.gather(held, *waiting)
        assert [headers[b"path"].decode() for _, headers in answers] == paths

    run(story)
    assert site.tables.batches[2:] == [paths]


def test_a_crowds_next_batch_waits_for_as_many_more_and_a_lone_request_for_none(site, monkeypatch):
    gather = queueing._gather
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 600)
    monkeypatch.setattr(queueing, "_BEHIND_AFTER_SECONDS", 600)
    monkeypatch.setattr(queueing, "_LONGEST_GATHERING_SECONDS", 600)
    monkeypatch.setattr(queueing, "_gather", lambda queue, count, _: gather(queue, count, 600))

    async def story():
        for _ in range(2):
            await site.send("/table/one/lone")
        await asyncio.gather(*(site.send("/table/one/crowd") for _ in range(3)))
        stragglers = []
        for _ in range(3):
            stragglers.append(site.send("/table/one/straggler"))
            await asyncio.sleep(0.02)
        await asyncio.gather(*stragglers)

    run(story)
    assert list(map(len, site.tables.batches)) == [1, 1, 3, 3]


def test_a_batch_that_fails_leaves_its_queue_working(site):
    async def story():
        with pytest.raises(RuntimeError, match="unforeseen"):
            await site.send("/table/one/fail")
        assert (await site.send("/table/one/wager"))[0] == 200

    run(story)


@pytest.mark.parametrize(("behind_after", "status"), [(3600, 200), (-1, 503)])
def test_a_queue_that_is_behind_refuses_without_the_wait(site, monkeypatch, behind_after, status):
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 3600)
    monkeypatch.setattr(queueing, "_BEHIND_AFTER_SECONDS", behind_after)

    async def story():
        held = [site.send("/table/one/stall")]
        await site.has_begun(1)
        held.append(site.send("/table/one/wager"))
        last = site.send("/table/one/wager")
        assert (await site.send("/table/two/wager"))[0] == 200
        assert last.done() == (status == 503)
        site.go_on.set()
        assert [(await one)[0] for one in (*held, last)] == [200, 200, status]

    run(story)


def test_a_queue_with_more_than_it_can_serve_in_time_refuses_at_once(site, monkeypatch):
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 3600)
    monkeypatch.setattr(queueing, "_BEHIND_AFTER_SECONDS", 3600)
    monkeypatch.setattr(queueing, "_LARGEST_BATCH", 2)

    async def story():
        held = [site.send("/table/one/stall")]
        await site.has_begun(1)
        site.tables.lane._note_pace("one", served=2, seconds=1800)
        held += [site.send("/table/one/wager") for _ in range(5)]
        assert (await site.send("/table/one/wager"))[0] == 503
        site.go_on.set()
        assert {status for status, _ in await asyncio.gather(*held)} == {200}
        assert (await site.send("/table/one/wager"))[0] == 200

    run(story)


def test_a_queue_that_is_behind_refuses_unread_and_slow_senders_fill_none(site, monkeypatch):
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 3600)
    monkeypatch.setattr(queueing, "_BEHIND_AFTER_SECONDS", -1)

    async def story():
        held = [site.send("/table/one/stall")]
        await site.has_begun(1)
        slow = [site.send("/table/one/wager", has_body=False) for _ in range(4)]
        held.append(site.send("/table/one/wager"))
        assert (await site.send("/table/one/wager", has_body=False))[0] == 503
        assert not await site.served_players()
        site.go_on.set()
        assert {status for status, _ in await asyncio.gather(*held)} == {200}
        assert not any(one.done() for one in slow)

    run(story)


def test_a_batch_whose_turn_never_comes_is_refused_whole(site, monkeypatch):
    monkeypatch.setattr(queueing, "_LONGEST_WAIT_SECONDS", 0.05)

    async def story():
        held = site.send("/table/one/stall")
        await site.has_begun(1)
        waiting = await asyncio.gather(*(site.send("/table/one/wager") for _ in range(2)))
        site.go_on.set()
        assert [status for status, _ in (*waiting, await held)] == [503, 503, 200]

    run(story)
    assert len(site.begun) == 1


def test_stalled_downloads_take_no_thread_of_a_lane_and_are_ended(site, monkeypatch):
    monkeypatch.setattr(bridge, "PATIENCE_SECONDS", 2)

    async def story():
        stalled = [site.send("/file", reads=False) for _ in range(queueing.DOWNLOAD_THREADS)]
        await site.has_begun(len(stalled))
        assert [(await site.send(path))[0] for path in ("/file", "/other")] == [503, 200]
        ended = await asyncio.gather(*stalled, return_exceptions=True)
        assert {type(one) for one in ended} == {TimeoutError}
        assert (await site.send("/file"))[0] == 200

    run(story)
    assert all(site.closed.acquire(blocking=False) for _ in range(queueing.DOWNLOAD_THREADS + 2))


def test_a_body_over_its_routes_limit_is_refused_before_it_is_read(site):
    async def story():
        declared = site.send("/", method="POST", headers=[(b"content-length", b"1025")])
        assert (await declared)[0] == 413

    run(story)
    assert not site.begun
