"""The example wallet, with its faults drawn by the simulation, and a note of what it heard."""

import json

from examples.wallet.wallet import Wallet

UNITS = {"INR": 1000, "JPY": 100_000}  # of theirs, in one of ours
# After these its yes does not reach us, or cannot be believed.
UNHEARD = ("lose_call", "lose_answer", "late", "other_currency", "other_request", "no_status")
FAULTS = (*UNHEARD, "late", "repeat", "RS_ERROR_UNKNOWN", "RS_ERROR_NOT_ENOUGH_MONEY")


class SimulatedWallet(Wallet):
    """Takes one call at a time. A `late` one is carried out only by `catch_up`."""

    def __init__(self, key):
        super().__init__(key)
        self.fault, self.last, self.late = "", None, []

    def answer(self, call, body, signature):
        fields = json.loads(body)
        account = self.books.tokens[fields["token"]]
        if self.fault == "late":
            self.late.append((call, body, signature))
        elif self.fault:
            self.misbehave(call, self.fault)
        answer = None if self.fault == "late" else super().answer(call, body, signature)
        amount = fields.get("amount")
        self.last = {
            "kind": call,
            "id": fields["transaction_uuid"],
            "user": account.user,
            "currency": account.currency,
            "amount": amount and self.in_our_units(amount, account.currency),
            "reference": fields.get("reference_transaction_uuid"),
            "granted": self.fault not in UNHEARD and json.loads(answer)["status"] == "RS_OK",
        }
        return answer

    def catch_up(self):
        while self.late:
            super().answer(*self.late.pop())

    @staticmethod
    def in_our_units(amount, currency):
        whole, part = divmod(amount, UNITS[currency])
        return amount / UNITS[currency] if part else whole
