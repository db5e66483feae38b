"""One run: moves, retries, crashes, passing time and tasks, each checked as it happens."""

import json
from collections import Counter, deque
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random

from casino.audit.checks.runs import run_audit, verdict_of
from casino.evidence.seals.store import seal_waiting_rows
from casino.players.protection import house_rules
from casino.tables import execution, heartbeats
from casino.tables.deadlines import apply_due_deadlines
from games.core.refusals import Rejection
from tests.simulator import comparison
from tests.simulator.crowd import Crowd
from tests.simulator.model import Divergence, agree, require
from tests.simulator.model.baccarat import BaccaratModel
from tests.simulator.model.house import CURRENCIES, House
from tests.simulator.model.rummy import RummyModel
from tests.simulator.product import Product
from tests.simulator.world import Crash, Fuse, seeded_world

PLAYERS = 16
TABLES = [BaccaratModel] * 3 + [RummyModel] * 5
FULL_CHECK_EVERY = 1000
CRASH_CHANCE = 0.04


class Simulation:
    def __init__(self, seed):
        self.seed, self.dice = seed, Random(seed)
        self.house, self.fuse, self.product = House(), Fuse(), Product()
        self.tables, self.answered = {}, deque(maxlen=100)
        self.tally, self.events = Counter(), Counter()
        self.crowd_gone_at = {}
        self.commands, self.doing = 0, "opening the floor"

    def run(self, commands, progress=lambda simulation: None, until=None):
        """Returns a fingerprint of all that happened, or raises Divergence.

        It ends early once it has met all that `until` names. One more id drawn by the product
        changes the whole run, so no fixed length would go on reaching the rarer things.
        """

        def goes_on():
            return self.commands < commands and not (until and self.met() >= until)

        with seeded_world(self.seed, self.house, self.fuse):
            try:
                self._open_floor()
                while goes_on():
                    for _ in range(FULL_CHECK_EVERY):
                        if goes_on():
                            self._step()
                    comparison.check_everything(self.house, self.tables)
                    seal_waiting_rows()
                    progress(self)
                self._close_floor()
                self._audit()
            except Exception as error:
                where = f"Seed {self.seed}, command {self.commands:,}, {self.doing}"
                if isinstance(error, Divergence):
                    raise Divergence(f"{where}: {error}") from error
                error.add_note(where)
                raise
            return comparison.fingerprint()

    def met(self):
        return {*self.tally, *self.events, *self.house.seen}

    def _open_floor(self):
        product = self.product
        heartbeats.beat(heartbeats.Process.WEB)
        house_rules.enter_in_log()
        self.crowd = crowd = Crowd(
            self.dice,
            self.house,
            players=[self._register(number) for number in range(PLAYERS)],
            managers=[product.hire("manager", name) for name in ("manager", "supervisor")],
            dealer=product.hire("dealer", "dealer"),
            cashier=product.hire("cashier", "cashier"),
        )
        one, other = crowd.players[4:6]
        self.house.twins = {one: other, other: one}
        product.give_one_address([one, other])
        for number, kind in enumerate(TABLES):
            currency, settings = CURRENCIES[number % 3 == 2], crowd.settings(kind.game)
            if kind is BaccaratModel:
                settings["dealing"] = "dealer" if number == 1 else "automatic"
            self._open_table(kind, f"T{number}", currency, settings)
        for player in crowd.players:
            for currency in CURRENCIES:
                money = {"player": player, "currency": currency, "amount": 20_000}
                self._attempt(crowd.move(crowd.cashier, "deposit", money))

    def _register(self, number):
        return self.product.register(f"player{number}")

    def _open_table(self, kind, name, currency, settings):
        manager = self.crowd.managers[0]
        table_id = self.product.create_table(
            manager, name=name, game=kind.game, currency=currency, rules=settings
        )
        table = self.tables[table_id] = kind(self.house, table_id, currency, settings)
        self._observe(table, comparison.new_events(table)[1], None)
        self._attempt(self.crowd.move(manager, "open", {}, table))

    def _close_floor(self):
        for table in self.tables.values():
            for action, more in (("close", {"running": "play_on"}), ("void", {})):
                body = {"reason": "End"} | more
                move = self.crowd.move(self.crowd.managers[0], action, body, table)
                self._attempt(move)

    def _audit(self):
        self.doing = "the audit"
        comparison.check_everything(self.house, self.tables)
        comparison.check_nothing_is_stranded()
        seal_waiting_rows()
        verdict = verdict_of(run_audit())
        require(verdict.sound, "\n".join(map(str, verdict.findings[:10])))

    def _step(self):
        roll = self.dice.random()
        if roll < 0.05:
            self._pass_time()
        elif roll < 0.09:
            self._retry(*self.dice.choice(self.answered))
        elif roll < 0.14:
            self._send(self.crowd.at_desk())
        elif roll < 0.18:
            table = self.dice.choice([t for t in self.tables.values() if t.game == "baccarat"])
            self._send_together(table, self.crowd.rush(table))
        elif roll < 0.22:
            self._send(self.crowd.protecting())
        elif roll < 0.245:
            self._send(self.crowd.plotting())
        else:
            self._send(self.crowd.at_table(self.dice.choice(list(self.tables.values()))))

    def _crash_point(self):
        return self.dice.randint(1, 16) if self.crowd.chance(CRASH_CHANCE) else None

    def _begin(self, doing):
        self.commands, self.doing = self.commands + 1, doing

    def _send(self, move):
        key = f"key-{self.commands}"
        if not self._attempt(move, key, self._crash_point()) and self.crowd.chance(0.8):
            self._attempt(move, key)

    def _attempt(self, move, key=None, crash_point=None):
        """Returns False if the move met a crash, and so had no answer."""
        key = key or f"key-{self.commands}"
        self._begin(move)
        answer = refusal = None
        try:
            with self.fuse.lit(crash_point):
                answer = self.product.submit(move, key)
        except Rejection as rejection:
            refusal = rejection
        except Crash:
            pass
        subject, events = self.tables.get(move.table, self.house), []
        if move.table:
            events = self._follow_deadlines(subject)
            require(not (answer and subject.overdue), "A move overtook a deadline.")
        return self._judge(subject, move, key, answer, refusal, events)

    def _send_together(self, table, moves):
        """In one batch, which a crash takes whole. Each is judged as if it had come alone."""
        keys = [f"key-{self.commands}-{place}" for place in range(len(moves))]
        for crash_point in (self.dice.randint(1, 12) if self.crowd.chance(0.2) else None, None):
            orders = list(map(self.product.order, moves, keys))
            self.doing = f"a batch of {moves}"
            with suppress(Crash), self.fuse.lit(crash_point):
                execution.carry_out(table.id, orders)
            events = self._follow_deadlines(table)
            if any(order.outcome for order in orders):
                break
            require(not events, "A batch that crashed left events behind.")
            self.tally["batches crashed"] += 1
        for move, key, order in zip(moves, keys, orders, strict=True):
            self._begin(f"{move}, in a batch")
            if isinstance(order.outcome, Rejection):
                self._judge(table, move, key, None, order.outcome, [], balances=False)
            else:
                count = json.loads(order.result())["version"] - table.version
                own, events = events[:count], events[count:]
                self._judge(table, move, key, order.outcome, None, own, balances=False)
        require(not events, "A batch stored events that no answer accounts for.")
        comparison.check_touched_accounts(self.house)
        self.tally["batches"] += 1
        # A sweep leaves a crowded table alone for this long, as wagers may still be queued.
        self.crowd_gone_at[table.id] = self.house.now + timedelta(seconds=0.5)

    def _judge(self, subject, move, key, answer, refusal, events, balances=True):
        if answer:
            require(subject.allows(move), "An illegal move was accepted.")
            subject.obey(move)
            self._observe(subject, events, move)
            if move.action in ("exclude", "suspend", "check-identity", "keep-apart"):
                self._follow_released_seats()
            self.answered.append((move, key, answer))
        else:
            require(not events, "A move that failed left events behind.")
            require(not (refusal and subject.allows(move)), f"A legal move was refused: {refusal}")
        if balances:
            comparison.check_touched_accounts(self.house)
        if refusal:
            self.house.seen[refusal.code] += 1
        self.tally["accepted" if answer else "refused" if refusal else "crashed"] += 1
        return bool(answer or refusal)

    def _retry(self, move, key, first_answer):
        self._begin(f"a retry of {move}")
        altered = self.crowd.chance(0.1)
        try:
            sent = replace(move, body=move.body | {"altered": True}) if altered else move
            answer = self.product.submit(sent, key)
        except Rejection as rejection:
            answer = rejection.code
        agree("A retry's answer", "idempotency_key_reused" if altered else first_answer, answer)
        self.tally["retried"] += 1

    def _pass_time(self):
        overnight = self.crowd.chance(0.03)  # so that limits roll, and time-outs end
        outage = overnight or self.crowd.chance(0.01)
        milliseconds = self.dice.randint(3000, 40_000) if outage else self.dice.randint(0, 1500)
        hours = self.dice.randint(8, 30) if overnight else 0
        self.house.now += timedelta(hours=hours, milliseconds=milliseconds)
        heartbeats.beat(heartbeats.Process.WEB)
        if outage:
            self.house.back_from_outage_at = self.house.now
            self.tally["outages"] += 1
        # The worker's message is late or lost, arrives once, or arrives twice.
        for _ in range(self.dice.choice([0, 0, 1, 1, 2])):
            self._run_task()

    def _run_task(self):
        self._begin("a deadline task")
        self.tally["tasks"] += 1
        swept = False
        with suppress(Crash), self.fuse.lit(self._crash_point()):
            if self.crowd.chance(0.2):
                execution.apply_deadline(self.dice.choice(list(self.tables)))
            else:
                apply_due_deadlines()
                swept = True
        for table in comparison.changed_tables(self.tables):
            require(not self._follow_deadlines(table), "A task acted in a person's name.")
        overdue = [
            table.id
            for table in self.tables.values()
            if table.overdue and self.crowd_gone_at.get(table.id, self.house.now) <= self.house.now
        ]
        require(not (swept and overdue), f"A sweep left {overdue} overdue.")
        comparison.check_touched_accounts(self.house)

    def _follow_deadlines(self, table):
        """Takes in what deadlines did at the table, and returns the events that a person caused."""
        by_deadline, by_person = comparison.new_events(table)
        require(table.overdue or not by_deadline, "A deadline was applied before its time.")
        self._observe(table, by_deadline, None)
        return by_person

    def _follow_released_seats(self):
        for table in comparison.changed_tables(self.tables):
            by_system, by_person = comparison.new_events(table)
            require(not by_person, "A seat was released in a person's name.")
            self._observe(table, by_system, None)

    def _observe(self, table, events, move):
        for kind, payload in events:
            table.observe(kind, payload, move)
            self.events[kind] += 1
        self.house.settle_up()
