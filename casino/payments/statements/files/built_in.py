"""The layouts of providers' own reports. docs/statement-files.md says where each is described."""

from typing import NamedTuple

from msgspec.structs import replace

from casino.payments.statements.files.layouts import Layout
from casino.payments.statements.files.words import meanings_of


class BuiltIn(NamedTuple):
    """It is known by having every heading in `known_by`. A heading's currency is left out.

    `columns` has each field's headings, the best first. All that are there make up the fee.
    With `unix_times`, it is only the file whose dates are those.
    `frame` has the first cells of rows that are no lines. That of `footer` states a balance.
    """

    title: str
    known_by: tuple[str, ...]
    columns: dict[str, tuple[str, ...]]
    layout: Layout
    unix_times: bool = False
    frame: tuple[str, ...] = ()
    footer: "Footer | None" = None


class Footer(NamedTuple):
    """A row's first cell, and the places of the cells that state the closing balance."""

    tag: str
    currency: int
    direction: int
    balance: int


def _columns(**headings: str) -> dict[str, tuple[str, ...]]:
    return {name: tuple(text.split(", ")) for name, text in headings.items()}


def _event_codes(*groups: int) -> str:
    return ", ".join(f"T{group:02}{number:02}" for group in groups for number in range(30))


# Money that a provider holds back is still owed to the house, so holds and reserves are ignored.
STRIPE = BuiltIn(
    "Stripe's itemized balance report",
    ("reporting_category", "gross", "fee"),
    _columns(
        reference="source_id",
        original_reference="charge_id",
        other_reference="balance_transaction_id",
        type="reporting_category",
        amount="gross",
        fee="fee",
        currency="currency",
        date="created_utc, created, effective_at_utc, effective_at",
    ),
    Layout(
        signs="signed",
        fee_sign="positive",
        types=meanings_of(
            withdrawal="refund",
            chargeback="dispute",
            reversal="dispute_reversal",
            settlement="payout, payout_reversal, topup, topup_reversal",
            fee="fee, network_cost, tax",
            other="charge_failure, partial_capture_reversal, refund_failure, other_adjustment",
            ignore="risk_reserved_funds, payout_minimum_balance_hold, "
            "payout_minimum_balance_release",
        ),
    ),
)
PAYPAL_ACTIVITY = BuiltIn(
    "PayPal's activity download",
    ("Date", "Time", "TimeZone", "Gross", "Net", "Transaction ID"),
    _columns(
        reference="Transaction ID",
        original_reference="Reference Txn ID",
        type="Type, Description",
        status="Status",
        amount="Gross",
        direction="Balance Impact",
        fee="Fee",
        currency="Currency",
        date="Date",
        time="Time",
        time_zone="TimeZone",
        balance="Balance",
    ),
    Layout(
        signs="signed",
        fee_sign="negative",
        types=meanings_of(
            payment="General Payment, Express Checkout Payment, Website Payment, Mobile Payment, "
            "Mass Pay Payment, Subscription Payment, PreApproved Payment Bill User Payment, "
            "Direct Credit Card Payment, Virtual Terminal Payment",
            withdrawal="Payment Refund",
            dispute="Chargeback, Chargeback Reversal, Payment Reversal, "
            "Reimbursement of Chargeback, Instant Payment Review (IPR) reversal",
            settlement="General Withdrawal, User Initiated Withdrawal, Auto-sweep, "
            "Bank Deposit to PP Account, Reversal of ACH Withdrawal Transaction, "
            "Reversal of ACH Deposit",
            fee="Chargeback Fee, Dispute Fee, Payment Fee, Partner Fee, Fee Reversal, Fee Refund",
            other="General Currency Conversion, User Initiated Currency Conversion, "
            "General Account Correction, General Credit Card Deposit, "
            "General Credit Card Withdrawal",
            ignore="Shopping Cart Item, Order, General Authorization, Void of Authorization, "
            "Hold on Balance for Dispute Investigation, Hold on Available Balance, "
            "Cancellation of Hold for Dispute Resolution, General Account Hold, "
            "Account Hold for Open Authorization, Reversal of General Account Hold, "
            "Payment Hold, Payment Release, Payment Review Hold, Payment Review Release, "
            "Reserve Hold, Reserve Release",
            **{"return": "Mass Pay Reversal, Mass Pay Refund"},
        ),
        # A payment that was undone later did move money, and what undid it has its own row.
        statuses=meanings_of(
            completed="Cleared, Reversed, Refunded, Partially Refunded, Returned",
            pending="Uncleared",
        ),
    ),
)
PAYPAL_SETTLEMENT = BuiltIn(
    "PayPal's settlement report",
    ("CH", "Transaction Event Code", "Gross Transaction Amount"),
    _columns(
        reference="Transaction ID",
        original_reference="PayPal Reference ID",
        type="Transaction Event Code",
        amount="Gross Transaction Amount",
        direction="Transaction Debit or Credit",
        currency="Gross Transaction Currency",
        fee="Fee Amount",
        fee_direction="Fee Debit or Credit",
        net_currency="Fee Currency",
        date="Transaction Initiation Date",
    ),
    Layout(
        units="hundredths",
        types=meanings_of(
            payment=_event_codes(0),
            fee=f"{_event_codes(1)}, T1108, T1109",
            settlement=f"{_event_codes(3, 4, 17)}, T1101, T1104, T2001",
            withdrawal="T1107",
            dispute="T1106, T1116, T1201, T1202, T1205, T1207, T1208",
            other=f"{_event_codes(2, 5, 6, 7, 8, 9, 14, 19)}, T1100, T1200, T1203, T2000, T9900",
            ignore=f"{_event_codes(13, 15, 21, 98)}, T1105, T1110, T1111",
            **{"return": "T1114, T1115"},
        ),
    ),
    frame=("RH", "FH", "SH", "SF", "SC", "RF", "RC", "FF"),
    footer=Footer("SF", currency=1, direction=12, balance=13),
)
ADYEN = BuiltIn(
    "Adyen's settlement details report",
    ("Psp Reference", "Gross Debit (GC)", "Net Credit (NC)"),
    _columns(
        reference="Psp Reference",
        other_reference="Modification Reference",
        type="Type",
        debit="Gross Debit (GC)",
        credit="Gross Credit (GC)",
        currency="Gross Currency",
        net_debit="Net Debit (NC)",
        net_credit="Net Credit (NC)",
        net_currency="Net Currency",
        fee="Commission (NC), Markup (NC), Scheme Fees (NC), Interchange (NC)",
        date="Creation Date",
        time_zone="TimeZone",
    ),
    Layout(
        fee_sign="positive",
        types=meanings_of(
            deposit="Settled",
            withdrawal="PaidOut",
            refund="Refunded",
            chargeback="SecondChargeback",
            settlement="MerchantPayout, MerchantPayin, MatchedStatement, BankInstructionReturned",
            fee="MiscCosts, PaymentCost, InvoiceDeduction, AuthorisationSchemeFee",
            other="RefundedReversed, SettledReversed, ManualCorrected, InternalCompanyPayout",
            ignore="DepositCorrection, ReserveAdjustment, Balancetransfer",
            **{"return": "PaidOutReversed"},
        ),
    ),
)
RAZORPAY = BuiltIn(
    "Razorpay's settlement recon report",
    ("entity_id", "debit", "credit", "amount"),
    _columns(
        reference="entity_id",
        original_reference="payment_id",
        type="type",
        amount="amount",
        net_debit="debit",
        net_credit="credit",
        fee="fee, fee (exclusive tax)",
        fee_tax="tax",
        currency="currency",
        date="created_at, settled_at",
    ),
    Layout(
        zone="Asia/Kolkata",
        types=meanings_of(withdrawal="refund", dispute="adjustment, dispute", other="transfer"),
    ),
)
RAZORPAY_API = RAZORPAY._replace(
    title="Razorpay's settlement recon, from its API",
    layout=replace(RAZORPAY.layout, units="minor"),
    unix_times=True,
)
SKRILL = BuiltIn(
    "Skrill's account history",
    ("Transaction Details", "[-]", "[+]"),
    _columns(
        reference="ID of the corresponding Skrill transaction, "
        "ID of the coresponding Skrill transaction",
        other_reference="ID",
        type="Type",
        description="Transaction Details",
        status="Status",
        debit="[-]",
        credit="[+]",
        currency="Currency",
        date="Time (CET), Time (UTC)",
        balance="balance",
    ),
    Layout(
        units="fractions",
        fee_words="Fee, Per Transaction Fee",
        types=meanings_of(
            deposit="Receive Money",
            withdrawal="Send Money",
            settlement="Withdraw, Withdrawal, Upload",
        ),
        statuses=meanings_of(pending="scheduled"),
    ),
)
BUILT_IN = (STRIPE, PAYPAL_ACTIVITY, PAYPAL_SETTLEMENT, ADYEN, RAZORPAY_API, RAZORPAY, SKRILL)
