"""Seamless wallets against a real `casino serve`. Both sides must agree afterwards, to the unit."""

import secrets
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import psycopg
import pytest

from casino.runtime.keys.site_keys import KEY_FILES
from games.core.books import FIRST_OPERATOR
from tests.faults.load import is_healthy, kept_dead, query
from tests.faults.seamless import UNSENT, RemoteSeamless, SeamlessLoad, wait_until_sent
from tests.support.people import accepted, problem
from tests.support.protections import exclude, limit
from tests.support.remote import RemoteFloor
from tests.support.servers import CHECKOUT, Server, wait_until
from tests.support.wallets import Served

pytestmark = pytest.mark.faults

BANKER_WINS = "2S 9H 3D KC"
SETTINGS = {
    "CASINO_WEBHOOK_PRIVATE_HOSTS": "127.0.0.1",
    "CASINO_PLAYER_REQUESTS_PER_MINUTE": "0",
    **{name: secrets.token_hex(32) for name in KEY_FILES},
}
# It never gives up on a call, so whatever gets past a stalled wallet has not merely waited it out.
PATIENT = f"""
import os, sys, django
sys.path.insert(0, {str(CHECKOUT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
django.setup()
from casino.cli import main
from casino.players.seamless import balances, debits, outbox
balances.ASK_SECONDS = debits.ASK_SECONDS = outbox.SEND_SECONDS = 3600
main()
"""
DEADLOCKS = "SELECT sum(deadlocks) FROM pg_stat_database"
ORPHANS = "SELECT 1 FROM seamless_movement WHERE operator_id = %s AND outcome ~ 'never finished'"
BLOCKED = "SELECT 1 FROM pg_stat_activity WHERE %s = ANY(pg_blocking_pids(pid))"
LOCK_ACCOUNT = "SELECT FROM ledger_account WHERE code = %s FOR NO KEY UPDATE NOWAIT"
FAIL_ONCE = """
    CREATE SEQUENCE tries;
    CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM 1 / (nextval('tries') - 1);
        RETURN NEW;
    END $$;
    CREATE TRIGGER fail BEFORE UPDATE ON seamless_movement
        FOR EACH ROW WHEN (OLD.state = 'waiting') EXECUTE FUNCTION fail_once()
"""
_numbers = count()


@pytest.fixture(scope="module")
def server():
    with Server(environment=SETTINGS) as running:
        yield running


@pytest.fixture(scope="module")
def floor(server):
    return RemoteFloor(server)


@pytest.fixture
def new_operator():
    with ExitStack() as wallets:
        yield lambda floor: RemoteSeamless(
            floor, f"hub{next(_numbers)}", wallets.enter_context(Served())
        )


@pytest.fixture
def hub(floor, new_operator):
    return new_operator(floor)


@pytest.fixture
def table(floor):
    return floor.baccarat(betting_seconds=3600)


@pytest.fixture
def threads():
    pool = ThreadPoolExecutor(100)
    yield pool
    pool.shutdown(wait=False)


def assert_sound(server):
    audit = server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_ten_stakes_at_once_take_no_more_than_the_wallet_has(server, hub, table, threads):
    sam, slip = hub.player(table, "sam", 6500), table.slip(banker=1000)
    stalled = hub.stall("bet", 10)
    sent = [threads.submit(sam.request, "POST", f"{table.route}/wagers", slip) for _ in range(10)]
    stalled()
    hub.behave()
    answers = [one.result() for one in sent]
    refused = [problem(one)[1] for one in answers if one.status_code != 200]
    assert refused == ["insufficient_funds"] * 4
    table.deal(BANKER_WINS)
    wait_until_sent(server)
    assert (hub.balance("sam"), hub.ahead_of(server)) == (6500 + 6 * 950, 0)


