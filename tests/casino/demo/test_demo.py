import stat

import httpx
import psycopg
import pytest

from tests.support.servers import Server, wait_until

WANTED = {"deal_settled", "player_dropped", "hand_declared", "match_finished"}


def event_types(server):
    with psycopg.connect(server.demo["database_url"]) as database:
        return {kind for (kind,) in database.execute("SELECT DISTINCT type FROM tables_event")}


@pytest.mark.faults
def test_bots_play_both_games_to_the_end_and_one_walks_away():
    with Server("demo") as server:
        wait_until(lambda: event_types(server) >= WANTED, "the bots to finish", seconds=600)
        assert server.run("audit").returncode == 0
        assert '"level": "ERROR"' not in server.output


@pytest.mark.slow
def test_the_demo_writes_private_logins_that_work_and_survive_a_restart():
    with Server("demo", "--no-bots") as server, httpx.Client(base_url=server.url) as http:
        before = server.demo
        assert stat.S_IMODE((server.data_dir / "demo.json").stat().st_mode) == 0o600
        assert before["staff"]["manager"]["password"] in server.output
        server.stop()
        server.start()
        assert server.demo["players"][0]["password"] == before["players"][0]["password"]
        for token in (
            before["staff"]["auditor"]["token"],
            http.post("/api/v1/demo/guest").json()["token"],
        ):
            lobby = http.get("/api/v1/tables", headers={"Authorization": f"Bearer {token}"}).json()
            assert [table["id"] for table in lobby["results"]] == list(before["tables"].values())


@pytest.mark.slow
def test_the_demo_refuses_a_database_that_is_not_its_own():
    server = Server("serve")
    try:
        assert server.run("migrate").returncode == 0
        refused = server.run("demo", "--port", "0")
    finally:
        server.close()
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "not a demo's" in refused.stderr


def test_nobody_gets_play_money_outside_the_demo(db, client):
    assert client.post("/api/v1/demo/guest").status_code == 404
