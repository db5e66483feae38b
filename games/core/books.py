"""The chart of accounts, and the words that transactions and entries are filed under."""

from enum import StrEnum
from functools import cached_property, lru_cache

from msgspec import Struct

from games.core.currencies import PLAY_MONEY
from ledger.postings import AccountName, Leg, Posting, transfer

CHIPS = "CHIPS"
# The code of the operator that every site begins with. Stored accounts bear it.
FIRST_OPERATOR = "operator"


class AccountKind(StrEnum):
    WALLET = "wallet"
    RECEIVABLE = "receivable"
    STAKES = "stakes"
    TICKETS = "tickets"
    HELD = "held"
    HOUSE = "house"
    COMMISSION = "commission"
    RAKE = "rake"
    CLEARING = "clearing"
    BANK = "bank"
    FEES = "fees"
    ADJUSTMENTS = "adjustments"
    WRITE_OFFS = "write_offs"
    TRANSFERS = "transfers"
    OPENING = "opening"
    PLAY_MONEY = "play_money"
    CHIP_BANK = "chip_bank"
    CHIP_STACK = "chip_stack"


class TransactionKind(StrEnum):
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    ADJUSTMENT = "adjustment"
    REPAYMENT = "repayment"
    TRANSFER_IN = "transfer_in"
    TRANSFER_OUT = "transfer_out"
    OPENING_BALANCE = "opening_balance"
    STAKE = "stake"
    CANCELLATION = "cancellation"
    VOID = "void"
    SETTLEMENT = "settlement"
    CORRECTION = "correction"
    CHIPS = "chips"
    TICKET = "ticket"
    TICKET_RETURN = "ticket_return"
    WITHDRAWAL_HELD = "withdrawal_held"
    WITHDRAWAL_RELEASED = "withdrawal_released"
    WITHDRAWAL_PAID = "withdrawal_paid"
    WITHDRAWAL_RETURNED = "withdrawal_returned"
    CHARGEBACK = "chargeback"
    CHARGEBACK_REVERSED = "chargeback_reversed"
    PROVIDER_SETTLEMENT = "provider_settlement"
    PROVIDER_TOP_UP = "provider_top_up"
    PROVIDER_FEE = "provider_fee"
    PROVIDER_FEE_REFUND = "provider_fee_refund"
    PAYMENT_AMENDED = "payment_amended"
    LATE_WITHDRAWAL = "late_withdrawal"
    WRITE_OFF = "write_off"
    WRITE_OFF_REVERSED = "write_off_reversed"
    REFILL = "refill"
    SEAMLESS_DEBIT = "seamless_debit"
    SEAMLESS_HELD = "seamless_held"
    SEAMLESS_SENT = "seamless_sent"
    SEAMLESS_SETTLED = "seamless_settled"


class EntryKind(StrEnum):
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    ADJUSTMENT = "adjustment"
    STAKE = "stake"  # wallet to stakes, at once or by way of tickets
    REFUND = "refund"  # stakes or tickets to wallet: never played
    STAKE_RETURNED = "stake_returned"  # stakes to wallet: played, and won or pushed
    STAKE_LOST = "stake_lost"  # stakes to house
    WIN = "win"  # house to wallet, before commission
    COMMISSION = "commission"  # wallet to commission
    PRIZE = "prize"  # stakes to wallet
    RAKE = "rake"  # stakes to rake
    SHORTFALL = "shortfall"  # receivable to wallet: what could not be taken back
    REPAYMENT = "repayment"  # wallet to receivable
    WRITE_OFF = "write_off"  # write-offs to receivable, or back
    TRANSFER_IN = "transfer_in"  # transfers to wallet
    TRANSFER_OUT = "transfer_out"  # wallet to transfers, at once or by way of held
    WITHDRAWAL_HELD = "withdrawal_held"  # wallet to held
    WITHDRAWAL_RELEASED = "withdrawal_released"  # held to wallet: never paid
    WITHDRAWAL_PAID = "withdrawal_paid"  # held to clearing
    WITHDRAWAL_RETURNED = "withdrawal_returned"  # clearing to wallet: paid, and sent back
    CHARGEBACK = "chargeback"  # wallet to clearing
    CHARGEBACK_REVERSED = "chargeback_reversed"  # clearing to wallet
    FEE = "fee"  # fees to clearing: what a provider keeps
    PROVIDER_SETTLEMENT = "provider_settlement"  # bank to clearing: what a provider pays out
    PROVIDER_TOP_UP = "provider_top_up"  # clearing to bank: what a provider draws
    OPENING_BALANCE = "opening_balance"  # opening to wallet: brought from another system
    REFILL = "refill"  # play money to wallet
    CHIPS_ISSUED = "chips_issued"
    CHIPS_WON = "chips_won"
    CHIPS_RETIRED = "chips_retired"