def test_ten_copies_of_one_request_stake_once(server, hub, table, threads):
    sam = hub.player(table, "sam")
    request = "POST", f"{table.route}/wagers", table.slip(banker=1000), "one key"
    stalled = hub.stall("bet", 10)
    sent = [threads.submit(sam.request, *request) for _ in range(10)]
    stalled()
    hub.behave()
    [(status, _)] = {(one.result().status_code, one.result().text) for one in sent}
    wait_until_sent(server)
    assert (status, sam.net, sam.in_play) == (200, -1000, 1000)
    assert Counter(hub.heard()) == {("bet", 1000): 10, ("rollback", 1000): 9}


def fall_due(sam, table, floor):
    due = "UPDATE users_token SET reality_check_due_at = now() WHERE user_id = %s RETURNING id"
    query(floor.server, due, sam.id)


CONTROLS = {
    "player_excluded": lambda sam, table, floor: exclude(sam),
    "wager_limit_reached": lambda sam, table, floor: limit(sam, "wager", 1500),
    "reality_check_due": fall_due,
    "table_reserved": lambda sam, table, floor: table.do(
        floor.manager, "operators", operators=[FIRST_OPERATOR]
    ),
    "betting_closed": lambda sam, table, floor: table.do(floor.dealer, "close-betting"),
    "invalid_token": lambda sam, table, floor: sam.request("POST", "auth/logout"),
}


@pytest.mark.parametrize("code", CONTROLS)
def test_a_control_that_comes_while_the_wallet_is_asked_stops_that_stake_and_the_next(
    server, floor, hub, table, threads, code
):
    sam = hub.player(table, "sam")
    request = "POST", f"{table.route}/wagers", table.slip(banker=1000)
    accepted(sam.request(*request))  # from now on, wagers are first tried without the lock
    stalled = hub.stall("bet")
    sent = threads.submit(sam.request, *request)
    stalled()
    CONTROLS[code](sam, table, floor)
    hub.behave()
    assert [problem(one)[1] for one in (sent.result(), sam.request(*request))] == [code] * 2
    wait_until_sent(server)
    assert hub.heard() == [("bet", 1000), ("bet", 1000), ("rollback", 1000)]
    assert (hub.balance("sam"), hub.ahead_of(server)) == (sam.opening_balance - 1000, 0)


def test_the_outbox_goes_on_after_an_error(server, hub, table):
    table.wager(hub.player(table, "sam"), banker=1000)
    with psycopg.connect(server.database_url, autocommit=True) as database:
        database.execute(FAIL_ONCE)
        table.deal(BANKER_WINS)
        wait_until_sent(server)
        database.execute("DROP FUNCTION fail_once CASCADE; DROP SEQUENCE tries")
    assert (hub.wallet.heard["win"], hub.balance("sam")) == (2, 1_000_950)


def test_every_commit_locks_a_wallet_then_its_operator_then_the_outbox(
    server, floor, hub, table, threads
):
    """Whichever of these accounts a commit waits for, it holds none of the later ones."""
    table.wager(hub.player(table, "first"), banker=100)  # so that the operator's is the oldest
    sam, rummy = hub.player(table, "sam"), floor.rummy(entry_fee=1000, wait_seconds=600)
    tier = floor.manager.post("rummy/tiers", name="Low", currency="INR")["id"]
    table.wager(sam, banker=100)
    table.deal(BANKER_WINS)
    wait_until_sent(server)
    slip = table.slip(banker=100)
    order = [f"wallet:{sam.id}:INR", f"transfers:{hub.code}:INR", f"held:{sam.id}:INR"]
    for first, route, body in [
        (0, f"{rummy.route}/join", {}),
        (1, f"{rummy.route}/leave", {}),  # it is the outbox that waits
        (0, "rummy/queue", {"tier_id": tier}),
        (1, f"{table.route}/wagers", slip),
    ]:
        with psycopg.connect(server.database_url) as holder:
            holder.execute(LOCK_ACCOUNT, [order[first]])
            sent = threads.submit(sam.request, "POST", route, body)
            pid = holder.info.backend_pid
            wait_until(lambda pid=pid: query(server, BLOCKED, pid), f"{route} to wait", pause=0.01)
            for later in order[first + 1 :]:
                assert holder.execute(LOCK_ACCOUNT, [later]).rowcount == 1
        assert sent.result().status_code in (200, 201), sent.result().text
        wait_until_sent(server)
    sam.post(f"rummy/queue/{sam.all('rummy/queue')[0]['id']}/cancel")


