"""The sidebar and the tabs. Each person is shown the pages that they may open, and no others."""

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from django.apps import apps
from django.http import HttpRequest
from django.urls import reverse

from casino.home.search import SearchPage
from casino.jobs.admin import may_have_jobs
from casino.players.operators import has_seamless
from casino.players.protection import floor_switch
from casino.runtime import rollbacks


class Item(NamedTuple):
    title: str
    icon: str
    url_name: str
    permission: str | Callable[[HttpRequest], bool] | None = None

    @property
    def link(self) -> str:
        return reverse(f"admin:{self.url_name}")

    def opens_for(self, request: HttpRequest) -> bool:
        if callable(self.permission):
            return self.permission(request)
        return self.permission is None or request.user.has_perm(self.permission)


class Entry:
    """One line of the sidebar. It leads to the first of its pages, where the rest are tabs."""

    def __init__(self, *pages: Item, title: str = "") -> None:
        self.pages, self.title = pages, title

    def open_to(self, request: HttpRequest) -> list[Item]:
        return [page for page in self.pages if page.opens_for(request)]

    def line(self, request: HttpRequest) -> dict[str, Any] | None:
        pages = self.open_to(request)
        if not pages:
            return None
        first = pages[0]
        title = self.title if self.title and len(pages) > 1 else first.title
        line: dict[str, Any] = {"title": title, "icon": first.icon, "link": first.link}
        if any(request.path.startswith(page.link) for page in pages[1:]):
            line["active"] = True  # the theme sees to the first page
        return line


def may_search(request: HttpRequest) -> bool:
    return SearchPage(request=request).has_permission()


def of_wallets(permission: str) -> Callable[[HttpRequest], bool]:
    return lambda request: request.user.has_perm(permission) and has_seamless()


def records(title: str, icon: str, model: str) -> Item:
    app, name = model.split(".")
    return Item(title, icon, f"{app}_{name}_changelist", f"{app}.view_{name}")


MENU: dict[str, list[Entry]] = {
    "": [
        Entry(Item("Home", "home", "index")),
        Entry(Item("Search", "search", "search_everything", may_search)),
        Entry(records("Approvals", "approval", "staff.approval")),
        Entry(records("Cases", "gavel", "cases.case")),
    ],
    "Floor": [
        Entry(
            records("Tables", "table_restaurant", "tables.table"),
            Item("Exposure", "monitoring", "floor_exposure", "tables.view_table"),
            Item("Rummy lobby", "groups", "rummy_lobby", "rummy.view_tier"),
        ),
        Entry(Item("Dealer console", "keyboard", "baccarat_consoles", "tables.deal_cards")),
        Entry(
            records("Deals", "playing_cards", "tables.deal"),
            records("Matches", "trophy", "tables.match"),
            records("Wagers", "poker_chip", "tables.wager"),
            records("Events", "history", "tables.event"),
        ),
    ],
    "Cashier": [
        Entry(
            records("Players", "group", "players.player"),
            Item("Imports", "upload_file", "imports", "imports.view_import"),
        ),
        Entry(records("Withdrawals", "outbox", "payments.withdrawalrequest")),
        Entry(
            records("Payments", "payments", "payments.payment"),
            Item("Statements", "rule", "statements", "statements.view_statement"),
            records("Providers", "credit_card", "payments.provider"),
            Item(
                "Outbox",
                "outbox",
                "seamless_movement_changelist",
                of_wallets("seamless.view_movement"),
            ),
            Item(
                "Operators' files",
                "rule",
                "reconciliations",
                of_wallets("wallets.view_reconciliation"),
            ),
        ),
    ],
    "Books": [
        Entry(
            Item("Reports", "monitoring", "reports", "ledger.view_entry"),
            Item("Month close", "event_available", "months", "cases.view_monthclose"),
            Item("Account codes", "tag", "account_codes", "ledger.view_entry"),
        ),
        Entry(
            records("Accounts", "account_balance", "ledger.account"),
            records("Transactions", "sync_alt", "ledger.transaction"),
            records("Entries", "receipt_long", "ledger.entry"),
            title="Ledger",
        ),
        Entry(
            records("Audits", "verified", "audit.auditrun"),
            Item("Seals and evidence", "lock", "evidence", "audit.view_seal"),
            Item("Sample", "casino", "sample", "audit.export_evidence"),
            records("Staff log", "assignment", "staff.stafflog"),
            title="Evidence",
        ),
    ],
    "Access": [
        Entry(
            records("Staff", "badge", "users.user"),
            Item("Lock-outs", "lock_clock", "lockouts", "users.unlock_user"),
        ),
        Entry(
            records("Integration tokens", "key", "users.token"),
            records("Webhooks", "webhook", "feed.webhook"),
            records("Operators", "storefront", "players.operator"),
            title="Integrations",
        ),
        Entry(
            Item("My jobs", "account_circle", "jobs", may_have_jobs),
            Item("My mail", "mail", "mail"),
            Item("My authenticator", "phonelink_lock", "authenticator"),
            title="My account",
        ),
    ],
}


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    return [
        {"title": job, "items": [line for entry in entries if (line := entry.line(request))]}
        for job, entries in MENU.items()
    ]


def tabs(request: HttpRequest) -> list[dict[str, Any]]:
    """The pages that share this page's entry. The theme finds a list's tabs by its model, and
    adminkit/page.html asks for them by name."""
    for entry in chain.from_iterable(MENU.values()):
        if any(page.link == request.path for page in entry.pages):
            items = [
                {"title": page.title, "link": page.link, "active": page.link == request.path}
                for page in entry.open_to(request)
            ]
            models = [model._meta.label_lower for model in apps.get_models()]
            return [{"page": "kit", "models": models, "items": items}] if len(items) > 1 else []
    return []


def floor_warning(request: HttpRequest) -> tuple[str, str] | None:
    """In the header of every page, so that nobody wonders why the tables are quiet."""
    if request.user.is_staff and rollbacks.is_unconfirmed():
        return "Unconfirmed restore", "danger"
    stopped = request.user.is_staff and floor_switch.current()
    return ("New play is stopped", "danger") if stopped else None
