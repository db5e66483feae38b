"""A table held in memory, for testing a game's rules through the real decider with no database."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from uuid import UUID

from games.core import codec, lifecycle
from games.core.actors import SYSTEM, Actor, Power
from games.core.books import Books, clearing, wallet
from games.core.commands import Expire
from games.core.events import TableCreated
from games.core.game import Context
from games.core.records import WagerClosed, WagerOpened
from games.core.refusals import Refused
from games.core.shuffle import commitment_to

MANAGER = Actor("manager", "manager", frozenset({Power.MANAGE, Power.OVERSEE}))
DEALER = Actor("dealer", "dealer", frozenset({Power.DEAL, Power.OVERSEE}))
AUDITOR = Actor("auditor", "auditor", frozenset({Power.AUDIT, Power.OVERSEE}))


class MemoryVault:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.secrets = {}

    def new_id(self):
        return str(UUID(int=self.random.getrandbits(128), version=4))

    def commit(self):
        secret = self.random.randbytes(32).hex()
        self.secrets[commitment_to(secret)] = secret
        return commitment_to(secret)

    def secret(self, commitment):
        return self.secrets[commitment]

    def secret_if_readable(self, commitment):
        return self.secrets.get(commitment)


class MemoryTable:
    """Does what the command path does, and keeps the same invariants as the ledger."""

    def __init__(self, game, seed=0, **rules):
        self.game = game
        self.vault = MemoryVault(seed)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.books = Books("table", "INR")
        self.steps, self.records, self.postings = [], [], {}
        self.ledger, self.open_wagers = Counter(), {}
        settings = lifecycle.as_stored(lifecycle.parse_rules(game, rules))
        created = TableCreated("Table", game.name, "INR", settings)
        context = Context(MANAGER, self.vault, self)
        first = lifecycle.first_state(game, "table", created)
        self._keep(lifecycle.create(game, first, created, self.now, context))

    @property
    def events(self):
        return [step.event for step in self.steps]

    def player(self, name, balance=100_000):
        self.ledger[wallet(name, "INR")] += balance
        self.ledger[clearing("INR")] -= balance
        return Actor(name, name, frozenset({Power.PLAY}))

    def balance(self, actor):
        return self.ledger[wallet(actor.id, "INR")]

    def send(self, actor, command):
        context = Context(actor, self.vault, self)
        steps = lifecycle.decide(self.game, self.state, command, self.now, context)
        self._keep(steps)
        return [step.event for step in steps]

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def expire(self):
        self.now = max(self.now, self.state.deadline)
        return self.send(SYSTEM, Expire())

    def view(self, viewer):
        return self.game.view(self.state, viewer, self)

    def legal_actions(self, actor):
        return lifecycle.legal_actions(self.game, self.state, actor, self)

    def wagers_of(self, player):
        return [wager for wager in self.open_wagers.values() if wager.player == player]

    def all_wagers(self):
        return list(self.open_wagers.values())

    def deal_events(self, deal_id, types):
        return [e for e in self.events if type(e) in types and e.deal_id == deal_id]

    def balances(self, players, currency=None):
        return {player: self.ledger[wallet(player, "INR")] for player in players}

    def _keep(self, steps):
        self._post([p for step in steps for p in self.game.postings(step.event, self.books)])
        for event, after in steps:
            stored = codec.canonical(event)
            assert codec.decode_event(self.game, event.type_name(), 1, stored) == event
            self.state = codec.decode_state(self.game, codec.encode_state(after))
            assert self.state == after
            for record in self.game.records(event, after):
                self.records.append(record)
                if isinstance(record, WagerOpened):
                    self.open_wagers[record.id] = record
                elif isinstance(record, WagerClosed):
                    self.open_wagers.pop(record.id, None)
        self.steps += steps

    def _post(self, postings):
        ledger = self.ledger.copy()
        for posting in postings:
            assert posting.key not in self.postings
            assert sum(leg.amount for leg in posting.legs) == 0
            for leg in posting.legs:
                assert leg.amount != 0
                ledger[leg.account] += leg.amount
                if ledger[leg.account] < 0 and not leg.account.may_overdraw:
                    assert leg.account.kind == "wallet"
                    raise Refused("insufficient_funds", "The wallet cannot cover this.")
        self.ledger = ledger
        self.postings |= {posting.key: posting for posting in postings if posting.legs}
