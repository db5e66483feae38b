"""The people and tables of tests.support, against a real server and its real clock."""

import json
from uuid import uuid4

import httpx

from tests.support.people import PASSWORD, Person, Punter
from tests.support.servers import CHECKOUT, PATIENCE_SECONDS
from tests.support.tables import BaccaratTable, RummyTable

ROLES = ("manager", "dealer", "cashier", "auditor")
MAKE_STAFF = f"""
import json
from tests.support.people import staff
people = [staff(role, role) for role in {ROLES}]
print(json.dumps([[one.id, one.token] for one in people]))
"""


class RemotePerson(Person):
    def __init__(self, http, id, token):
        self.http, self.id, self.token = http, id, token

    def send(self, method, url, body, headers):
        sent = {"params": body} if method == "GET" else {"json": body}
        return self.http.request(method, url, headers=headers, **sent)


class RemotePunter(RemotePerson, Punter):
    pass


class RemoteFloor:
    """Hires one of each role at a running `casino serve`."""

    def __init__(self, server):
        self.server = server
        self.http = httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False)
        hired = server.run("shell", "--no-imports", "-c", MAKE_STAFF, cwd=CHECKOUT)
        assert hired.returncode == 0, hired.stderr
        self.manager, self.dealer, self.cashier, self.auditor = (
            RemotePerson(self.http, *person) for person in json.loads(hired.stdout)
        )

    def player(self, balance=100_000):
        login = {"username": f"player-{uuid4().hex[:12]}", "password": PASSWORD}
        player_id = self.cashier.post("players", **login)["id"]
        token = self.http.post("/api/v1/auth/login", json=login).json()["token"]
        self.cashier.post(f"players/{player_id}/deposits", amount=balance, currency="INR")
        player = RemotePunter(self.http, player_id, token)
        player.username, player.opening_balance = login["username"], balance
        return player

    def baccarat(self, **rules):
        return BaccaratTable(self.manager, self.dealer, None, **rules)

    def rummy(self, **rules):
        return RummyTable(self.manager, None, **rules)
