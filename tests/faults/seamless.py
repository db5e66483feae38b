"""Seamless operators at a real server, and their players under load."""

import threading
from random import Random

from tests.faults.load import Load, query
from tests.support.people import accepted
from tests.support.remote import RemotePunter
from tests.support.servers import wait_until
from tests.support.wallets import Seamless

UNSENT = "SELECT kind, outcome FROM seamless_movement WHERE state IN ('asking', 'waiting')"
MOVEMENTS = "SELECT id::text FROM seamless_movement WHERE operator_id = %s"
OWED = """
    SELECT coalesce(sum(balance), 0)::bigint FROM ledger_account
    WHERE kind = 'transfers' AND owner = %s
"""
FAULTS = ["lose_call", "lose_answer", "repeat", "no_status", "bad_signature", "RS_ERROR_UNKNOWN"]
STALLS = ["stall", "stall_answer"]


class RemoteSeamless(Seamless):
    def __init__(self, floor, code, served):
        super().__init__(floor.manager, code, served)
        self.floor, self.opening_balances = floor, 0

    def call(self, route, **fields):
        body, headers = self.wallet.signed(fields)
        url = f"/hub88/{self.code}/game/{route}"
        return self.floor.http.post(url, content=body, headers=headers)

    def player(self, game, user, balance=1_000_000):
        code = accepted(self.launch(game, user, balance))["url"].rpartition("/")[2]
        session = accepted(self.floor.http.post("/api/v1/auth/launch", json={"code": code}))
        person = RemotePunter(self.floor.http, None, session["token"])
        person.id, person.opening_balance = person.get("me")["id"], balance
        self.opening_balances += balance
        return person

    def stall(self, call, times=1, fault="stall_answer"):
        """Returns a function that waits until that many calls are stalled."""
        self.misbehave(call, fault, times)
        set_off = self.wallet.faults[-1]
        return lambda: wait_until(lambda: not set_off.times, f"the {call} to stall", pause=0.01)

    def unknown_to(self, server):
        """The transactions that the wallet has carried out, of which the site has no record."""
        ours = {id for (id,) in query(server, MOVEMENTS, self.code)}
        return [one for id, one in self.wallet.books.transactions.items() if id not in ours]

    def ahead_of(self, server):
        """What its players have gained by its books, less what they have by the site's ledger."""
        theirs = sum(self.balance(user) for user, _ in self.wallet.books.accounts)
        return theirs - self.opening_balances - query(server, OWED, self.code)[0][0]


def wait_until_sent(server):
    wait_until(lambda: not query(server, UNSENT), "the outbox to empty", pause=0.2)


class SeamlessLoad(Load):
    """While `is_rough` is set, each wallet spoils a call of each kind about every other second."""

    def __init__(self, floor, players, operators, **options):
        super().__init__(floor, players, **options)
        self.operators, self.is_rough = operators, threading.Event()
        self._changing = threading.Lock()
        self._mischief = threading.Thread(target=self._misbehave, daemon=True)

    def __enter__(self):
        self.is_rough.set()
        self._mischief.start()
        return super().__enter__()

    def __exit__(self, *exception):
        self.calm()
        super().__exit__(*exception)

    def calm(self):
        with self._changing:
            self.is_rough.clear()
            for operator in self.operators:
                operator.behave()

    def _misbehave(self):
        dice = Random(0)
        while not self._stopping.wait(1):
            with self._changing:
                for operator in self.operators if self.is_rough.is_set() else ():
                    operator.behave()
                    for call in dice.sample(["bet", "win", "rollback"], dice.randint(1, 2)):
                        operator.misbehave(call, dice.choice(FAULTS + STALLS))

    def _wait_until_paid(self):
        self.calm()
        wait_until_sent(server := self.floor.server)
        for operator in self.operators:
            assert (operator.unknown_to(server), operator.ahead_of(server)) == ([], 0)
