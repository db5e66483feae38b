"""What tables share: the time, the accounts, and who may play."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.simulator.model.protection import Protection

CURRENCIES = ("INR", "JPY")


@dataclass(frozen=True)
class Move:
    """A request. `role` is player, dealer, manager or cashier; `table` is None at the desk."""

    person: str
    role: str
    action: str
    body: dict = field(default_factory=dict)
    table: str | None = None


class House:
    def __init__(self):
        self.now = datetime(2025, 1, 1, tzinfo=UTC)
        self.back_from_outage_at = self.now
        self.balances = Counter()
        self.touched = set()
        self.suspended = set()
        self.floor_stopped = False
        self.protection = defaultdict(lambda: Protection(self))
        self.tables = []
        self.seen = Counter()  # the rarer things that a run should reach

    def pay(self, source, target, amount):
        self.balances[source] -= amount
        self.balances[target] += amount
        self.touched |= {source, target}

    def wallet(self, player, currency):
        return self.balances[f"wallet:{player}:{currency}"]

    def debt(self, player, currency):
        return -self.balances[f"receivable:{player}:{currency}"]

    def bars(self, player):
        return player in self.suspended or self.protection[player].excluded

    def admits(self, player, currency, stake):
        within_limits = self.protection[player].has_room(("wager", "loss"), currency, stake)
        barred = self.floor_stopped or self.bars(player)
        return not barred and within_limits and stake <= self.wallet(player, currency)

    def takes_deposit(self, player, currency, amount):
        within_limits = self.protection[player].has_room(("deposit",), currency, amount)
        return within_limits and not self.bars(player)

    def allows(self, move):
        player, currency, amount = map(move.body.get, ("player", "currency", "amount"))
        match move.action:
            case "deposit":
                return self.takes_deposit(player, currency, amount)
            case "exclude":
                return self.protection[player].may_exclude(move.body["kind"], move.body["days"])
            case "withdraw":
                owes = any(self.debt(player, other) for other in CURRENCIES)
                barred = owes or player in self.suspended
                return not barred and amount <= self.wallet(player, currency)
            case "repay":
                return amount <= min(self.debt(player, currency), self.wallet(player, currency))
            case "adjust":
                second_person = move.body["approver"] != move.person
                return second_person and self.wallet(player, currency) + amount >= 0
        return True

    def obey(self, move):
        player, currency, amount = map(move.body.get, ("player", "currency", "amount"))
        wallet, receivable = f"wallet:{player}:{currency}", f"receivable:{player}:{currency}"
        match move.action:
            case "deposit":
                self.pay(f"clearing:cashier:{currency}", wallet, amount)
                self.pay(wallet, receivable, min(amount, self.debt(player, currency)))
                self.protection[player].deposit(currency, amount)
            case "withdraw":
                self.pay(wallet, f"clearing:cashier:{currency}", amount)
            case "repay":
                self.pay(wallet, receivable, amount)
            case "adjust":
                self.pay(f"adjustments:cashier:{currency}", wallet, amount)
            case "suspend":
                self.suspended.add(player)
                self._unseat(player)
            case "exclude":
                self.protection[player].exclude(move.body["days"])
                self._unseat(player)
            case "limit":
                which = move.body["kind"], move.body["period"], currency
                self.protection[player].set_limit(move.role != "player", *which, amount)
            case "reinstate":
                self.suspended.discard(player)
            case "stop-floor" | "restart-floor":
                self.floor_stopped = move.action == "stop-floor"

    def _unseat(self, player):
        for table in self.tables:
            if player in table.waiting:
                table.leave(player)
                self.seen["seat released"] += 1