# By its kind, how a player's payment is entered between their wallet and a clearing account.
PLAYER_PAYMENTS = {
    "deposit": EntryKind.DEPOSIT,
    "withdrawal": EntryKind.WITHDRAWAL,
    "chargeback": EntryKind.CHARGEBACK,
    "reversal": EntryKind.CHARGEBACK_REVERSED,
    "return": EntryKind.WITHDRAWAL_RETURNED,
}
# By its kind, the transaction of a payment between the house and a provider.
HOUSE_PAYMENTS = {
    "settlement": TransactionKind.PROVIDER_SETTLEMENT,
    "top_up": TransactionKind.PROVIDER_TOP_UP,
    "fee": TransactionKind.PROVIDER_FEE,
    "fee_refund": TransactionKind.PROVIDER_FEE_REFUND,
}


def wallet(player: str, currency: str) -> AccountName:
    return AccountName(AccountKind.WALLET, player, currency)


def receivable(player: str, currency: str) -> AccountName:
    return AccountName(AccountKind.RECEIVABLE, player, currency, may_overdraw=True)


def tickets(player: str, currency: str) -> AccountName:
    """The fees of a player's tickets that wait for a seat."""
    return AccountName(AccountKind.TICKETS, player, currency)


def held(player: str, currency: str) -> AccountName:
    """A player's money that is on its way out: withdrawals not yet paid, and the outbox."""
    return AccountName(AccountKind.HELD, player, currency)


def clearing(currency: str, provider: str | None = None) -> AccountName:
    """That of a payment provider, by its id, or else the cash desk's."""
    return AccountName(AccountKind.CLEARING, provider or "cashier", currency, may_overdraw=True)


def fees(currency: str, provider: str) -> AccountName:
    return AccountName(AccountKind.FEES, provider, currency, may_overdraw=True)


def bank(currency: str) -> AccountName:
    """The house's bank, as far as providers have paid into it or drawn from it."""
    return AccountName(AccountKind.BANK, "operator", currency, may_overdraw=True)


def house_payment(kind: str, provider: str, currency: str, amount: int) -> tuple[Leg, ...]:
    """The legs of one of `HOUSE_PAYMENTS`. A negative amount takes that much of it back."""
    theirs, charged = clearing(currency, provider), fees(currency, provider)
    debited, credited, entry = {
        "settlement": (bank(currency), theirs, EntryKind.PROVIDER_SETTLEMENT),
        "top_up": (theirs, bank(currency), EntryKind.PROVIDER_TOP_UP),
        "fee": (charged, theirs, EntryKind.FEE),
        "fee_refund": (theirs, charged, EntryKind.FEE),
    }[kind]
    return transfer(debited, credited, amount, entry)


def adjustments(currency: str) -> AccountName:
    return AccountName(AccountKind.ADJUSTMENTS, "cashier", currency, may_overdraw=True)


