"""Whose each player is, and the money of those whose operator keeps their wallet.

It learns from the wire what a wallet was asked and whether its yes was heard. It works out for
itself what may be asked, what is due to each wallet, and what each must hold in the end.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.simulator.model import agree, require

GIVEN_UP_AFTER = timedelta(seconds=10)


@dataclass
class Call:
    """To a wallet. `granted` if it said yes, and that was heard. A rollback states no amount."""

    kind: str
    id: str
    player: str
    currency: str
    amount: int | None
    reference: str | None
    granted: bool
    at: datetime


class Operators:
    def __init__(self, house, currencies):
        self.house, self.currencies = house, currencies
        self.codes, self.seamless = {}, set()
        self.theirs = Counter()  # by player and currency, once nothing is on its way
        self.staked, self.taking_back = {}, set()
        self.to_take_back, self.may_take_back = Counter(), Counter()
        # Of the move being judged: whether its wallet has been asked, and the call if one was made.
        self.was_asked, self.bet = False, None

    def of(self, player):
        return self.codes.get(player, "operator")

    def account(self, player, currency):
        return f"transfers:{self.of(player)}:{currency}"

    def pays_for(self, player, currency, stake):
        return player in self.seamless and currency in self.currencies and stake > 0

    def covers(self, player, currency, stake):
        """Before the wallet is asked: whether it may be."""
        within_limits = self.house.protection[player].has_room(("deposit",), currency, stake, True)
        bet = self.bet
        granted = bet and bet.granted and (bet.currency, bet.amount) == (currency, stake)
        return within_limits and bool(granted or not self.was_asked)

    def draw(self, player, currency, stake):
        if self.pays_for(player, currency, stake):
            require(self.bet, "A stake was taken that no wallet has paid for.")
            self.staked[self.bet.id] = self.bet.amount
            self._bring_in(player, currency, stake)
            self.house.seen["seamless stake"] += 1

    def _bring_in(self, player, currency, amount):
        self.house.pay(self.account(player, currency), f"wallet:{player}:{currency}", amount)
        self.house.protection[player].transfer(currency, amount)
        self.theirs[player, currency] -= amount

    def fill_outbox(self):
        for player in self.seamless:
            for currency in self.currencies:
                if due := self.house.wallet(player, currency):
                    self.house.pay(f"wallet:{player}:{currency}", f"held:{player}:{currency}", due)
                    self.house.protection[player].transfer(currency, -due)
                    self.theirs[player, currency] += due

    def take_back(self, player, currency, shortfall):
        if player in self.seamless and currency in self.currencies:
            self.to_take_back[player, currency, shortfall] += 1

    def launch(self, player):
        for currency in self.currencies:
            self.may_take_back[player, currency, self.house.debt(player, currency)] += 1

    def give_up(self, bets):
        """Those of these, whose requests are not over, that have waited too long."""
        for bet in bets:
            if bet.granted and bet.at + GIVEN_UP_AFTER <= self.house.now:
                bet.granted = False
                self.house.seen["bet given up"] += 1

    def sent(self, call):
        """From the outbox, whatever came of it."""
        if call.kind == "bet" and call.id not in self.taking_back:
            terms = call.player, call.currency, call.amount
            owed = self.to_take_back if self.to_take_back[terms] else self.may_take_back
            require(owed[terms], f"A wallet was asked for what nobody owes: {call}")
            owed[terms] -= 1
            self.taking_back.add(call.id)

    def recorded(self, call):
        player, currency = call.player, call.currency
        if call.kind == "bet":
            self.house.seen["win taken back" if call.granted else "win not taken back"] += 1
        if call.granted and call.kind == "bet":
            self._bring_in(player, currency, call.amount)
            self.house.settle_up()
        elif call.granted:
            amount = call.amount if call.kind == "win" else self.staked.pop(call.reference, 0)
            self.house.pay(f"held:{player}:{currency}", self.account(player, currency), amount)
            self.house.seen[f"{call.kind} sent"] += 1

    def require_agreement(self, balances):
        """Once the wallets have behaved for a while. `balances` are theirs."""
        require(not +self.to_take_back, f"No wallet was asked for {+self.to_take_back}.")
        for (player, currency), balance in balances.items():
            agree("What is left in the outbox", 0, self.house.balances[f"held:{player}:{currency}"])
            agree(f"The operator's {currency} of {player}", self.theirs[player, currency], balance)
