"""The kinds of account that hold money, as an accountant knows them."""

from typing import NamedTuple

from games.core.books import AccountKind


class Heading(NamedTuple):
    """`path` is its name in plain-text accounting."""

    title: str
    nature: str
    path: str


# In the order of a balance sheet, and then of an income statement.
CHART: dict[str, Heading] = {
    AccountKind.BANK: Heading("Bank", "Asset", "Assets:Bank"),
    AccountKind.CLEARING: Heading("Clearing", "Asset", "Assets:Clearing"),
    AccountKind.TRANSFERS: Heading(
        "Transfers with the operator's site", "Asset", "Assets:Transfers"
    ),
    AccountKind.RECEIVABLE: Heading("Owed by players", "Asset", "Assets:Receivable"),
    AccountKind.WALLET: Heading("Players' wallets", "Liability", "Liabilities:Wallet"),
    AccountKind.STAKES: Heading("Stakes in play", "Liability", "Liabilities:Stakes"),
    AccountKind.TICKETS: Heading("Fees waiting in the lobby", "Liability", "Liabilities:Tickets"),
    AccountKind.HELD: Heading("Held for withdrawals", "Liability", "Liabilities:Held"),
    AccountKind.OPENING: Heading("Imported opening balances", "Equity", "Equity:Opening"),
    AccountKind.HOUSE: Heading("House win", "Income", "Income:House"),
    AccountKind.COMMISSION: Heading("Commission", "Income", "Income:Commission"),
    AccountKind.RAKE: Heading("Rake", "Income", "Income:Rake"),
    AccountKind.FEES: Heading("Provider's fees", "Expense", "Expenses:Fees"),
    AccountKind.ADJUSTMENTS: Heading("Adjustments", "Expense", "Expenses:Adjustments"),
    AccountKind.WRITE_OFFS: Heading("Debts written off", "Expense", "Expenses:WriteOffs"),
}
# Each provider has its own.
OF_PROVIDERS = (AccountKind.CLEARING, AccountKind.FEES)
# The parent of any kind that an app has added, whose nature only its accountant knows.
UNCLASSIFIED = "Equity:Unclassified"
