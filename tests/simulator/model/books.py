"""Settlements, booked breaks, late payouts and write-offs, from the manual."""

from tests.simulator.model.payments import Sum

ACTIONS = {"settle", "amend", "book-deposit", "book-payout", "paid-late", "write-off"}
# Each of the house's payments, and the accounts that it debits and credits.
SIDES = {
    "settlement": ("bank", "clearing"),
    "top_up": ("clearing", "bank"),
    "fee": ("fees", "clearing"),
    "fee_refund": ("clearing", "fees"),
}


class Books:
    def __init__(self, payments):
        self.payments, self.house, self.settled = payments, payments.house, {}

    def allows(self, move):
        house, payments, body = self.house, self.payments, move.body
        quoted = body.get("provider"), body.get("reference")
        player, currency, amount, fee = map(body.get, ("player", "currency", "amount", "fee"))
        is_new = quoted not in payments.references
        if move.action == "settle":
            return fee <= amount and (is_new or self.settled.get(quoted) == body)
        if body["approver"] == move.person:
            return False
        match move.action:
            case "write-off":
                return amount <= house.debt(player, currency) - house.wallet(player, currency)
            case "amend":
                one = payments.deposits[quoted]
                change = amount - one.booked
                welcome = change <= 0 or house.takes_deposit(one.player, one.currency, change)
                differs = (amount, fee) != (one.booked, one.booked_fee)
                return differs and welcome and one.left + change >= 0
            case "book-deposit":
                return fee <= amount and house.takes_deposit(player, currency, amount)
            case "book-payout":
                return fee <= amount
        one = payments.withdrawals[body["withdrawal"]]
        fits = (one.provider, one.reference) == quoted if one.provider else is_new
        may_have_left = one.status in ("failed", "rejected") and one.approved_at
        return bool(may_have_left and fits and fee <= one.amount)

    def obey(self, move):
        house, payments, body = self.house, self.payments, move.body
        quoted = body.get("provider"), body.get("reference")
        player, currency, amount, fee = map(body.get, ("player", "currency", "amount", "fee"))
        house.seen[move.action] += 1
        match move.action:
            case "settle" if quoted not in self.settled:
                self.settled[quoted], one = body, Sum(None, currency, amount, *quoted)
                payments.move(one, *SIDES[body["kind"]], amount, fee)
            case "write-off":
                owed = f"receivable:{player}:{currency}"
                house.pay(f"write_offs:cashier:{currency}", owed, amount)
                payments.written_off[player, currency].append(amount)
            case "amend":
                self._amend(payments.deposits[quoted], amount, fee)
            case "book-deposit":
                payments.take_in(player, currency, amount, quoted, fee)
            case "book-payout":
                payments.take(Sum(player, currency, amount, *quoted), amount, fee)
                house.paid_at_desk[player].append((house.now, currency, amount))
            case "paid-late":
                one = payments.withdrawals[body["withdrawal"]]
                one.provider, one.reference = quoted
                one.status, one.fee, one.is_late = "paid", fee, True
                payments.take(one, one.amount, fee)
                payments.mark(one)
                house.paid_at_desk[one.player].append((house.now, one.currency, one.amount))
        payments.references.add(quoted)

    def _amend(self, one, amount, fee):
        change = amount - one.booked
        self.payments.reverse_write_offs(one, change)
        self.payments.take(one, -change, fee - one.booked_fee)
        one.booked, one.booked_fee, one.left = amount, fee, one.left + change
        if change > 0:
            self.house.protection[one.player].deposit(one.currency, change)
