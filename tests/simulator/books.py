"""A run in which providers also settle, breaks are booked, debts are written off, and one table
plays for play money.
"""

from datetime import date, timedelta
from itertools import count

from casino.payments import house_payments, late_payouts, providers
from casino.payments.statements.bookings.booking import request_booking
from casino.payments.statements.files.layouts import Layout
from casino.payments.statements.lines import Period
from casino.payments.statements.reconciling import reconcile
from casino.players import play_money
from casino.players.write_offs import request_write_off
from casino.staff import approvals
from games.core.money import in_major_units
from tests.simulator.model.baccarat import BaccaratModel
from tests.simulator.model.books import ACTIONS, SIDES, Books
from tests.simulator.model.house import CURRENCIES, FUN
from tests.simulator.payments import CUSTOMERS, PaymentsProduct, PaymentsSimulation
from tests.simulator.product import REASON

# Each statement is of a day of its own, long before the run, and so has no other break.
FIRST_STATEMENT = date(2001, 1, 1)


class BooksProduct(PaymentsProduct):
    def _at_desk(self, move):
        if move.action == "refill":
            return play_money.refill(player=self.users[move.person].player)
        if move.action not in ACTIONS:
            return super()._at_desk(move)
        by, terms = self.users[move.person], dict(move.body)
        if "provider" in terms:
            terms["provider"] = providers.find_provider(self.codes[terms["provider"]])
        if move.action == "settle":
            return house_payments.record(by=by, **terms).id
        approver, why = self.users[terms.pop("approver")], {"reason": REASON, "by": by}
        if move.action == "write-off":
            asked = request_write_off(player=self.users[terms.pop("player")].player, **terms, **why)
        elif move.action == "paid-late":
            quoted = {"provider": terms["provider"].code, "provider_reference": terms["reference"]}
            asked = late_payouts.ask(terms["withdrawal"], **quoted, fee=terms["fee"], **why)
        else:
            player = terms.pop("player", "")
            kind = "withdrawal" if move.action == "book-payout" else "deposit"
            asked = request_booking(self._break(kind, by, **terms).id, player=player, **why)
        return approvals.approve(asked.id, by=approver).id

    def _break(self, kind, by, *, provider, reference, currency, amount, fee, number):
        day = FIRST_STATEMENT + timedelta(days=number)
        line = (reference, kind, *(in_major_units(one, currency) for one in (amount, fee)))
        file = (
            f"reference,type,amount,fee,currency,date\n{','.join(map(str, line))},{currency},{day}"
        )
        sent = {"name": "statement.csv", "content": file.encode(), "layout": Layout()}
        return reconcile(period=Period(provider, day, day), **sent, by=by).statement.breaks.get()


class BooksSimulation(PaymentsSimulation):
    def __init__(self, seed, share=0.08):
        super().__init__(seed, share)
        self.product, self.books, self.statements = BooksProduct(), Books(self.payments), count()

    def _open_floor(self):
        super()._open_floor()
        settings = self.crowd.settings("baccarat") | {"dealing": "dealer"}
        self._open_table(BaccaratModel, "For fun", FUN, settings)

    def _step(self):
        if self.crowd.chance(0.02):
            player = self.dice.choice(self.crowd.players)
            self._send(self.crowd.move(player, "refill", {"player": player, "currency": FUN}))
        else:
            super()._step()

    def _judge(self, subject, move, *rest, **options):
        is_ours = move.table is None and move.action in ACTIONS
        return super()._judge(self.books if is_ours else subject, move, *rest, **options)

    def _paying(self):
        if not self.crowd.chance(0.2):
            return super()._paying()
        dice, crowd, payments, roll = self.dice, self.crowd, self.payments, self.dice.random()
        player, currency = dice.choice(crowd.players[-CUSTOMERS:]), dice.choice(CURRENCIES)
        asker, money = crowd.managers[0], {"currency": currency, "amount": dice.randint(1, 9000)}
        second = {"approver": crowd.managers[crowd.chance(0.9)]}
        stated = second | self._fee() | {"number": next(self.statements)}
        debts = [(p, c) for p in crowd.players for c in CURRENCIES if self.house.debt(p, c)]
        ended = [id for id, one in payments.withdrawals.items() if one.status != "requested"]
        if roll < 0.15 and debts:
            player, currency = dice.choice(debts)
            amount = max(self.house.debt(player, currency) + dice.choice([0, 0, 1, -100]), 1)
            owed = {"player": player, "currency": currency, "amount": amount}
            return asker, "write-off", owed | second
        if roll < 0.4 and ended:
            one = payments.withdrawals[id := dice.choice(ended[-8:])]
            sent = {"provider": one.provider, "reference": one.reference}
            quoted = sent if one.provider and crowd.chance(0.9) else self._quoting()
            return asker, "paid-late", {"withdrawal": id} | quoted | second | self._fee()
        if roll < 0.65 and payments.deposits:
            one = dice.choice(list(payments.deposits.values())[-10:])
            line = {"provider": one.provider, "reference": one.reference, "currency": one.currency}
            amount = dice.choice([one.booked, dice.randint(1, 2 * one.booked)])
            return asker, "amend", line | {"amount": amount} | stated
        if roll < 0.8:
            line = self._quoting() | {"reference": f"line_{stated['number']}", "player": player}
            asked = {one.amount for one in payments.withdrawals.values()}
            is_payout = crowd.chance(0.4) and money["amount"] not in asked
            return asker, "book-payout" if is_payout else "book-deposit", line | money | stated
        if self.books.settled and crowd.chance(0.2):
            return crowd.cashier, "settle", dice.choice(list(self.books.settled.values()))
        kind = dice.choice(list(SIDES))
        fee = {"fee": 0} if "fee" in kind else self._fee()
        return crowd.cashier, "settle", {"kind": kind} | money | self._quoting() | fee
