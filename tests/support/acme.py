"""A provider whose statements are reconciled."""

from datetime import timedelta

from casino import days
from casino.payments import house_payments
from casino.payments.models import Provider
from tests.support.files import run

HEADER = "reference,type,amount,fee,currency,date\n"
LISTS = ("different", "missing_here", "missing_there")


class Acme:
    """A provider. Days are counted from the one at whose noon the test starts."""

    def __init__(self, cashier, player, clock):
        self.cashier, self.player, self.clock = cashier, player, clock
        self.first = days.today() + days.ONE_DAY
        self.at(0, hours=12)

    def day(self, number):
        return self.first + days.ONE_DAY * number

    def at(self, day, **later):
        self.clock.time = days.start_of(self.day(day)) + timedelta(**later)

    def deposit(self, reference, amount=10_000, fee=0, currency="INR"):
        paid = {"provider": "acme", "provider_reference": reference, "fee": fee}
        route = f"players/{self.player.id}/deposits"
        self.cashier.post(route, amount=amount, currency=currency, **paid)

    def pay_out(self, reference, amount, fee=0):
        self.cashier.post(f"{self.send(reference, amount)}/paid", fee=fee)

    def record(self, kind, reference, amount, fee=0):
        """A payment of the house's own."""
        terms = {"kind": kind, "reference": reference, "amount": amount, "fee": fee}
        provider = Provider.objects.get(code="acme")
        house_payments.record(provider=provider, currency="INR", by=self.cashier.user, **terms)

    def send(self, reference, amount):
        id = self.player.post("me/withdrawal-requests", amount=amount, currency="INR")["id"]
        self.cashier.post(f"withdrawal-requests/{id}/approve")
        sent = {"provider": "acme", "provider_reference": reference}
        self.cashier.post(f"withdrawal-requests/{id}/sent", **sent)
        return f"withdrawal-requests/{id}"

    def charge_back(self, reference, amount, fee=0):
        disputed = {"provider": "acme", "provider_reference": reference, "reason": "Disputed"}
        return self.cashier.post("chargebacks", amount=amount, fee=fee, **disputed)["id"]

    def reconcile(self, text, *flags, first=0, last=None):
        dated = text.format(*map(self.day, range(9)))
        period = ("--from", str(self.day(first)), "--to", str(self.day(last or first)))
        now = self.clock.time
        self.clock.time = max(now, days.start_of(self.day(last or first)))  # or it is refused
        result = run("reconcile", dated, "--provider", "acme", "--by", "cashier", *period, *flags)
        self.clock.time = now
        return result

    def compare(self, *lines, **period):
        """The count of matches, and the lists that are not empty."""
        result = self.reconcile(HEADER + "\n".join(lines), **period)
        assert result["errors"] == []
        found = {name: result[name] for name in LISTS if result[name]}
        assert result["exit"] == bool(found)
        return result["matched"], found
