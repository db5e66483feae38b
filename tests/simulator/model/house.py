"""What tables share: the time, the accounts, and who may play."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction

from tests.simulator.model.operators import Operators
from tests.simulator.model.protection import Protection

CURRENCIES = ("INR", "JPY")
FUN, FULL_OF_FUN = "FUN", 4000
TAKES_TWO_ABOVE = {"INR": 1_000_000, "JPY": 10_000}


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
        self.suspended, self.rejected, self.twins = set(), set(), {}
        self.paid_at_desk = defaultdict(list)
        self.payments, self.operators = None, Operators(self, CURRENCIES)
        self.floor_stopped = False
        self.protection = defaultdict(lambda: Protection(self))
        self.tables = []
        self.seen = Counter()  # the rarer things that a run should reach

    def pay(self, source, target, amount):
        self.balances[source] -= amount
        self.balances[target] += amount
        self.touched |= {source, target}

    def put_up(self, player, currency, stake, account):
        self.operators.draw(player, currency, stake)
        self.pay(f"wallet:{player}:{currency}", account, stake)

    def wallet(self, player, currency):
        return self.balances[f"wallet:{player}:{currency}"]

    def debt(self, player, currency):
        return -self.balances[f"receivable:{player}:{currency}"]

    def owes(self, player):
        return any(self.debt(player, currency) for currency in CURRENCIES)

    def bars(self, player):
        return player in self.suspended | self.rejected or self.protection[player].excluded

    def separates(self, players):
        return False

    def admits(self, player, currency, stake):
        within_limits = self.protection[player].has_room(("wager", "loss"), currency, stake)
        barred = self.floor_stopped or self.bars(player) or self.owes(player)
        if self.operators.pays_for(player, currency, stake):
            return not barred and within_limits and self.operators.covers(player, currency, stake)
        return not barred and within_limits and stake <= self.wallet(player, currency)

    def takes_deposit(self, player, currency, amount, is_transfer=False):
        protection = self.protection[player]
        within_limits = protection.has_room(("deposit",), currency, amount, is_transfer)
        return within_limits and not self.bars(player) and player not in self.operators.seamless

    def may_pay(self, player):
        return not self.owes(player) and player not in self.suspended | self.rejected

    def is_recent(self, at):
        return at > self.now - timedelta(hours=24)

    def takes_two(self, player, currency, amount, request=None):
        person = {player, self.twins.get(player)}
        at_desk = (one for account in person for one in self.paid_at_desk[account])
        payouts = [paid for at, *paid in at_desk if self.is_recent(at)]
        payouts += self.payments.counted_before(person, request) if self.payments else []
        shares = (
            Fraction(one, TAKES_TWO_ABOVE[its]) for its, one in [*payouts, (currency, amount)]
        )
        return sum(shares) > 1

    def settle_up(self):
        """What follows from any move: debts are collected, the outbox filled, payouts recalled."""
        for wallet in [code for code in self.touched if code.startswith("wallet:")]:
            receivable = wallet.replace("wallet", "receivable")
            if due := min(self.balances[wallet], -self.balances[receivable]):
                self.pay(wallet, receivable, due)
                self.seen["debt collected"] += 1
        self.operators.fill_outbox()
        if self.payments:
            self.payments.recall()

    def allows(self, move):
        player, currency, amount = map(move.body.get, ("player", "currency", "amount"))
        match move.action:
            case "refill":
                return not self.bars(player)
            case _ if currency == FUN:
                return False
            case "deposit" | "transfer-in":
                return self.takes_deposit(player, currency, amount, move.action != "deposit")
            case "exclude":
                return self.protection[player].may_exclude(move.body["kind"], move.body["days"])
            case "withdraw" | "transfer-out":
                if move.action == "withdraw" and self.takes_two(player, currency, amount):
                    return False
                return self.may_pay(player) and amount <= self.wallet(player, currency)
            case "repay":
                return amount <= min(self.debt(player, currency), self.wallet(player, currency))
            case "adjust" if player in self.operators.seamless:
                return False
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
            case "refill":
                bets = (bet for table in self.tables if table.currency == FUN for bet in table.bets)
                has = self.wallet(player, FUN) + sum(b.amount for b in bets if b.player == player)
                amount = max(FULL_OF_FUN - has, 0) + self.debt(player, FUN)
                self.pay(f"play_money:operator:{FUN}", wallet, amount)
                self.seen["refilled"] += bool(amount)
            case "withdraw":
                self.pay(wallet, f"clearing:cashier:{currency}", amount)
                self.paid_at_desk[player].append((self.now, currency, amount))
            case "transfer-in" | "transfer-out":
                change = amount if move.action == "transfer-in" else -amount
                self.pay(self.operators.account(player, currency), wallet, change)
                self.protection[player].transfer(currency, change)
            case "check-identity":
                is_rejected = move.body["verification"] == "rejected"
                (self.rejected.add if is_rejected else self.rejected.discard)(player)
                self._unseat(player)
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
                twin = self.twins.get(player)
                if twin and self.protection[twin].share(self.protection[player]):
                    self._unseat(twin)
                    self.seen["exclusion shared"] += 1
            case "limit":
                which = move.body["kind"], move.body["period"], currency
                self.protection[player].set_limit(move.role != "player", *which, amount)
            case "reinstate":
                self.suspended.discard(player)
            case "stop-floor" | "restart-floor":
                self.floor_stopped = move.action == "stop-floor"

    def _unseat(self, player):
        """Each table at which they wait lets go of everybody who may not play."""
        for table in [table for table in self.tables if player in table.waiting]:
            self._release(table)

    def _release(self, table, parted=None):
        for one in list(table.waiting):
            if one in table.waiting and (one == parted or self.bars(one) or self.owes(one)):
                table.leave(one)
                self.seen["seat released"] += 1
        self.settle_up()
