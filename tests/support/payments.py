"""A payment provider, as the cashier who works with it."""

from itertools import count

from ledger.models import Account

ROAD = ("requested", "approved", "sent", "paid")


class Gateway:
    def __init__(self, manager, cashier, code):
        self.cashier, self.code = cashier, code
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

    def balance_of(self, kind, currency="INR"):
        found = Account.objects.filter(code=f"{kind}:{self.id}:{currency}").first()
        return found.balance if found else 0
