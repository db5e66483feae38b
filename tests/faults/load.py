"""Players who keep playing at every table through any failure, and a check of what they were told.

A request is sent again under its key until it gets a definite answer. So at the end the wagers
that were acknowledged must be exactly those in the database.
"""

import os
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from uuid import uuid4

import httpx
import psycopg

from tests.support.servers import PATIENCE_SECONDS, wait_until

THINK_SECONDS = 0.05
WAGERS = """
    SELECT player_id::text, coalesce(deal_id, match_id)::text, amount FROM tables_wager
    WHERE table_id = ANY(%s::uuid[])
"""
ENDED = """
    SELECT table_id::text, count(*) FROM tables_deal
    WHERE status = 'finished' AND table_id = ANY(%s::uuid[]) GROUP BY 1
"""
NOT_CLOSED = "SELECT id FROM tables_table WHERE status <> 'closed' AND id = ANY(%s::uuid[])"
STRANDED = """
    SELECT code FROM ledger_account
    WHERE kind = 'stakes' AND owner = ANY(%s::text[]) AND balance <> 0
"""
NET = """
    SELECT player_id::text, sum(payout - amount) FROM tables_wager
    WHERE table_id = ANY(%s::uuid[]) GROUP BY 1
"""
FEE = 1000


def query(server, statement, *parameters):
    with psycopg.connect(server.database_url) as connection:
        return connection.execute(statement, parameters).fetchall()


@contextmanager
def kept_dead(server, name):
    """Holds `serve` still, so that the outage lasts for as long as the block."""
    server.process.send_signal(signal.SIGSTOP)
    try:
        os.kill(server.pids[name], signal.SIGKILL)
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)
    wait_until(lambda: is_healthy(server), "the site to recover")


def is_healthy(server):
    try:
        return httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


class Load:
    def __init__(self, floor, players, *, tables_per_game, urls=None, rummy=True):
        self.floor, self.players = floor, players
        self.urls = urls or [floor.server.url]
        self.opening_balances = {player.id: player.balance for player in players}
        self.tables = []
        for _ in range(tables_per_game):
            self.tables.append(
                floor.baccarat(dealing="automatic", betting_seconds=3, pause_seconds=0)
            )
            if rummy:
                rules = {"deals": 1, "turn_seconds": 2, "max_turns": 3, "wait_seconds": 3}
                self.tables.append(floor.rummy(entry_fee=FEE, **rules))
        self.acknowledged, self.unanswered = [], []
        self._stopping, self._abandoned = threading.Event(), threading.Event()
        self._threads = ThreadPoolExecutor(2 * len(players))
        self._http = httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False)

    def __enter__(self):
        self._playing = [
            self._threads.submit(self._play, player, Random(number))
            for number, player in enumerate(self.players)
        ]
        return self

    def __exit__(self, *exception):
        self._stopping.set()
        self._abandoned.set()
        self._threads.shutdown()
        self._http.close()

    def wait_for_every_table_to_move_on(self):
        """Until more wagers are taken and each table has finished another deal."""
        taken, ended = len(self.acknowledged), Counter(dict(self._ask(ENDED)))

        def moved_on():
            for player in self._playing:
                assert not player.done(), player.result()
            further = Counter(dict(self._ask(ENDED))) - ended
            return len(further) == len(self.tables) and len(self.acknowledged) > taken

        wait_until(moved_on, "every table to move on", pause=0.5)

    def stop_and_check(self):
        self._stopping.set()
        for player in self._playing:
            player.result(PATIENCE_SECONDS)
        for table in self.tables:
            assert self._send(self.floor.manager, f"{table.route}/close", {}).status_code == 200
        wait_until(lambda: not self._ask(NOT_CLOSED), "the tables to close", pause=0.5)

        assert Counter(self._ask(WAGERS)) == Counter(self.acknowledged)
        assert self._ask(STRANDED) == []
        net = dict(self._ask(NET))
        self._wait_until_paid()
        for player in self.players:
            expected = self.opening_balances[player.id] + net.get(player.id, 0)
            assert (player.balance, player.in_play) == (expected, 0)
        audit = self.floor.server.run("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr

    def _wait_until_paid(self):
        """For players whose money is kept elsewhere."""

    def _ask(self, statement):
        return query(self.floor.server, statement, [table.id for table in self.tables])

    def _play(self, player, dice):
        while not self._stopping.wait(THINK_SECONDS):
            table = dice.choice(self.tables)
            seen = self._send(player, table.route).json()
            legal = seen["legal_actions"]
            if "wagers" in legal:
                wager = {
                    "spot": dice.choice(["player", "banker"]),
                    "amount": dice.randint(1, 9) * 100,
                }
                slip = {"deal_id": seen["deal_id"], "wagers": [wager]}
                if self._act(player, f"{table.route}/wagers", slip, dice):
                    self.acknowledged.append((player.id, seen["deal_id"], wager["amount"]))
            elif "join" in legal:
                if joined := self._act(player, f"{table.route}/join", {}, dice):
                    self.acknowledged.append((player.id, joined["match_id"], FEE))
            elif "draw" in legal:
                self._take_turn(player, table, dice)

    def _take_turn(self, player, table, dice):
        if drawn := self._act(player, f"{table.route}/draw", {"source": "closed"}, dice):
            self._act(player, f"{table.route}/discard", {"card": drawn["state"]["hand"][0]}, dice)

    def _act(self, player, route, body, dice):
        """The answer, or None if refused. Some requests race a copy of themselves."""
        key, (url, other_url) = str(uuid4()), dice.choices(self.urls, k=2)
        copy = dice.random() < 0.3 and self._threads.submit(
            self._send, player, route, body, key, other_url
        )
        answers = [self._send(player, route, body, key, url), *([copy.result()] if copy else [])]
        accepted = [answer.json() for answer in answers if answer.status_code == 200]
        assert all(answer == accepted[0] for answer in accepted)
        return accepted[0] if accepted else None

    def _send(self, person, route, body=None, key=None, url=None):
        headers = {
            "Authorization": f"Bearer {person.token}",
            "Idempotency-Key": key or str(uuid4()),
        }
        method = "GET" if body is None else "POST"
        while not self._abandoned.is_set():
            address = f"{url if url in self.urls else self.urls[0]}/api/v1/{route}"
            try:
                response = self._http.request(method, address, json=body, headers=headers)
            except httpx.TransportError as error:
                self.unanswered.append(type(error).__name__)
            else:
                if response.status_code != 503:
                    assert response.status_code in (200, 409), response.text
                    return response
                self.unanswered.append(503)
            self._abandoned.wait(0.2)
        raise TimeoutError("The test ended before this request was answered.")
