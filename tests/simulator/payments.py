"""A run in which money also comes and goes through providers, and is charged back."""

from itertools import count

from casino.payments import chargebacks, instant, providers, withdrawals
from casino.payments.models import WithdrawalRequest
from tests.simulator.lobby import LobbyProduct, LobbySimulation
from tests.simulator.model import agree
from tests.simulator.model.house import CURRENCIES
from tests.simulator.model.payments import ACTIONS, STEPS, Payments
from tests.simulator.product import REASON

# Few, so that a chargeback often meets an open withdrawal.
CUSTOMERS = 5
ONWARD = {"requested": "approve", "approved": "mark_sent", "sent": "mark_paid"}
WITH_A_FEE = ("mark_paid", "mark_returned")
WITH_A_REASON = ("reject", "mark_failed", "mark_returned")


class PaymentsProduct(LobbyProduct):
    def __init__(self):
        super().__init__()
        self.codes = {}

    def add_provider(self, code, manager):
        id = str(providers.add_provider(code=code, name=code, by=self.users[manager]).id)
        self.codes[id] = code

    def _at_desk(self, move):
        if move.action not in ACTIONS:
            return super()._at_desk(move)
        by, terms = self.users[move.person], dict(move.body)
        if "provider" in terms:
            terms |= {"provider": self.codes[terms["provider"]]}
            terms |= {"provider_reference": terms.pop("reference")}
        match move.action:
            case "pay-in":
                player = self.users[terms.pop("player")].player
                return instant.deposit(player=player, by=by, **terms).id
            case "ask":
                return withdrawals.ask(player=by.player, **terms).id
            case "cancel":
                return withdrawals.cancel(terms["withdrawal"], player=by.player).id
            case "charge-back":
                found = chargebacks.find_deposit(
                    *map(terms.pop, ("provider", "provider_reference"))
                )
                return chargebacks.charge_back(found.id, reason=REASON, by=by, **terms).id
            case "reverse":
                return chargebacks.reverse(terms["chargeback"], by=by).id
        return getattr(withdrawals, move.action)(terms.pop("withdrawal"), by=by, **terms).id


class PaymentsSimulation(LobbySimulation):
    """`share` of the moves are payments."""

    def __init__(self, seed, share=0.08):
        super().__init__(seed)
        self.share, self.references = share, count()
        self.product, self.payments = PaymentsProduct(), Payments(self.house)

    def _open_floor(self):
        super()._open_floor()
        for code in ("cards", "upi"):
            self.product.add_provider(code, self.crowd.managers[0])

    def _close_floor(self):
        self._compare_statuses()
        for id, one in self.payments.open().items():
            action = "mark_failed" if one.status == "sent" else "reject"
            body = {"withdrawal": id, "reason": REASON}
            self._attempt(self.crowd.move(self.crowd.cashier, action, body))
        super()._close_floor()

    def _compare_statuses(self):
        stored = dict(WithdrawalRequest.objects.values_list("id", "status"))
        predicted = {id: one.status for id, one in self.payments.withdrawals.items()}
        agree("The withdrawals", predicted, {str(id): status for id, status in stored.items()})

    def _step(self):
        if self.crowd.chance(0.01):
            self._charge_back_a_stake()
        elif self.crowd.chance(self.share):
            self._send(self.crowd.move(*self._paying()))
        else:
            super()._step()

    def _charge_back_a_stake(self):
        """A player falls into debt with money in play, which chance alone would seldom bring."""
        playing = [
            (player, table.currency)
            for table in self.tables.values()
            if table.currency in CURRENCIES
            for player in [*table.waiting, *(bet.player for bet in getattr(table, "bets", ()))]
        ]
        if not playing:
            return
        player, currency = self.dice.choice(playing)
        own, paid = {"player": player, "currency": currency}, self._quoting() | {"amount": 500}
        self._send(self.crowd.move(self.crowd.cashier, "pay-in", own | paid))
        everything = {"amount": self.house.wallet(player, currency) or 1}
        away = own | everything | {"reference": f"T-{self.commands}"}
        self._send(self.crowd.move(self.crowd.cashier, "transfer-out", away))
        self._send(self.crowd.move(self.crowd.cashier, "charge-back", paid))

    def _judge(self, subject, move, key, answer, *rest, **options):
        if move.table is None and move.action in ACTIONS:
            subject = self.payments
        return super()._judge(subject, move, key, answer, *rest, **options)

    def _paying(self):
        dice, crowd, payments, roll = self.dice, self.crowd, self.payments, self.dice.random()
        player, currency = dice.choice(crowd.players[-CUSTOMERS:]), dice.choice(CURRENCIES)
        approved = [one.player for one in payments.open().values() if one.status == "approved"]
        if approved and crowd.chance(0.1):
            return crowd.managers[0], "suspend", {"player": approved[0]}
        if self.house.suspended and crowd.chance(0.1):
            return crowd.managers[0], "reinstate", {"player": min(self.house.suspended)}
        if roll < 0.5 and payments.withdrawals:
            return self._stepping()
        if roll < 0.7:
            everything = self.house.wallet(player, currency) or 1
            amount = dice.choice([everything, dice.randint(1, 15_000), dice.randint(1, 15_000)])
            return player, "ask", {"currency": currency, "amount": amount}
        if roll < 0.78 and payments.deposits:
            one = dice.choice(list(payments.deposits.values())[-10:])
            amount = dice.choice([one.amount, one.left or 1, dice.randint(1, one.amount)])
            body = {"provider": one.provider, "reference": one.reference, "amount": amount}
            return crowd.cashier, "charge-back", body | self._fee()
        if roll < 0.83 and payments.chargebacks:
            id = dice.choice(list(payments.chargebacks)[-5:])
            return crowd.cashier, "reverse", {"chargeback": id}
        body = {"player": player, "currency": currency, "amount": dice.randint(1, 30_000)}
        body |= self._quoting()
        first = payments.deposits.get((body["provider"], body["reference"]))
        if first and crowd.chance(0.7):
            body |= {"player": first.player, "currency": first.currency, "amount": first.amount}
        return crowd.cashier, "pay-in", body | self._fee()

    def _stepping(self):
        dice, crowd, payments = self.dice, self.crowd, self.payments
        recent = list(payments.withdrawals)[-10:]
        id = dice.choice((crowd.chance(0.8) and list(payments.open())) or recent)
        one = payments.withdrawals[id]
        legal = [step for step, (_, sources) in STEPS.items() if one.status in sources]
        action = dice.choice(legal if legal and crowd.chance(0.6) else list(STEPS))
        if crowd.chance(0.55):
            action = ONWARD.get(one.status, action)
        person, body = crowd.cashier, {"withdrawal": id}
        if action == "cancel":
            person = one.player if crowd.chance(0.9) else dice.choice(crowd.players)
        elif action == "approve" and crowd.chance(0.8 if one.first_approver else 0.1):
            person = dice.choice(crowd.managers)
        body |= self._quoting() if action == "mark_sent" else {}
        body |= self._fee() if action in WITH_A_FEE else {}
        return person, action, body | ({"reason": REASON} if action in WITH_A_REASON else {})

    def _quoting(self):
        """A new reference, or now and then one of the last few."""
        number = next(self.references) - self.crowd.chance(0.25) * self.dice.randint(1, 4)
        provider = list(self.product.codes)[self.crowd.chance(0.2)]
        return {"provider": provider, "reference": f"ref_{number}"}

    def _fee(self):
        return {"fee": self.dice.choice([0, 0, 7, 150])}