def test_stakes_cancellations_seats_and_the_outbox_meet_no_deadlock(
    server, floor, new_operator, threads
):
    hubs = new_operator(floor), new_operator(floor)
    tables = [floor.baccarat(betting_seconds=3600) for _ in range(2)]
    seats = [floor.rummy(entry_fee=1000, seats=6, wait_seconds=600) for _ in range(2)]
    players = [hub.player(tables[0], f"player{number}") for hub in hubs for number in range(3)]

    def do(player, table, action, **body):
        """A busy machine may turn it away untried."""
        answer = wait_until(
            lambda: unless_overloaded(player.request("POST", f"{table.route}/{action}", body)),
            "the site to take it",
        )
        accepted(answer)

    def unless_overloaded(answer):
        return None if answer.status_code == 503 and problem(answer)[1] == "overloaded" else answer

    def at_baccarat(player, table, slip):
        for _ in range(4):
            do(player, table, "wagers", **slip)
            do(player, table, "cancel-wagers", deal_id=slip["deal_id"])
        do(player, table, "wagers", **slip)

    def at_rummy(player, table):
        for _ in range(4):
            do(player, table, "join")
            do(player, table, "leave")

    slips = [table.slip(banker=1000) for table in tables]
    playing = [
        *(
            threads.submit(at_baccarat, p, *one)
            for p in players
            for one in zip(tables, slips, strict=True)
        ),
        *(threads.submit(at_rummy, p, seats[place % 2]) for place, p in enumerate(players)),
    ]
    for one in playing:
        one.result()
    list(threads.map(lambda table: table.deal(BANKER_WINS), tables))
    wait_until_sent(server)
    assert [player.net for player in players] == [1900] * 6
    assert query(server, DEADLOCKS) == [(0,)]


def test_a_stalled_wallet_holds_no_lock_and_no_other_operators_players(new_operator, threads):
    with Server(environment=SETTINGS, program=[sys.executable, "-c", PATIENT]) as site:
        floor = RemoteFloor(site)
        slow, sound = new_operator(floor), new_operator(floor)
        table, rummy = floor.baccarat(betting_seconds=3600), floor.rummy(entry_fee=1000)
        tier = floor.manager.post("rummy/tiers", name="Low", currency="INR")["id"]
        sam, pat = slow.player(table, "sam"), sound.player(table, "pat")
        table.wager(sam, banker=1000)
        stalled = slow.stall("win")
        table.deal(BANKER_WINS)
        stalled()

        # More of each than a lane has threads.
        requests = [
            *[("POST", f"{table.route}/wagers", table.slip(banker=100))] * 20,
            *[("POST", f"{rummy.route}/join"), ("POST", "rummy/queue", {"tier_id": tier})] * 10,
            *[("GET", "me")] * 20,
        ]
        waiting = []
        for request in requests:
            stalled = slow.stall("bet" if request[0] == "POST" else "balance")
            waiting.append(threads.submit(sam.request, *request))
            stalled()
        with psycopg.connect(site.database_url) as database:
            for rows in ("tables_table", "players_player", "ledger_account"):
                assert database.execute(f"SELECT FROM {rows} FOR NO KEY UPDATE NOWAIT").rowcount
        rummy.do(pat, "join")
        rummy.do(pat, "leave")
        table.wager(pat, banker=1000)
        table.deal(BANKER_WINS)
        wait_until(lambda: sound.heard()[-1] == ("win", 1950), "the other operator's win")
        assert (pat.net, [one for one in waiting if one.done()]) == (950, [])

        slow.behave()
        answers = [one.result() for one in waiting]
        assert not [one for one in answers[:20] if one.is_success]  # their deal is over
        wait_until_sent(site)
        assert (sam.net + sam.in_play, slow.ahead_of(site)) == (950, 0)


