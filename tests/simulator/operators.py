"""A run with several operators, two of whose wallets are seamless and misbehave, and with tables
that take two currencies.
"""

import asyncio
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from casino.operators import records
from casino.operators.hub88.launches import GameUrlRequest, launch
from casino.players.registration import register_player
from casino.players.seamless import debits, hub88, outbox
from casino.players.seamless.debits import Debit
from casino.tables import heartbeats
from tests.simulator import comparison
from tests.simulator.books import BooksProduct, BooksSimulation
from tests.simulator.model import require
from tests.simulator.model.baccarat import BaccaratModel
from tests.simulator.model.house import CURRENCIES, Move
from tests.simulator.model.operators import Call
from tests.simulator.wallets import FAULTS, UNITS, SimulatedWallet
from tests.simulator.world import Crash
from tests.support.wallets import Served

SEAMLESS, BY_TRANSFER = ("east", "west"), "north"
# By their place in the crowd, of which the first four set limits.
WHOSE = {2: "east", 3: "west", 6: "east", 7: "east", 8: "west", 9: "north", 10: "north"}
OPENING_BALANCES = {"INR": 60_000, "JPY": 15_000}
SECOND_LIMITS = {"min_stake": 400, "max_stake": 4000, "max_side_stake": 700, "max_exposure": 30_000}
FAULT_CHANCE = 0.25


@dataclass
class Asking:
    """A request whose wallet has been asked, and which has yet to be served again."""

    move: Move
    key: str
    debit: Debit
    bet: Call | None
    was_served: bool = False


class OperatorsProduct(BooksProduct):
    def add_operators(self, served):
        self.partner = self.users[self.hire("manager", "partner")]
        self.operators = {BY_TRANSFER: records.add(code=BY_TRANSFER, name="North", by=self.partner)}
        for code, one in served.items():
            link = {"wallet_url": one.url, "public_key": one.wallet.public_key}
            self.operators[code] = records.add(code=code, name=code, by=self.partner, **link)
            one.wallet.trust(self.operators[code].wallet.our_public_key)

    def register_for(self, code, name):
        return self._know(register_player(external_id=name, operator=code, by=self.partner).user)


