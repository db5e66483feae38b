"""The Rummy lobby on a real server, whose matcher is killed."""

import json

import psycopg
import pytest

from tests.support.remote import RemoteFloor
from tests.support.servers import Server, wait_until

pytestmark = pytest.mark.faults

SEATING = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'tables_event'::regclass"


def test_a_matcher_killed_while_seating_loses_no_fee_and_the_stream_tells_of_the_match():
    with Server("serve") as server, psycopg.connect(server.database_url) as holder:
        floor = RemoteFloor(server)
        tier = floor.manager.post("rummy/tiers", name="Low", currency="INR")["id"]
        asha, ravi = floor.player(), floor.player()
        route = f"/api/v1/rummy/queue/{asha.post('rummy/queue', tier_id=tier)['id']}/stream"
        assert ravi.request("GET", route).status_code == 404
        with floor.http.stream(
            "GET", route, headers={"Authorization": f"Bearer {asha.token}"}
        ) as s:
            told = (json.loads(line[5:]) for line in s.iter_lines() if line.startswith("data:"))
            assert next(told)["status"] == "waiting"
            holder.execute("LOCK TABLE tables_event IN SHARE MODE")  # stops it halfway
            ravi.post("rummy/queue", tier_id=tier)
            wait_until(lambda: holder.execute(SEATING).rowcount, "the matcher to be seating them")
            server.kill_child("lobby")
            server.kill_child("jobs")
            holder.rollback()
            [matched] = told
        assert len(asha.get(f"tables/{matched['table_id']}")["state"]["hand"]) == 13
        assert [(one.net, one.in_play) for one in (asha, ravi)] == [(-1000, 1000)] * 2
        assert len(floor.auditor.all("matches")) == 1
        assert server.run("audit").returncode == 0
