"""What an integration token may be used for. A scope only narrows what its issuer may do."""

from collections.abc import Iterable
from dataclasses import dataclass

from casino.users.models import OPERATOR_SITE, User
from casino.users.roles import EVIDENCE, SEE_LEDGER, SEE_PAYMENTS, WORK_WALLETS


@dataclass(frozen=True)
class Scope:
    label: str
    permissions: tuple[str, ...]


# None of these is the second to approve, or touches staff's access: that takes a person.
SCOPES = {
    "watch": Scope("Watch tables as a spectator", ()),
    "read_players": Scope("Look up players and their limits", ("players.view_player",)),
    "read_ledger": Scope("Read the ledger and the reports", (*SEE_LEDGER,)),
    "account_codes": Scope(
        "Set the general journal's account codes", (*SEE_LEDGER, "reports.change_accountcode")
    ),
    "read_feed": Scope(
        "Read the feed of all money, play and changes to players", ("feed.read_feed",)
    ),
    "alerts": Scope(
        "Read your alerts, which may name players; with the feed or webhooks, get them there",
        ("feed.read_alerts",),
    ),
    "webhooks": Scope(
        "Add, replay and disable webhooks, which are sent that feed",
        ("feed.view_webhook", "feed.manage_webhook"),
    ),
    "run_tables": Scope(
        "Run and void tables, ask for corrections, stop the floor, and keep pairs apart",
        ("tables.manage_table", "tables.view_deal"),
    ),
    "deal": Scope(
        "Open and close betting, enter cards, and ask for corrections",
        ("tables.deal_cards", "tables.view_deal"),
    ),
    "cash_desk": Scope(
        "Register players, take deposits and pay withdrawals",
        ("players.view_player", "players.add_player", "players.move_cash"),
    ),
    "read_payments": Scope("Read providers, their payments and withdrawals", (*SEE_PAYMENTS,)),
    "providers": Scope(
        "Add payment providers", ("payments.view_provider", "payments.add_provider")
    ),
    "payouts": Scope(
        "Approve, reject and pay the withdrawals that players ask for",
        (*SEE_PAYMENTS, "payments.handle_withdrawal"),
    ),
    "chargebacks": Scope(
        "Record and reverse chargebacks", (*SEE_PAYMENTS, "payments.record_chargeback")
    ),
    "settlements": Scope(
        "Record providers' settlements and their own fees",
        (*SEE_PAYMENTS, "payments.record_settlement"),
    ),
    "bookings": Scope(
        "Ask to book breaks and late payouts, which a person approves",
        (*SEE_PAYMENTS, "statements.view_statement", "payments.request_booking"),
    ),
    "operator_site": Scope(
        "Register, change, launch and sign out players, and transfer their money",
        OPERATOR_SITE,
    ),
    "export_players": Scope(
        "Download all that is held about a player", ("players.view_player", "players.export_player")
    ),
    "suspend_players": Scope(
        "Suspend, reinstate and close accounts", ("players.view_player", "players.suspend_player")
    ),
    "erase_players": Scope(
        "Erase closed accounts", ("players.view_player", "players.erase_player")
    ),
    "protect_players": Scope(
        "Set limits and exclusions", ("players.view_player", "players.protect_player")
    ),
    "test_accounts": Scope(
        "Register test accounts", ("players.view_player", "players.add_test_account")
    ),
    "notes": Scope("Add notes about players", ("players.view_player", "players.add_note")),
    "adjustments": Scope(
        "Ask for adjustments, which a person approves",
        ("players.view_player", "players.request_adjustment"),
    ),
    "write_offs": Scope(
        "Ask to write off debts, which a person approves",
        ("players.view_player", "players.request_write_off"),
    ),
    "imports": Scope(
        "Upload lists of players, and ask a person to approve their import",
        ("imports.view_import", "imports.add_import"),
    ),
    "statements": Scope(
        "Reconcile providers' statements, and explain their breaks",
        ("statements.view_statement", "statements.add_statement", "statements.explain_break"),
    ),
    "wallets": Scope(
        "Watch seamless wallets' outbox, and reconcile operators' files", (*WORK_WALLETS,)
    ),
    "read_cases": Scope("Read complaints and suspicions", ("cases.view_case",)),
    "handle_cases": Scope(
        "Assign cases, add notes and links, close and release them",
        ("cases.view_case", "cases.handle_case"),
    ),
    "read_staff_log": Scope(
        "Read the staff log, whose reasons and notes may name people", ("staff.view_stafflog",)
    ),
    "audit": Scope(
        "Read all play, run audits and export evidence",
        ("tables.view_deal", "tables.audit_log", *EVIDENCE),
    ),
}


# Those whose routes keep an operator's token to what is that operator's own.
OF_OPERATORS = (
    *("operator_site", "read_feed", "webhooks", "read_players"),
    *("protect_players", "suspend_players", "export_players", "erase_players"),
)


def permissions_in(scopes: Iterable[str]) -> frozenset[str]:
    """A scope that no longer exists allows nothing."""
    return frozenset(name for key in scopes if key in SCOPES for name in SCOPES[key].permissions)


def within_reach_of(user: User) -> dict[str, Scope]:
    return {key: scope for key, scope in SCOPES.items() if user.has_perms(scope.permissions)}