class OperatorsSimulation(BooksSimulation):
    """`focus` is the share of the moves that are made at the tables of two currencies."""

    def __init__(self, seed, focus=0.1):
        super().__init__(seed)
        self.focus, self.product, self.operators = focus, OperatorsProduct(), self.house.operators
        self.raised, self.asking, self.serving = [], [], {}
        self.players = {}  # the seamless ones, by the name that their operator knows
        self.is_rough = True  # whether wallets misbehave, and their work crashes

    def run(self, *arguments, **options):
        with ExitStack() as stack:
            self.served = {code: stack.enter_context(Served(code)) for code in SEAMLESS}
            for one in self.served.values():
                one.wallet = SimulatedWallet(one.wallet.key)
            self.loop = stack.enter_context(asyncio.Runner())
            stack.callback(lambda: self.loop.run(hub88.hang_up()))
            return super().run(*arguments, **options)

    def _open_floor(self):
        self.product.add_operators(self.served)
        super()._open_floor()
        for dealing, own, other in ("dealer", *CURRENCIES), ("automatic", *CURRENCIES[::-1]):
            settings = {"dealing": dealing, "currencies": {other: SECOND_LIMITS}}
            self._open_table(
                BaccaratModel, dealing, own, self.crowd.settings("baccarat") | settings
            )
        self.shared = list(self.tables.values())[-2:]
        for name, player in self.players.items():
            # One of them is known to their operator in only one currency.
            for currency in CURRENCIES[: 1 if name == "player7" else 2]:
                self.operators.theirs[player, currency] = OPENING_BALANCES[currency]
                self._launch(name, currency)

    def _register(self, number):
        name, code = f"player{number}", WHOSE.get(number)
        if not code:
            return super()._register(number)
        player = self.product.register_for(code, name)
        self.operators.codes[player] = code
        if code in SEAMLESS:
            self.operators.seamless.add(player)
            self.players[name] = player
        return player

    def _close_floor(self):
        self._serve_again()
        super()._close_floor()
        self._settle_with_wallets()

    def _step(self):
        roll, crowd, table = self.dice.random(), self.crowd, self.dice.choice(self.shared)
        if not crowd.chance(self.focus):
            super()._step()
        elif roll < 0.15:
            self._run_outbox()
        elif roll < 0.16:
            self._settle_with_wallets()
        elif roll < 0.19:
            for name in [name for name, one in self.players.items() if self.house.owes(one)]:
                self._launch(name, CURRENCIES[0])
        elif roll < 0.21:
            codes = self.dice.sample([*SEAMLESS, BY_TRANSFER], 2) if crowd.chance(0.3) else []
            self._send(crowd.move(crowd.managers[0], "operators", {"operators": codes}, table))
        elif roll < 0.27:
            self._send(crowd.plotting())
        elif roll < 0.45:
            self._send_together(table, crowd.rush(table))
        else:
            self._send(crowd.at_table(table))
        self._ask_wallets()
        if self.asking and crowd.chance(0.1):
            self._wait(seconds=self.dice.choice([9, 11]))  # betting closes; the bet is given up
            self._run_outbox()
        if crowd.chance(0.7):  # or else other things happen first, such as the close of betting
            self._serve_again()

    def _judge(self, subject, move, key, answer, refusal, events, **options):
        asked = self.serving.get(id(move))
        self.operators.was_asked, self.operators.bet = bool(asked), asked and asked.bet
        if isinstance(refusal, Debit):
            require(subject.allows(move), "A wallet was asked for a stake that we refuse.")
            require(not (events or asked), "A request that waits for a wallet has been served.")
            self.raised.append((move, key, refusal))
            return True
        if asked:
            asked.was_served = bool(answer)
            if refusal and asked.bet and asked.bet.granted:
                self.house.seen["granted too late"] += 1
        return super()._judge(subject, move, key, answer, refusal, events, **options)

    def _wallet_of(self, player):
        return self.served[self.operators.of(player)].wallet

    def _call(self, player, making, is_faulty):
        """What `making` returns, and the call as the wallet saw it."""
        wallet, is_faulty = self._wallet_of(player), is_faulty and self.crowd.chance(FAULT_CHANCE)
        wallet.fault, wallet.last = self.dice.choice(FAULTS) if is_faulty else "", None
        result = self.loop.run(making)
        if not wallet.last:
            return result, None
        self.tally[wallet.fault or "sound calls"] += 1
        require(self.players[wallet.last.pop("user")] == player, "A call named another player.")
        return result, Call(player=player, at=self.house.now, **wallet.last)

    def _survives(self, work):
        with suppress(Crash), self.fuse.lit(self._crash_point() if self.is_rough else None):
            work()
            return True
        self.tally["wallet work crashed"] += 1
        return False

    def _crash_point(self):
        """Wallets' work has few statements, so it needs a likelier and earlier crash."""
        return self.dice.randint(1, 8) if self.crowd.chance(0.05) else super()._crash_point()

    def _ask_wallets(self):
        raised, self.raised = self.raised, []
        if raised and self._survives(lambda: Debit.prepare([debit for *_, debit in raised])):
            for move, key, debit in raised:
                _, bet = self._call(move.person, debit.run(), is_faulty=True)
                if not self.crowd.chance(0.03):  # or else its process dies
                    self.asking.append(Asking(move, key, debit, bet))

    def _serve_again(self):
        waiting, self.asking = self.asking, []
        self.serving = {id(one.move): one for one in waiting}
        self.product.debits = {id(one.move): one.debit for one in waiting}
        slips = {one.move.person: one.move for one in waiting if one.move.action == "wagers"}
        table = next((move.table for move in slips.values()), None)
        batch = [move for move in slips.values() if move.table == table]
        batch = batch if len(batch) > 1 else []
        if batch:
            self._send_together(self.tables[table], batch)
        for one in waiting:
            if not any(one.move is move for move in batch):
                self._attempt(one.move, one.key, self._crash_point())
        self.serving, self.product.debits = {}, {}
        if left := [one.debit for one in waiting if one.debit.is_left_over(one.was_served)]:
            self._survives(lambda: Debit.undo(left))

    def _launch(self, name, currency):
        self._begin(f"a launch of {name}")
        player, opening = self.players[name], OPENING_BALANCES[currency] * UNITS[currency]
        code = self.operators.of(player)
        if table := next(
            (one for one in self.shared if not one.kept_to or code in one.kept_to), None
        ):
            token = self._wallet_of(player).books.sign_in(name, currency, opening)
            wanted = GameUrlRequest(table.id, currency, name, token)
            launch(self.product.operators[code].wallet, wanted)
            self.operators.launch(player)

    def _run_outbox(self):
        """One pass of the sender. Returns whether anything was due."""
        self._begin("the outbox")
        if self._survives(debits.give_up_overdue):
            self.operators.give_up(one.bet for one in self.asking if one.bet)
        made = [
            self._call(call.movement.player_id, outbox.send(call), self.is_rough)
            for call in outbox.due()
        ]
        if self.crowd.chance(0.3):
            self._catch_up()
        for _, call in made:
            self.operators.sent(call)
        # Each debt that is collected has a commit of its own.
        collected = [[one] for one in made if one[1].kind == "bet"]
        for commit in [*collected, [one for one in made if one[1].kind != "bet"]]:
            if self._survives(partial(outbox.record, [result for result, _ in commit])):
                for _, call in commit:
                    self.operators.recorded(call)
        comparison.check_touched_accounts(self.house)
        return bool(made)

    def _catch_up(self):
        for one in self.served.values():
            one.wallet.catch_up()

    def _wait(self, seconds):
        self.house.now += timedelta(seconds=seconds)
        heartbeats.beat(heartbeats.Process.WEB)
        self.house.back_from_outage_at = self.house.now

    def _settle_with_wallets(self):
        """With no more faults, the outbox empties and both sides agree to the unit."""
        self._serve_again()
        self.is_rough = False
        self._wait(seconds=120)
        while self._run_outbox():
            pass
        self._catch_up()
        self.is_rough = True
        self.operators.require_agreement(
            {
                (self.players[user], currency): one.wallet.in_our_units(account.balance, currency)
                for one in self.served.values()
                for (user, currency), account in one.wallet.books.accounts.items()
            }
        )
        self.tally["agreements"] += 1
