"""A payment provider, as the cashier who works with it."""

from itertools import count

from casino import days
from casino.payments.models import Provider
from casino.payments.statements.files.layouts import Layout
from casino.payments.statements.lines import Period
from casino.payments.statements.reconciling import reconcile
from games.core.money import major_units
from ledger.models import Account

ROAD = ("requested", "approved", "sent", "paid")


class Gateway:
    def __init__(self, manager, cashier, code):
        self.manager, self.cashier, self.code = manager, cashier, code
        self.id = manager.post("providers", code=code, name=code.upper())["id"]
        self._payouts = count(1)

    def under(self, reference):
        return {"provider": self.code, "provider_reference": reference}

    def deposit(self, person, amount, reference, /, currency="INR", **more):
        terms = {"amount": amount, "currency": currency, **self.under(reference), **more}
        return self.cashier.post(f"players/{person.id}/deposits", **terms)

    def charge_back(self, reference, amount, **more):
        terms = {"amount": amount, "reason": "Disputed", **self.under(reference), **more}
        return self.cashier.post("chargebacks", **terms)

    def withdrawal(self, person, amount, until="requested", currency="INR", fee=0):
        """The route of a request that has come that far."""
        asked = person.post("me/withdrawal-requests", amount=amount, currency=currency)
        route = f"withdrawal-requests/{asked['id']}"
        sending = self.under(f"out_{next(self._payouts)}")
        steps = [("approve", {}), ("sent", sending), ("paid", {"fee": fee})]
        for step, terms in steps[: ROAD.index(until)]:
            self.cashier.post(f"{route}/{step}", **terms)
        return route

    def settle(self, amount, reference, **more):
        terms = {"amount": amount, "currency": "INR", "reference": reference, **more}
        return self.cashier.post(f"providers/{self.code}/settlements", **terms)

    def statement(self, *lines, first_day=None, day=None, status=""):
        """Each line is a reference, a type, an amount and any fee. They are dated `day`."""
        day = day or days.today()
        rows = ["reference,type,amount,fee,currency,date,status"]
        for reference, kind, *money in lines:
            amount, fee, *_ = [*(major_units(one, "INR").replace(",", "") for one in money), ""]
            rows.append(f"{reference},{kind},{amount},{fee},INR,{day},{status or 'completed'}")
        period = Period(Provider.objects.get(id=self.id), first_day or day, day)
        file = {"name": "statement.csv", "content": "\n".join(rows).encode(), "layout": Layout()}
        return reconcile(period=period, **file, by=self.cashier.user).statement

    def breaks(self, *lines, **period):
        """The open breaks of such a statement's own lines, in the order of their references."""
        found = self.statement(*lines, **period).breaks.open().exclude(trouble="missing_there")
        return list(found.order_by("reference", "kind", "amount", "id"))

    def book(self, one, *, approved=True, **more):
        asked = self.cashier.post(f"breaks/{one.id}/bookings", reason="As the bank has it", **more)
        return self.manager.post(f"approvals/{asked['id']}/approve") if approved else asked

    def balance_of(self, kind, currency="INR"):
        found = Account.objects.filter(code=f"{kind}:{self.id}:{currency}").first()
        return found.balance if found else 0
