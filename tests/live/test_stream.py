import json
from contextlib import ExitStack, contextmanager
from functools import partial

import httpx
import psutil
import psycopg
import pytest
from django.conf import settings

from tests.live.conftest import ORIGIN
from tests.support.people import problem
from tests.support.pictures import Picture
from tests.support.servers import wait_until

pytestmark = pytest.mark.slow


@contextmanager
def stream(person, table, url=None, **headers):
    headers |= {"Accept": "text/event-stream"}
    if url is None:
        headers["Authorization"] = f"Bearer {person.token}"
    with person.http.stream(
        "GET", url or f"/api/v1/{table.route}/stream", headers=headers
    ) as answer:
        assert answer.status_code == 200
        assert answer.headers["Content-Type"].startswith("text/event-stream")
        assert "x-stream-grant" not in answer.headers
        yield answer.iter_lines()


def read_to(lines, version):
    events = []
    for line in lines:
        if line.startswith("id: "):
            events.append(json.loads(next(lines).removeprefix("data: ")))
            assert line == f"id: {events[-1]['version']}"
            if events[-1]["version"] == version:
                return events
    raise AssertionError("The stream ended.")


@pytest.fixture(scope="module")
def asha(floor):
    return floor.player()


def test_each_viewer_is_pushed_what_the_events_route_shows_them(floor, asha):
    table, ravi = floor.rummy(turn_seconds=600), floor.player()
    viewers = asha, ravi, floor.auditor
    with ExitStack() as stack:
        streams = [stack.enter_context(stream(viewer, table)) for viewer in viewers]
        table.seat(asha, ravi)
        version = table.pass_turn()["version"]
        heard = [read_to(lines, version) for lines in streams]
    assert heard == [table.events(viewer) for viewer in viewers]
    assert heard[0] != heard[1]


def test_a_stream_resumes_without_a_gap_or_a_repeat_across_a_restart(floor, asha):
    table = floor.baccarat(betting_seconds=600)
    with stream(asha, table) as lines:
        heard = read_to(lines, table.wager(asha, tie=100)["version"])
    for seed in range(300):  # more than a page, and more than is kept in memory
        table.do(asha, "seed", client_seed=str(seed))
    floor.server.stop()
    floor.server.start()
    with stream(asha, table, **{"Last-Event-ID": str(heard[-1]["version"])}) as lines:
        heard += read_to(lines, table.wager(asha, tie=100)["version"])
    assert heard == table.events(asha)


def test_a_stream_outlives_the_loss_of_its_database_connections(floor, asha):
    table = floor.baccarat()
    with stream(asha, table) as lines, psycopg.connect(floor.server.database_url) as database:
        read_to(lines, table.do(asha, "seed", client_seed="before")["version"])
        ended = database.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        assert (True,) in ended.fetchall()  # false for one that has ended by itself meanwhile
        wait_until(lambda: floor.http.get("/healthz").is_success, "new connections")
        [event] = read_to(lines, table.do(asha, "seed", client_seed="after")["version"])
    assert event["data"]["seed"] == "after"


def test_a_ticket_opens_one_table_from_now_on_and_signing_out_ends_the_stream(floor):
    meera, table, other = floor.player(), floor.baccarat(), floor.baccarat()
    ticket = table.do(meera, "stream-ticket")
    assert meera.token not in ticket["url"]
    elsewhere = floor.http.get(ticket["url"].replace(table.id, other.id))
    assert problem(elsewhere) == (401, "invalid_ticket")
    with stream(meera, table, ticket["url"]) as lines:
        [first] = read_to(lines, table.do(meera, "seed", client_seed="a\u2028b\x85")["version"])
        assert first["data"]["seed"] == "a\u2028b\x85"
        assert meera.request("POST", "auth/logout").is_success
        assert not [line for line in lines if line.startswith("id:")]
    assert problem(floor.http.get(ticket["url"])) == (401, "invalid_ticket")


def test_idle_streams_hold_no_thread_or_connection_and_get_heartbeats(floor, asha):
    table = floor.baccarat()
    with ExitStack() as stack, psycopg.connect(floor.server.database_url) as database:
        streams = [stack.enter_context(stream(asha, table)) for _ in range(80)]
        web = psutil.Process(floor.server.pids["web"])
        assert sum(one.num_threads() for one in (web, *web.children())) < 25 * (
            1 + settings.CASINO_WEB_PROCESSES
        )
        [[connections]] = database.execute("SELECT count(*) FROM pg_stat_activity")
        assert connections < 50
        assert ": heartbeat" in streams[0]


@pytest.mark.parametrize(("last_id", "code"), [("soon", "invalid"), ("999", "version_ahead")])
def test_a_bad_last_event_id_is_refused(floor, asha, last_id, code):
    headers = {"Authorization": f"Bearer {asha.token}", "Last-Event-ID": last_id}
    response = floor.http.get(f"/api/v1/{floor.baccarat().route}/stream", headers=headers)
    assert problem(response) == (400, code)


@pytest.mark.parametrize(("origin", "allowed"), [(ORIGIN, ORIGIN), ("https://else.example", None)])
def test_only_listed_origins_may_call_the_api(floor, origin, allowed):
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    answer = floor.http.options("/api/v1/tables", headers=asking).headers
    assert answer.get("Access-Control-Allow-Origin") == allowed
    assert ("idempotency-key" in answer.get("Access-Control-Allow-Headers", "")) == bool(allowed)


def test_one_caller_cannot_take_every_stream(floor):
    greedy, other, table = floor.player(), floor.player(), floor.baccarat()
    with httpx.Client(base_url=floor.server.url, limits=httpx.Limits()) as greedy.http:
        with ExitStack() as stack:
            headers, held = {"Authorization": f"Bearer {greedy.token}"}, 0
            opening = partial(
                greedy.http.stream, "GET", f"/api/v1/{table.route}/stream", headers=headers
            )
            while (refused := stack.enter_context(opening())).is_success:
                held += 1
                assert held <= 100 * settings.CASINO_WEB_PROCESSES  # it may have 100 on each
            refused.read()
            assert (held >= 100, problem(refused)) == (True, (429, "too_many_streams"))
            assert greedy.balance
            stack.enter_context(stream(other, table))

        def opens():
            with opening() as answer:
                return answer.is_success

        wait_until(opens, "room for a stream")


def test_the_live_view_follows_a_deal_and_a_deposit_with_no_other_request(floor):
    meera, table = floor.player(), floor.baccarat(betting_seconds=600)
    ticket = meera.post(f"{table.route}/stream-ticket?view=live")
    picture = Picture()

    def follow(until):
        while not until():
            picture.take(next(line for line in lines if line.startswith("data: ")))

    with stream(meera, table, ticket["url"]) as lines:
        follow(lambda: picture.balance == 100_000)
        table.wager(meera, banker=1000)
        table.deal("2S 9H 3D KC")
        now = table.seen_by(meera)
        follow(lambda: picture.table["version"] == now["version"])
        assert picture.agrees_with(now)
        assert picture.balance == 100_950
        floor.cashier.post(f"players/{meera.id}/deposits", amount=50, currency="INR")
        follow(lambda: picture.balance == 101_000)
