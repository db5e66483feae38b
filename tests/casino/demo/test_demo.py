import json
import signal
import stat
from contextlib import closing, suppress

import httpx
import psycopg
import pytest

from games.baccarat.rules import SideBet
from tests.formats.test_in_use import BACKUP
from tests.support.card_room import Caller, CardRoom
from tests.support.servers import Server, wait_until

WANTED = {"deal_settled", "player_dropped", "hand_declared", "match_finished"}
PAST_DEALS = "SELECT id FROM tables_deal WHERE ended_at < now() - interval '1 hour' ORDER BY id"
PLAYING_AND_PAYING = """
    SELECT pid FROM pg_locks WHERE mode = 'RowExclusiveLock'
        AND relation IN (to_regclass('rummy_ticket'), to_regclass('payments_withdrawalrequest'))
    GROUP BY pid HAVING count(*) = 2
"""


def column(server, query):
    with psycopg.connect(server.database_url) as database:
        return [value for (value,) in database.execute(query)]


def event_types(server):
    return set(column(server, "SELECT DISTINCT type FROM tables_event"))


def past_deals(server):
    return column(server, PAST_DEALS)


@pytest.mark.faults
def test_bots_play_both_games_to_the_end_and_one_walks_away():
    with Server("demo", "--no-history") as server:
        wait_until(lambda: event_types(server) >= WANTED, "the bots to finish", seconds=600)
        assert server.run("audit").returncode == 0
        assert '"level": "ERROR"' not in server.output


@pytest.mark.slow
def test_the_demo_writes_private_logins_that_work_and_survive_a_restart():
    with Server("demo", "--no-bots") as server, httpx.Client(base_url=server.url) as http:
        before = server.demo
        assert stat.S_IMODE((server.data_dir / "demo.json").stat().st_mode) == 0o600
        assert before["staff"]["manager"]["password"] in server.output
        history = past_deals(server)
        assert len(history) > 28
        assert "large_withdrawal" in column(server, "SELECT kind FROM staff_approval")
        server.stop()
        server.start()
        assert past_deals(server) == history
        for earlier, now in zip(before["players"], server.demo["players"], strict=True):
            assert now["password"] == earlier["password"]
        assert Caller(http, server.demo["players"][2]).get("/api/v1/me")["operator"] == "lotus"
        assert "<title>Lotus Club" in http.get("/play?operator=lotus").text
        for token in (
            before["staff"]["auditor"]["token"],
            http.post("/api/v1/demo/guest").json()["token"],
        ):
            lobby = http.get("/api/v1/tables", headers={"Authorization": f"Bearer {token}"}).json()
            assert [table["id"] for table in lobby["results"]] == list(before["tables"].values())


@pytest.mark.slow
def test_bots_take_side_bets_and_find_money_in_every_currency():
    def wagers(name):
        events = room.manager.get(f"tables/{room.demo['tables'][name]}/events?limit=200")["results"]
        return [one["data"] for one in events if one["type"] == "wagers_placed"]

    def currencies():
        return {slip["wagers"][0].get("currency") or "INR" for slip in wagers("Three currencies")}

    with Server("demo", "--no-history") as server, closing((room := CardRoom(server.demo)).http):
        [slip, *_] = wait_until(lambda: wagers("Side bets"), "a side bet", pause=1)
        assert slip["wagers"][1]["spot"] in list(SideBet)
        wait_until(lambda: currencies() == {"INR", "USD", "FUN"}, "each currency", pause=1)
        for_fun = f"tables/{room.demo['tables']['Play for fun']}"
        wait_until(lambda: room.manager.get(for_fun)["free_seats"] == 1, "the host", pause=1)
        assert '"level": "ERROR"' not in server.output


@pytest.mark.slow
def test_a_demo_killed_in_its_history_makes_a_whole_one_and_player1_has_receipts(tmp_path):
    def is_making_history():
        with suppress(psycopg.OperationalError):
            return column(server, PLAYING_AND_PAYING)

    with closing(Server("demo", "--no-bots")) as server:
        server.launch()
        wait_until(is_making_history, "the history to be under way", pause=0.2)
        assert column(server, "SELECT id FROM users_user") == []
        server.stop(signal.SIGKILL)
        server.start()
        assert column(server, "SELECT code FROM payments_provider") == ["demopay"]
        assert server.run("audit").returncode == 0

        with httpx.Client(base_url=f"{server.url}/api/v1/", trust_env=False) as http:
            player = Caller(http, server.demo["players"][0])
            key = player.get("evidence/verifier-keys")["keys"][0]["key"]
            by_game = {deal["game"]: deal for deal in player.get("me/deals")["results"]}
            assert set(by_game) == {"baccarat", "rummy"}
            for game, deal in by_game.items():
                receipt = tmp_path / f"{game}.json"
                receipt.write_text(json.dumps(player.get(f"deals/{deal['id']}/receipt")))
                assert server.run("verify", receipt, "--public-key", key).returncode == 0
        assert '"level": "ERROR"' not in server.output


@pytest.mark.slow
def test_a_demo_of_0_1_0_opens_and_is_given_no_history():
    with closing(Server("demo", "--no-bots")) as server:
        assert server.run("restore", BACKUP).returncode == 0
        server.start()
        assert column(server, "SELECT code FROM payments_provider") == []
        assert server.run("audit").returncode == 0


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


def test_nobody_gets_made_up_money_outside_the_demo(db, client):
    assert client.post("/api/v1/demo/guest").status_code == 404
