"""A seamless operator, whose wallet is the one in examples/, served on loopback."""

import asyncio
import threading
from functools import cache

from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client

from casino.players.models import Player
from casino.players.seamless import debits, hub88, outbox
from casino.players.seamless.models import Movement
from casino.tables import execution
from examples.wallet.server import Server
from examples.wallet.wallet import Wallet
from games.baccarat.commands import CorrectDeal
from tests.support.evidence import faults
from tests.support.people import Punter, accepted


@cache
def _key_of(code):
    return rsa.generate_private_key(65537, 2048)


class Served(Server):
    def __init__(self, code="acme", delay_seconds=0):
        super().__init__(Wallet(_key_of(code), delay_seconds))

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.wallet.behave()
        self.shutdown()
        self.server_close()


class Seamless:
    def __init__(self, manager, code, served):
        self.code, self.wallet, self.url = code, served.wallet, served.url
        link = {"wallet_url": served.url, "public_key": self.wallet.public_key}
        self.record = manager.post("operators", code=code, name=code.title(), **link)
        self.wallet.trust(self.record["our_public_key"])
        self.misbehave, self.behave = self.wallet.misbehave, self.wallet.behave

    def call(self, route, **fields):
        body, headers = self.wallet.signed(fields)
        url = f"/hub88/{self.code}/game/{route}"
        return Client().post(url, body, headers.pop("Content-Type"), headers=headers)

    def launch(self, game, user, balance=100_000, currency="INR", **more):
        """The response. `balance` is in our units, and counts only the first time."""
        token = self.wallet.books.sign_in(user, currency, hub88.in_their_units(balance, currency))
        terms = {"user": user, "token": token, "currency": currency, "game_code": game.id}
        return self.call("url", **terms | more)

    def player(self, game, user, balance=100_000, currency="INR"):
        accepted(self.launch(game, user, balance, currency))
        person = Punter(Player.objects.of(self.code).get(external_id=user).user)
        person.opening_balance = balance
        return person

    def balance(self, user, currency="INR"):
        """As the operator has it, in our units."""
        theirs = self.wallet.books.accounts[user, currency].balance
        whole, part = divmod(theirs, hub88.in_their_units(1, currency))
        assert not part
        return whole

    def heard(self):
        """The kind and amount of each transaction that the wallet has carried out."""
        return [
            (one.kind, one.amount // hub88.in_their_units(1, one.account.currency))
            for one in self.wallet.books.transactions.values()
        ]


def correct(manager, table, deal, cards):
    wanted = CorrectDeal(tuple(cards.split()), deal_id=deal, reason="Misread", requested_by=None)
    execution.execute(table.id, wanted, actor=manager.actor)


def send_outbox():
    """Does what `casino feed` would, until nothing more is due."""

    async def send(calls):
        try:
            return await asyncio.gather(*map(outbox.send, calls))
        finally:
            await hub88.hang_up()

    debits.give_up_overdue()
    while calls := outbox.due():
        outbox.record(asyncio.run(send(calls)))


def assert_settled(clock):
    """Lets retries fall due. Then nothing is left to send, and the audit finds nothing."""
    for _ in range(2):
        clock.advance(minutes=2)
        send_outbox()
    assert not Movement.objects.filter(state__in=["asking", "waiting"]).exists()
    assert faults() == []
