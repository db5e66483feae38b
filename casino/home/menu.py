"""The sidebar. Each person is shown the pages that they may open, and no others."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from casino.home.search import SearchPage
from casino.jobs.admin import may_have_jobs
from casino.players import floor_switch


class Item(NamedTuple):
    title: str
    icon: str
    url_name: str
    permission: str | Callable[[HttpRequest], bool] | None = None

    def opens_for(self, request: HttpRequest) -> bool:
        if callable(self.permission):
            return self.permission(request)
        return self.permission is None or request.user.has_perm(self.permission)


def may_search(request: HttpRequest) -> bool:
    return SearchPage(request=request).has_permission()


MENU: dict[str, list[Item]] = {
    "": [
        Item("Home", "home", "index"),
        Item("Search", "search", "search_everything", may_search),
        Item("Approvals", "approval", "staff_approval_changelist", "staff.view_approval"),
        Item("Cases", "gavel", "cases_case_changelist", "cases.view_case"),
        Item("My jobs", "hourglass_top", "jobs", may_have_jobs),
    ],
    "Floor": [
        Item("Tables", "table_restaurant", "tables_table_changelist", "tables.view_table"),
        Item("Rummy lobby", "groups", "rummy_lobby", "rummy.view_tier"),
        Item("Dealer console", "keyboard", "baccarat_consoles", "tables.deal_cards"),
        Item("Players", "group", "players_player_changelist", "players.view_player"),
        Item("Imports", "upload_file", "imports", "imports.view_import"),
    ],
    "Cashier": [
        Item(
            "Withdrawals",
            "outbox",
            "payments_withdrawalrequest_changelist",
            "payments.view_withdrawalrequest",
        ),
        Item("Payments", "payments", "payments_payment_changelist", "payments.view_payment"),
        Item("Statements", "rule", "statements", "statements.view_statement"),
        Item("Providers", "credit_card", "payments_provider_changelist", "payments.view_provider"),
    ],
    "Play": [
        Item("Deals", "playing_cards", "tables_deal_changelist", "tables.view_deal"),
        Item("Matches", "trophy", "tables_match_changelist", "tables.view_match"),
        Item("Wagers", "poker_chip", "tables_wager_changelist", "tables.view_wager"),
        Item("Events", "history", "tables_event_changelist", "tables.view_event"),
    ],
    "Money": [
        Item("Reports", "monitoring", "reports", "ledger.view_entry"),
        Item("Month close", "event_available", "months", "cases.view_monthclose"),
        Item("Accounts", "account_balance", "ledger_account_changelist", "ledger.view_account"),
        Item(
            "Transactions", "sync_alt", "ledger_transaction_changelist", "ledger.view_transaction"
        ),
        Item("Entries", "receipt_long", "ledger_entry_changelist", "ledger.view_entry"),
    ],
    "Evidence": [
        Item("Audits", "verified", "audit_auditrun_changelist", "audit.view_auditrun"),
        Item("Seals and evidence", "lock", "evidence", "audit.view_seal"),
        Item("Staff log", "assignment", "staff_stafflog_changelist", "staff.view_stafflog"),
    ],
    "Access": [
        Item("Staff", "badge", "users_user_changelist", "users.view_user"),
        Item("Integration tokens", "key", "users_token_changelist", "users.view_token"),
        Item("Webhooks", "webhook", "feed_webhook_changelist", "feed.view_webhook"),
        Item("Lock-outs", "lock_clock", "lockouts", "users.unlock_user"),
        Item("My authenticator", "phonelink_lock", "authenticator"),
    ],
}


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    return [{"title": title, "items": _open_to(request, items)} for title, items in MENU.items()]


def floor_warning(request: HttpRequest) -> tuple[str, str] | None:
    """In the header of every page, so that nobody wonders why the tables are quiet."""
    stopped = request.user.is_staff and floor_switch.current()
    return ("New play is stopped", "danger") if stopped else None


def _open_to(request: HttpRequest, items: list[Item]) -> list[dict[str, str]]:
    return [
        {"title": item.title, "icon": item.icon, "link": reverse(f"admin:{item.url_name}")}
        for item in items
        if item.opens_for(request)
    ]
