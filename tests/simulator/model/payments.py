"""Providers' payments, held withdrawals and chargebacks, from the manual."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

MOST_OPEN = 50
# Each step, the status that it gives, and those that it may be taken from.
STEPS = {
    "approve": ("approved", ("requested",)),
    "mark_sent": ("sent", ("approved",)),
    "mark_paid": ("paid", ("sent",)),
    "reject": ("rejected", ("requested", "approved")),
    "cancel": ("cancelled", ("requested",)),
    "mark_failed": ("failed", ("approved", "sent")),
    "mark_returned": ("returned", ("paid",)),
}
ACTIONS = {"pay-in", "ask", "charge-back", "reverse", *STEPS}


@dataclass
class Sum:
    """A deposit, a withdrawal or a chargeback. `left` is what has not been undone."""

    player: str
    currency: str
    amount: int
    provider: str | None = None
    reference: str | None = None
    left: int = 0
    status: str | None = None
    first_approver: str | None = None
    asked_at: datetime | None = None
    approved_at: datetime | None = None
    deposit: "Sum | None" = None
    fee: int = 0  # of its latest step
    booked: int = 0  # a deposit's amount and fee, as amended
    booked_fee: int = 0
    is_late: bool = False  # a withdrawal that was given back, and then paid after all
    write_offs_before: int = 0

    def account(self, kind):
        owner = self.provider if kind in ("clearing", "fees") else self.player
        return f"{kind}:{'operator' if kind == 'bank' else owner}:{self.currency}"


class Payments:
    def __init__(self, house):
        self.house, house.payments = house, self
        self.deposits, self.withdrawals, self.chargebacks = {}, {}, {}
        self.references, self.written_off = set(), defaultdict(list)

    def open(self, player=None):
        return {
            id: one
            for id, one in self.withdrawals.items()
            if one.status in ("requested", "approved", "sent") and player in (None, one.player)
        }

    def counted_before(self, person, request):
        """The withdrawals that count towards the threshold, for this one or for the desk."""
        counted, is_later = [], False
        for one in self.withdrawals.values():
            is_later |= one is request
            standing = one.status in ("requested", "approved", "sent", "paid") and not one.is_late
            recent = self.house.is_recent(one.approved_at or one.asked_at)
            ahead = one.approved_at or not is_later
            if one.player in person and one is not request and standing and recent and ahead:
                counted.append((one.currency, one.amount))
        return counted

    def recall(self):
        for one in self.withdrawals.values():
            if one.status == "approved" and not self.house.may_pay(one.player):
                one.status, one.first_approver = "requested", None
                self.house.seen["withdrawal recalled"] += 1

    def allows(self, move):
        house, body = self.house, move.body
        quoted = body.get("provider"), body.get("reference")
        match move.action:
            case "pay-in":
                if (fee := body.get("fee", 0)) > body["amount"]:
                    return False
                if first := self.deposits.get(quoted):
                    same = body["player"], body["currency"], body["amount"]
                    return (first.player, first.currency, first.amount) == same and fee in (
                        0,
                        first.fee,
                    )
                welcome = house.takes_deposit(body["player"], body["currency"], body["amount"])
                return welcome and quoted not in self.references
            case "ask":
                affordable = body["amount"] <= house.wallet(move.person, body["currency"])
                has_room = len(self.open(move.person)) < MOST_OPEN
                return affordable and has_room and self.house.may_pay(move.person)
            case "charge-back":
                return quoted in self.deposits and body["amount"] <= self.deposits[quoted].left
            case "reverse":
                return True
        return self._allows_step(move, self.withdrawals[body["withdrawal"]], quoted)

    def _allows_step(self, move, one, quoted):
        status, sources = STEPS[move.action]
        if status == "cancelled" and move.person != one.player:
            return False
        fee = move.body.get("fee", 0)
        if one.status == status:
            same_fee = fee in (0, one.fee)
            return same_fee and (status != "sent" or (one.provider, one.reference) == quoted)
        if status == "paid" and fee > one.amount:
            return False
        was_approved = one.status == "requested" and one.approved_at
        if was_approved and status == "cancelled":
            return False
        if one.status not in sources and not (was_approved and "approved" in sources):
            return False
        if status == "approved":
            is_theirs = move.role == "cashier" or one.first_approver is not None
            return is_theirs and self.house.may_pay(one.player)
        return status != "sent" or quoted not in self.references

    def obey(self, move):
        body, id = move.body, self.house.answer
        quoted, fee = (body.get("provider"), body.get("reference")), body.get("fee", 0)
        match move.action:
            case "pay-in" if quoted in self.deposits:
                self.house.seen["reference repeated"] += 1
            case "pay-in":
                self.take_in(body["player"], body["currency"], body["amount"], quoted, fee)
            case "ask":
                one = Sum(move.person, body["currency"], body["amount"], status="requested")
                self.withdrawals[id], one.asked_at = one, self.house.now
                self.move(one, "wallet", "held", one.amount)
            case "charge-back":
                self.chargebacks[id] = self._charge_back(self.deposits[quoted], body["amount"], fee)
            case "reverse":
                if (one := self.chargebacks[body["chargeback"]]).left:
                    one.deposit.left, one.left = one.deposit.left + one.amount, 0
                    self.reverse_write_offs(one, one.amount)
                    self._credit("clearing", one)
                    self.house.seen["chargeback reversed"] += 1
            case _:
                self._step(move, self.withdrawals[body["withdrawal"]], quoted, fee)

    def take_in(self, player, currency, amount, quoted, fee):
        one = Sum(player, currency, amount, *quoted, amount, fee=fee, booked=amount, booked_fee=fee)
        self.deposits[quoted] = self.mark(one)
        self.references.add(quoted)
        self._credit("clearing", one, fee)
        self.house.protection[player].deposit(currency, amount)

    def mark(self, one):
        """As it is paid."""
        one.write_offs_before = len(self.written_off[one.player, one.currency])
        return one

    def reverse_write_offs(self, one, coming_back):
        changes = self.written_off[one.player, one.currency]
        spare = coming_back - self.house.debt(one.player, one.currency)
        if (amount := min(spare, sum(changes[one.write_offs_before :]))) > 0:
            self.house.pay(one.account("receivable"), f"write_offs:cashier:{one.currency}", amount)
            self.house.seen["write-off reversed"] += 1
            changes.append(-amount)

    def take(self, one, amount, fee):
        """From the wallet to the provider. Says whether that made a debt."""
        if (lacking := amount - self.house.wallet(one.player, one.currency)) > 0:
            self.move(one, "receivable", "wallet", lacking)
        self.move(one, "wallet", "clearing", amount, fee)
        return lacking > 0

    def _step(self, move, one, quoted, fee):
        status = STEPS[move.action][0]
        if one.status == status:
            return
        takes_two = self.house.takes_two(one.player, one.currency, one.amount, one)
        if status == "approved" and (one.first_approver or takes_two):
            one.first_approver = one.first_approver or move.person
            if one.first_approver == move.person:
                return
            self.house.seen["withdrawal seconded"] += 1
        one.status, one.fee = status, fee
        one.approved_at = self.house.now if status == "approved" else one.approved_at
        self.house.seen[f"withdrawal {status}"] += 1
        if status == "sent":
            one.provider, one.reference = quoted
            self.references.add(quoted)
        elif status == "paid":
            self.move(self.mark(one), "held", "clearing", one.amount, fee)
        elif status == "returned":
            self.reverse_write_offs(one, one.amount)
            self._credit("clearing", one, fee)
        elif status != "approved":
            self._credit("held", one, fee)

    def _charge_back(self, deposit, amount, fee):
        for one in self.open(deposit.player).values():
            if one.status != "sent":
                one.status = "rejected"
                self._credit("held", one)
                self.house.seen["withdrawal stopped"] += 1
        deposit.left -= amount
        if self.take(deposit, amount, fee):
            self.house.seen["chargeback debt"] += 1
        terms = deposit.player, deposit.currency, amount, deposit.provider
        return self.mark(Sum(*terms, left=amount, deposit=deposit))

    def _credit(self, source, one, fee=0):
        self.move(one, source, "wallet", one.amount, fee)
        owed = self.house.debt(one.player, one.currency)
        self.move(one, "wallet", "receivable", min(one.amount, owed))

    def move(self, one, source, target, amount, fee=0):
        self.house.pay(one.account(source), one.account(target), amount)
        if fee:
            self.house.pay(one.account("fees"), one.account("clearing"), fee)
