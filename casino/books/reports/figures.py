"""Each figure is the plain sum of the entries that meet its condition.

A report adds them up and its drill-down lists them, both by the condition here, so the two agree.
`e` is the entry, `a` its account and `t` its transaction.
"""

# The second test follows from the first, but the index `entry_wins` can answer it. Money in any
# currency came in through one of those kinds of account.
_LARGE = """
    abs(e.amount) >= (%(large_wins)s::jsonb ->> a.currency)::bigint AND abs(e.amount) >= (
        SELECT min((%(large_wins)s::jsonb ->> currency)::bigint) FROM ledger_account
        WHERE kind IN ('clearing', 'adjustments', 'transfers', 'opening')
    )
"""


def _in_wallets(*kinds: str) -> str:
    return f"a.kind = 'wallet' AND e.kind IN ({', '.join(map(repr, kinds))})"


def _in_clearing(*kinds: str) -> str:
    return f"a.kind = 'clearing' AND e.kind IN ({', '.join(map(repr, kinds))})"


FIGURES = {
    # Counted where a played stake arrives. A correction's legs cancel out.
    "turnover": (
        "a.kind <> 'stakes' AND e.kind IN ('stake_returned', 'stake_lost', 'prize', 'rake')"
    ),
    "payouts": _in_wallets("stake_returned", "win", "prize"),
    "commission": "a.kind = 'commission'",
    "rake": "a.kind = 'rake'",
    "voids": "a.kind = 'wallet' AND t.kind = 'void'",
    "gross_revenue": "a.kind IN ('house', 'commission', 'rake')",
    "wallets": "a.kind = 'wallet'",
    "in_play": "a.kind IN ('stakes', 'tickets')",
    "held": "a.kind = 'held'",
    "liability": "a.kind IN ('wallet', 'stakes', 'tickets', 'held')",
    "owed": "a.kind = 'receivable'",
    "deposits": _in_wallets("deposit", "refill"),
    # As a wallet sees them: when they are asked for, and again if they are given back.
    "withdrawals": _in_wallets(
        "withdrawal", "withdrawal_held", "withdrawal_released", "withdrawal_returned"
    ),
    "chargebacks": _in_wallets("chargeback", "chargeback_reversed"),
    "clearing": "a.kind = 'clearing'",
    "cleared_deposits": _in_clearing("deposit"),
    "cleared_withdrawals": _in_clearing("withdrawal", "withdrawal_paid", "withdrawal_returned"),
    "cleared_chargebacks": _in_clearing("chargeback", "chargeback_reversed"),
    "fees": _in_clearing("fee"),
    "settled": _in_clearing("provider_settlement", "provider_top_up"),
    "transfers": _in_wallets("transfer_in", "transfer_out"),
    "imported": _in_wallets("opening_balance"),
    "staked": _in_wallets("stake", "refund"),
    "commission_paid": _in_wallets("commission"),
    "net_result": _in_wallets("stake", "refund", "stake_returned", "win", "prize", "commission"),
    "adjustments": _in_wallets("adjustment", "shortfall", "repayment"),
    "interventions": (
        "a.kind IN ('wallet', 'receivable') "
        "AND t.kind IN ('adjustment', 'write_off', 'write_off_reversed', 'correction', 'void')"
    ),
    "shortfalls": f"{_in_wallets('shortfall')} AND t.kind = 'correction'",
    "large_wins": f"{_in_wallets('win', 'prize')} AND {_LARGE}",
    "debits": "e.amount < 0",
    "credits": "e.amount > 0",
}

# The entries of the accounts that stand on one side of the trial balance.
SIDES = {"debit_balances": "balance < 0", "credit_balances": "balance > 0"}


def sums(*names: str) -> str:
    """A SQL column for each figure."""
    return ", ".join(f"{total(name)} AS {name}" for name in names)


def total(name: str) -> str:
    return f"coalesce(sum(e.amount) FILTER (WHERE {FIGURES[name]}), 0)"


def any_of(*names: str) -> str:
    return "(" + " OR ".join(FIGURES[name] for name in names) + ")"
