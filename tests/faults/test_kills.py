"""One `casino serve` under load, whose processes are killed in turn."""

import signal

import psycopg
import pytest

from tests.faults.load import Load, is_healthy, kept_dead, query
from tests.support.people import problem
from tests.support.remote import RemoteFloor
from tests.support.servers import Server, is_alive, wait_until

pytestmark = pytest.mark.faults

UNTHROTTLED = {"CASINO_PLAYER_REQUESTS_PER_MINUTE": "0"}
HOLD_BATCHES = """
    CREATE FUNCTION hold_batches() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_sleep(1) FROM added HAVING count(*) > 1;
        RETURN NULL;
    END $$;
    CREATE TRIGGER hold AFTER INSERT ON api_idempotencykey REFERENCING NEW TABLE AS added
        FOR EACH STATEMENT EXECUTE FUNCTION hold_batches()
"""
HELD = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


@pytest.fixture(scope="module")
def server():
    with Server(environment=UNTHROTTLED) as running:
        yield running


@pytest.fixture(scope="module")
def floor(server):
    return RemoteFloor(server)


@pytest.fixture(scope="module")
def players(floor):
    return [floor.player(balance=10_000_000) for _ in range(4)]


@pytest.fixture
def load(floor, players):
    with Load(floor, players, tables_per_game=2) as playing:
        playing.wait_for_every_table_to_move_on()
        yield playing


@pytest.mark.parametrize("name", ["web", "worker", "beat"])
def test_a_killed_child_is_replaced_and_nothing_is_lost(server, load, name):
    for _ in range(2):
        server.kill_child(name)
        load.wait_for_every_table_to_move_on()
    load.stop_and_check()
    assert load.unanswered or name != "web"


def test_the_api_answers_503_while_postgresql_is_dead_and_nothing_is_lost(server, floor, load):
    with kept_dead(server, "postgres"):
        wait_until(lambda: 503 in load.unanswered, "a player to be told of the outage")
        wait_until(lambda: floor.http.get("/healthz").status_code == 503, "/healthz to fail")
        answer = floor.manager.request("GET", "tables")
        assert problem(answer) == (503, "database_unavailable")
        assert answer.headers["Retry-After"]
    load.wait_for_every_table_to_move_on()
    load.stop_and_check()


def test_serve_starts_cleanly_after_being_killed_and_nothing_is_lost(server, load):
    children = server.descendants()
    server.stop(signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, children)), "its children to end")
    server.start()
    load.wait_for_every_table_to_move_on()
    load.stop_and_check()
    assert load.unanswered


def test_a_retry_gets_its_first_answer_after_web_and_postgresql_die(server, floor, players):
    table, player = floor.baccarat(betting_seconds=600), players[0]
    request = ("POST", f"{table.route}/wagers", table.slip(banker=100), "sent-twice")
    first = player.request(*request).json()
    for name in ("web", "postgres"):
        with kept_dead(server, name):
            wait_until(lambda: not is_healthy(server), f"{name} to be missed")
    assert player.request(*request).json() == first
    assert player.in_play == 100
    table.do(floor.manager, "void", reason="Done")


def test_nobody_loses_a_turn_while_no_web_process_is_alive(server, floor, players):
    table = floor.rummy(turn_seconds=3, deals=6)
    table.seat(*players[:2])

    def events_since(moment):
        statement = "SELECT type FROM tables_event WHERE table_id = %s AND at > %s ORDER BY version"
        return [kind for (kind,) in query(server, statement, table.id, moment)]

    with kept_dead(server, "web"):
        # A silence of up to two seconds is not yet an outage.
        ((noticed_at,),) = query(server, "SELECT now() + interval '2.5 seconds'")
        wait_until(lambda: len(events_since(noticed_at)) >= 2, "two turns to run out", pause=0.5)
        assert set(events_since(noticed_at)) == {"clock_restarted"}
    wait_until(lambda: "turn_missed" in events_since(noticed_at), "turns to count again", pause=0.5)
    table.do(floor.manager, "void", reason="Done")


@pytest.mark.parametrize("name", ["web", "postgres"])
def test_a_kill_in_the_middle_of_a_batch_loses_and_doubles_nothing(server, floor, name):
    """A trigger holds a batch, with its events and entries written, just before its commit."""
    crowd = [floor.player(balance=10_000_000) for _ in range(16)]
    with Load(floor, crowd, tables_per_game=1, rummy=False) as load:
        with psycopg.connect(server.database_url, autocommit=True) as database:
            database.execute(HOLD_BATCHES)
        wait_until(lambda: query(server, HELD), "a batch to be held", pause=0.01)
        server.kill_child(name)
        wait_until(lambda: is_healthy(server), "the site to recover")
        with psycopg.connect(server.database_url, autocommit=True) as database:
            database.execute("DROP FUNCTION hold_batches CASCADE")
        load.wait_for_every_table_to_move_on()
        load.stop_and_check()
    assert load.unanswered
