"""What an operator's wallet keeps, and the rules of each call. It forgets all when it stops."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

UNIT = 100_000  # amounts are in these parts of a currency's major unit


class Declined(Exception):
    """Its text is the status to answer with."""


@dataclass
class Account:
    user: str
    currency: str
    balance: int


@dataclass
class Transaction:
    id: str
    kind: str
    account: Account
    amount: int
    round: str
    closes_round: bool
    reference: str | None
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))


class Accounts:
    """Not safe for threads: the caller holds a lock."""

    def __init__(self) -> None:
        self.accounts: dict[tuple[str, str], Account] = {}
        self.tokens: dict[str, Account] = {}
        self.expired: set[str] = set()
        self.transactions: dict[str, Transaction] = {}
        self.rolled_back: set[str] = set()  # the ids of bets, even of those that never came

    def sign_in(self, user: str, currency: str, opening_balance: int) -> str:
        """A token for one launch."""
        new = Account(user, currency, opening_balance)
        token = secrets.token_urlsafe()
        self.tokens[token] = self.accounts.setdefault((user, currency), new)
        return token

    def account_of(self, call: dict[str, Any]) -> Account:
        account = self.tokens.get(call["token"])
        if account is None or account.user != call["supplier_user"]:
            raise Declined("RS_ERROR_INVALID_TOKEN")
        return account

    def apply(self, kind: str, account: Account, call: dict[str, Any]) -> None:
        """A repeat is accepted, and changes nothing."""
        if kind in ("balance", "bet") and call["token"] in self.expired:
            raise Declined("RS_ERROR_TOKEN_EXPIRED")
        if kind == "balance":
            return
        id, reference = call["transaction_uuid"], call.get("reference_transaction_uuid")
        amount = self._undone(reference) if kind == "rollback" else _amount(account, call)
        if earlier := self.transactions.get(id):
            same = (earlier.kind, earlier.reference) == (kind, reference)
            if not same or (kind != "rollback" and earlier.amount != amount):
                raise Declined("RS_ERROR_DUPLICATE_TRANSACTION")
            return
        if kind == "bet" and id in self.rolled_back:
            raise Declined("RS_ERROR_DUPLICATE_TRANSACTION")
        if kind == "bet" and amount > account.balance:
            raise Declined("RS_ERROR_NOT_ENOUGH_MONEY")
        if kind == "win" and reference not in self.transactions:
            raise Declined("RS_ERROR_TRANSACTION_DOES_NOT_EXIST")
        if kind == "rollback":
            self.rolled_back.add(call["reference_transaction_uuid"])
        account.balance += -amount if kind == "bet" else amount
        where = call["round"], call["round_closed"], reference
        self.transactions[id] = Transaction(id, kind, account, amount, *where)

    def _undone(self, bet_id: str | None) -> int:
        bet = self.transactions.get(bet_id or "")
        return bet.amount if bet and bet.id not in self.rolled_back else 0


def _amount(account: Account, call: dict[str, Any]) -> int:
    if call["currency"] != account.currency:
        raise Declined("RS_ERROR_WRONG_CURRENCY")
    if type(call["amount"]) is not int or call["amount"] < 0:
        raise Declined("RS_ERROR_WRONG_TYPES")
    return call["amount"]