def write_offs(currency: str) -> AccountName:
    return AccountName(AccountKind.WRITE_OFFS, "cashier", currency, may_overdraw=True)


def operator_wallet(currency: str, operator: str) -> AccountName:
    """What has been moved to and from the wallets that this operator keeps."""
    return AccountName(AccountKind.TRANSFERS, operator, currency, may_overdraw=True)


def seamless_legs(
    kind: str, operator: str, player: str, currency: str, amount: int
) -> tuple[Leg, ...]:
    """Of money that comes from an operator's wallet, waits in the outbox, or goes back."""
    theirs, own = operator_wallet(currency, operator), wallet(player, currency)
    if kind == TransactionKind.SEAMLESS_DEBIT:
        return transfer(theirs, own, amount, EntryKind.TRANSFER_IN)
    waiting = held(player, currency)
    source, target = (own, waiting) if kind == TransactionKind.SEAMLESS_HELD else (waiting, theirs)
    return transfer(source, target, amount, EntryKind.TRANSFER_OUT)


def opening(currency: str) -> AccountName:
    return AccountName(AccountKind.OPENING, "operator", currency, may_overdraw=True)


def play_money() -> AccountName:
    """Where all play money comes from."""
    return AccountName(AccountKind.PLAY_MONEY, "operator", PLAY_MONEY, may_overdraw=True)


def chip_bank(match_id: str) -> AccountName:
    return AccountName(AccountKind.CHIP_BANK, match_id, CHIPS, may_overdraw=True)


def chip_stack(match_id: str, player: str) -> AccountName:
    return AccountName(AccountKind.CHIP_STACK, f"{match_id}/{player}", CHIPS)


class Books(Struct, frozen=True, dict=True):
    """One table's accounts. Each table has its own, so that no row is hot across tables."""

    table_id: str
    currency: str

    def of(self, currency: str | None) -> "Books":
        """The same table's, in another currency that it takes. None is its own."""
        return _books(self.table_id, currency) if currency else self

    def wallet(self, player: str) -> AccountName:
        return wallet(player, self.currency)

    def receivable(self, player: str) -> AccountName:
        return receivable(player, self.currency)

    @cached_property
    def stakes(self) -> AccountName:
        return AccountName(AccountKind.STAKES, self.table_id, self.currency)

    @cached_property
    def house(self) -> AccountName:
        return AccountName(AccountKind.HOUSE, self.table_id, self.currency, may_overdraw=True)

    @cached_property
    def commission(self) -> AccountName:
        return AccountName(AccountKind.COMMISSION, self.table_id, self.currency)

    @cached_property
    def rake(self) -> AccountName:
        return AccountName(AccountKind.RAKE, self.table_id, self.currency)

    def stake(self, wager_id: str, player: str, amount: int) -> Posting:
        legs = transfer(self.wallet(player), self.stakes, amount, EntryKind.STAKE)
        return Posting(f"stake:{wager_id}", TransactionKind.STAKE, legs, wager_id)

    def stake_ticket(self, ticket_id: str, player: str, amount: int) -> Posting:
        legs = transfer(tickets(player, self.currency), self.stakes, amount, EntryKind.STAKE)
        return Posting(ticket_end_key(ticket_id), TransactionKind.STAKE, legs, ticket_id)

    def refund(self, wager_id: str, player: str, amount: int, kind: TransactionKind) -> Posting:
        legs = transfer(self.stakes, self.wallet(player), amount, EntryKind.REFUND)
        return Posting(closing_key(wager_id), kind, legs, wager_id)


_books = lru_cache(maxsize=1024)(Books)


def closing_key(wager_id: str) -> str:
    """Settling, cancelling and voiding share one key, so the ledger pays a wager out only once."""
    return f"close:{wager_id}"


def ticket_end_key(ticket_id: str) -> str:
    """Seating and returning share one key, so the ledger lets a ticket's fee go only once."""
    return f"ticket_end:{ticket_id}"