def test_a_restore_repeats_what_was_waiting_and_leaves_the_lost_stretch_to_reconcile(
    server, hub, table, tmp_path
):
    wait_until_sent(server)
    sam = hub.player(table, "sam", 100_000)
    table.wager(sam, banker=1000)
    hub.misbehave("win", "lose_answer", times=99)
    table.deal(BANKER_WINS)
    table.wager(sam, banker=2000)
    assert server.run("backup", tmp_path / "backup", "--plain").returncode == 0
    hub.behave()
    table.deal(BANKER_WINS)
    table.wager(sam, player=400)
    table.deal(BANKER_WINS)
    hub.floor.manager.post(f"operators/{hub.code}", wallet_url=hub.url)  # which sends at once
    wait_until_sent(server)
    before, calls = hub.balance("sam"), hub.wallet.heard.copy()

    with closing(Server(environment=SETTINGS)) as restored:
        assert restored.run("restore", tmp_path / "backup").returncode == 0
        restored.start()
        with psycopg.connect(restored.database_url) as database:
            database.execute("UPDATE seamless_movement SET due_at = now() WHERE state = 'waiting'")
        wait_until(
            lambda: query(restored, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"),
            "its sender",
        )
        assert_sound(restored)
        assert {"win", "rollback"} == {kind for kind, _ in query(restored, UNSENT)}
        assert hub.wallet.heard == calls
        assert restored.run("confirm_restore", "--by=manager").returncode == 0
        wait_until(lambda: hub.wallet.heard - calls == {"win": 1, "rollback": 1}, "both to be sent")
        wait_until(lambda: hub.ahead_of(restored) == 3900 - 400, "both to be recorded")

        # The first win is not paid again. The second deal is void here, so its stake goes back.
        assert hub.balance("sam") == before + 2000
        lost = sorted((one.kind, one.amount // 1000) for one in hub.unknown_to(restored))
        assert lost == [("bet", 400), ("win", 0), ("win", 3900)]


def test_of_two_machines_one_sends_and_the_other_takes_over(server, hub, table):
    players = [hub.player(table, f"player{number}") for number in range(4)]

    def play():
        for player in players:
            table.wager(player, banker=1000)
        stalled = hub.stall("win", len(players))
        table.deal(BANKER_WINS)
        stalled()

    shared = SETTINGS | {"DATABASE_URL": server.database_url}
    with Server("serve", "--only=worker,beat", environment=shared):
        play()
        assert_sound(server)  # for long enough that the other would have sent them too
        hub.behave()
        wait_until_sent(server)
        timed_out = "SELECT sum(attempts) FROM seamless_movement WHERE operator_id = %s"
        assert hub.wallet.heard["win"] == 4 + query(server, timed_out, hub.code)[0][0]
        play()
        with kept_dead(server, "feed"):
            hub.behave()
            wait_until_sent(server)
    assert [player.net for player in players] == [1900] * 4


def test_any_process_may_be_killed_while_wallets_misbehave(server, floor, new_operator, table):
    hubs = new_operator(floor), new_operator(floor)
    players = [hub.player(table, f"player{number}") for hub in hubs for number in range(2)]
    with SeamlessLoad(floor, [*players, floor.player(1_000_000)], hubs, tables_per_game=1) as load:
        for name, call in [
            *[("web", "bet"), ("feed", "win"), ("postgres", "bet"), ("postgres", "win")],
            *[("worker", None), ("web", None), ("feed", None)],
        ]:
            if call:  # the wallet has done it, and we have yet to hear
                load.calm()
                hubs[0].stall(call)()
            server.kill_child(name)
            hubs[0].behave()
            load.is_rough.set()
            wait_until(lambda: is_healthy(server), "the site to recover")
        load.wait_for_every_table_to_move_on()
        load.stop_and_check()
    assert load.unanswered
    assert query(server, ORPHANS, hubs[0].code)
