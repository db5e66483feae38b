"""Nothing that waits can hang the site. A relay on loopback stands for the network."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from tests.live.test_stream import read_to, stream
from tests.support.database import throwaway_postgres
from tests.support.people import problem
from tests.support.relay import Relay
from tests.support.remote import RemoteFloor
from tests.support.servers import Server, wait_until

pytestmark = pytest.mark.faults


@pytest.fixture(scope="module")
def floor():
    with ExitStack() as stack:
        spare = Server()
        stack.callback(spare.close)
        postgres = stack.enter_context(throwaway_postgres(spare.data_dir))
        relay = stack.enter_context(Relay(postgres.url))
        server = stack.enter_context(Server(environment={"DATABASE_URL": relay.url}))
        floor = RemoteFloor(server)
        floor.relay, floor.database_url = relay, postgres.url
        with floor.http:
            yield floor
        assert server.run("audit").returncode == 0


def wager_when_possible(table, person, slip):
    """As a client does. Returns the answer, and the codes that it was given before."""
    codes = set()

    def accepted():
        answer = person.request("POST", f"{table.route}/wagers", slip, key=slip["deal_id"])
        if not answer.is_success:
            assert (answer.status_code, answer.headers["Retry-After"]) == (503, "1")
            codes.add(problem(answer)[1])
        return answer.is_success and answer.json()

    return wait_until(accepted, "the wager"), codes


def test_a_held_row_stops_its_own_table_and_no_other(floor):
    held, other = floor.baccarat(betting_seconds=600), floor.baccarat(betting_seconds=600)
    players, slip = [floor.player() for _ in range(12)], held.slip(tie=100)
    with psycopg.connect(floor.database_url) as holder, ThreadPoolExecutor(12) as senders:
        holder.execute("SELECT FROM tables_table WHERE id = %s FOR UPDATE", [held.id])
        waiting = [senders.submit(one.refusal, f"{held.route}/wagers", **slip) for one in players]
        other.wager(players[0], tie=200)
        assert {one.result() for one in waiting} == {(503, "overloaded")}
    held.wager(players[1], tie=100)
    assert [one.net for one in players] == [-200, -100] + [0] * 10


def test_after_a_silent_failover_requests_recover_and_streams_catch_up(floor):
    table, asha = floor.baccarat(betting_seconds=600), floor.player()
    slip = table.slip(tie=100)
    with stream(asha, table) as lines:
        read_to(lines, table.seen_by()["version"])
        floor.relay.fail_over()
        placed, codes = wager_when_possible(table, asha, slip)
        [event] = read_to(lines, placed["version"])
    assert codes <= {"database_unavailable", "overloaded"}
    assert (event["type"], asha.net) == ("wagers_placed", -100)
    wait_until(lambda: floor.http.get("/healthz").is_success, "the worker")


def test_a_server_that_answers_nobody_is_a_503_on_routes_and_pages(floor):
    asha = floor.player()
    floor.relay.is_dark = True
    try:
        floor.relay.fail_over()
        assert problem(asha.request("GET", "me")) == (503, "database_unavailable")
        page = floor.http.get("/admin/", headers={"Cookie": "sessionid=abcdefghijkl"})
        assert (page.status_code, "database cannot be reached" in page.text) == (503, True)
    finally:
        floor.relay.is_dark = False
    wait_until(lambda: asha.request("GET", "me").is_success, "recovery")
    wait_until(lambda: floor.http.get("/healthz").is_success, "the worker")


def test_a_slow_query_is_not_taken_for_silence(floor):
    asking = "from ledger import sql; print(sql.run('SELECT 7 FROM pg_sleep(5)'))"
    assert floor.server.run("shell", "--no-imports", "-c", asking).stdout == "[(7,)]\n"


def test_a_read_only_server_is_a_503_until_it_takes_writes_again(floor):
    table, asha = floor.baccarat(betting_seconds=600), floor.player()
    slip = table.slip(tie=100)

    def set_read_only(read_only):
        admin.execute(f"ALTER ROLE CURRENT_USER SET default_transaction_read_only = {read_only}")

    with psycopg.connect(floor.database_url, autocommit=True) as admin:
        set_read_only("on")
        try:
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
            )
            for _ in range(3):
                refused = asha.refusal(f"{table.route}/wagers", **slip)
                assert refused == (503, "database_unavailable")
        finally:
            set_read_only("off")
    wager_when_possible(table, asha, slip)
    assert asha.net == -100
    wait_until(lambda: floor.http.get("/healthz").is_success, "the worker")


def test_a_turn_is_not_lost_while_its_move_cannot_be_served(floor):
    table = floor.rummy(turn_seconds=4, pause_seconds=600)
    table.seat(floor.player(), floor.player())
    player = table.on_turn
    with psycopg.connect(floor.database_url) as holder:
        holder.execute("SELECT FROM tables_table WHERE id = %s FOR UPDATE", [table.id])
        for _ in range(3):
            assert table.refusal(player, "draw", source="closed") == (503, "overloaded")
    drawn = table.do(player, "draw", source="closed")["version"]
    assert "turn_missed" not in [one["type"] for one in table.events() if one["version"] <= drawn]


def test_a_large_body_is_refused_before_it_is_sent(floor):
    with socket.create_connection(("127.0.0.1", floor.server.port), timeout=30) as sender:
        sender.sendall(b"POST /api/v1/tables HTTP/1.1\r\nHost: 127.0.0.1\r\n")
        sender.sendall(b"Content-Length: 9000000\r\n\r\n")
        assert sender.recv(4096).startswith(b"HTTP/1.1 413")
