"""Roles: the only place where permissions are grouped. Lower layers check permissions alone.

The fifth role, player, is no group: it is having a Player record, which staff never do.
"""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

SEE_PLAY = [
    "rummy.view_tier",
    "tables.view_table",
    "tables.view_deal",
    "tables.view_match",
    "tables.view_wager",
]
SEE_LEDGER = ["ledger.view_account", "ledger.view_transaction", "ledger.view_entry"]
EVIDENCE = ["audit.view_auditrun", "audit.start_audit", "audit.view_seal", "audit.export_evidence"]
SEE_FEED = ["feed.read_feed", "feed.read_alerts", "feed.view_webhook", "feed.view_delivery"]
SEE_PAYMENTS = [
    "payments.view_provider",
    "payments.view_payment",
    "payments.view_withdrawalrequest",
]
SEE_COMPLIANCE = ["cases.view_case", "cases.view_monthclose"]
SEE_FILES = ["imports.view_import", "statements.view_statement"]
BRING_FILES = ["imports.add_import", "statements.add_statement", "statements.explain_break"]
BOOK_BREAKS = ["payments.request_booking", "payments.approve_booking"]
SEE_WALLETS = ["seamless.view_movement", "wallets.view_reconciliation"]
WORK_WALLETS = [*SEE_WALLETS, "seamless.handle_movement", "wallets.add_reconciliation"]

ROLES: dict[str, list[str]] = {
    "manager": [
        *SEE_PLAY,
        *SEE_LEDGER,
        *SEE_FEED,
        *SEE_PAYMENTS,
        *SEE_FILES,
        *BRING_FILES,
        *WORK_WALLETS,
        *BOOK_BREAKS,
        *SEE_COMPLIANCE,
        "cases.handle_case",
        "cases.close_month",
        "reports.change_accountcode",
        "imports.approve_import",
        "payments.add_provider",
        "payments.second_withdrawal",
        "feed.manage_webhook",
        "tables.manage_table",
        "audit.view_auditrun",
        "audit.acknowledge_fault",
        "runtime.view_rollback",
        "runtime.confirm_rollback",
        "tables.view_event",
        "players.view_player",
        "players.view_operator",
        "players.manage_operator",
        "players.add_note",
        "players.protect_player",
        "players.suspend_player",
        "players.erase_player",
        "players.add_test_account",
        "players.request_adjustment",
        "players.approve_adjustment",
        "players.request_write_off",
        "staff.view_approval",
        "staff.view_stafflog",
        "users.view_token",
        "users.issue_token",
        "users.unlock_user",
    ],
    "dealer": ["tables.view_table", "tables.view_deal", "tables.deal_cards", "staff.view_approval"],
    "cashier": [
        *SEE_PAYMENTS,
        *SEE_FILES,
        *BRING_FILES,
        *WORK_WALLETS,
        "payments.handle_withdrawal",
        "payments.second_withdrawal",
        "payments.record_chargeback",
        "payments.record_settlement",
        "payments.request_booking",
        "runtime.view_rollback",
        "players.view_player",
        "players.view_operator",
        "players.add_player",
        "players.edit_player",
        "players.export_player",
        "operators.launch_player",
        "operators.transfer_money",
        "players.add_note",
        "players.move_cash",
        "players.protect_player",
        "players.request_adjustment",
        "staff.view_approval",
        "users.reset_player_password",
    ],
    "auditor": [
        *SEE_PLAY,
        *SEE_LEDGER,
        "tables.view_event",
        *SEE_FILES,
        *SEE_WALLETS,
        *SEE_COMPLIANCE,
        "tables.audit_log",
        "runtime.view_rollback",
        *EVIDENCE,
        *SEE_PAYMENTS,
        *SEE_FEED,
        "players.view_player",
        "players.view_operator",
        "staff.view_approval",
        "staff.view_stafflog",
        "users.view_user",
        "users.view_token",
    ],
}


def install_roles(**_: Any) -> None:
    """Runs after every migration, so that the groups always hold exactly these permissions."""
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0)
    permissions = {
        f"{permission.content_type.app_label}.{permission.codename}": permission
        for permission in Permission.objects.select_related("content_type")
    }
    for role, names in ROLES.items():
        group = Group.objects.get_or_create(name=role)[0]
        group.permissions.set(permissions[name] for name in names)
