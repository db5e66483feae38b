"""Tries every admin page and API route as every role, against who_may.txt."""

import re
from datetime import timedelta
from itertools import product
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import UUID

import pytest
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve
from rest_framework.views import APIView

from casino.adminkit.pages import Page
from casino.api import inputs
from casino.audit.models import AuditRun
from casino.audit.tasks import request_audit
from casino.books.reports.files.downloads import start_beancount
from casino.evidence.seals.store import seal_waiting_rows
from casino.evidence.tree import head
from casino.jobs.models import Job
from casino.operators.feed import webhooks
from casino.payments.statements.models import Break
from casino.players.adjustments import request_adjustment
from casino.players.models import Player
from casino.staff.models import StaffLog
from casino.tables import heartbeats
from casino.tables.models import Deal, Event, Table, Wager
from casino.tables.rummy.models import Tier
from casino.tables.rummy.separations import keep_apart
from casino.users import tokens
from ledger import sql
from ledger.models import Entry
from tests.support.files import files_in_hand
from tests.support.months import unchecked_close
from tests.support.operators import Site
from tests.support.outbox import outbox_in_hand
from tests.support.people import staff

pytestmark = pytest.mark.slow

LETTERS = {
    "anonymous": "n",
    "asha": "p",
    "dealer": "d",
    "cashier": "c",
    "manager": "m",
    "auditor": "a",
    "administrator": "s",
    "integration": "t",
}
GROUPS = {"all": "npdcmast", "users": "pdcmast", "staff": "dcmas", "nobody": "0", "-": ""}
# Enough for many forms to go through, if they are let.
FORM = {"reason": "Why not", "decision": "approve", "amount": "5", "currency": "INR", "text": "Hi"}
# Bookkeeping of the request itself.
ALWAYS_WRITTEN = {"api_idempotencykey", "django_session", "users_allowance"}
ROWS_WRITTEN = """
    SELECT relname, pg_stat_get_xact_tuples_inserted(oid) + pg_stat_get_xact_tuples_updated(oid)
                    + pg_stat_get_xact_tuples_deleted(oid)
    FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
"""


class Rule(NamedTuple):
    address: str
    get: str
    post: str


def read_rules():
    for line in Path(__file__).with_name("who_may.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            pattern, *who = line.split()
            for parts in product(*(part.split("|") for part in re.split(r"[][]", pattern))):
                yield Rule("".join(parts), *(GROUPS.get(names, names) for names in who))


def routes_in(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if hasattr(pattern, "url_patterns"):
            yield from routes_in(pattern.url_patterns, route)
        else:
            yield route


@pytest.fixture
def rules(baccarat, rummy, asha, ravi, cashier, manager, auditor, clock, settings):
    """With real records in the addresses, so that a 404 cannot pass for a refusal."""
    settings.CASINO_SELF_REGISTRATION = settings.CASINO_DEMO = True
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    settings.CASINO_METRICS_TOKEN = "only for the scraper"
    baccarat.wager(asha, banker=1000)
    deal, match = baccarat.deal("2S 9H 3D KC"), rummy.seat(asha, ravi)
    player = Player.objects.get(pk=asha.id)
    approval = request_adjustment(
        player=player, amount=5, currency="INR", reason="Goodwill", by=cashier.user
    )
    entry = Entry.objects.first()
    tier = manager.post("rummy/tiers", name="Low", currency="INR")["id"]
    rival = Player.objects.get(pk=ravi.id)
    provider = manager.post("providers", code="upi", name="UPI")
    paid = {"provider": "upi", "provider_reference": "pay_1"}
    deposit = cashier.post(f"players/{asha.id}/deposits", amount=500, currency="INR", **paid)
    settings.CASINO_LARGE_WITHDRAWAL = {"INR": 1}  # so that a manager may be its second
    withdrawal = asha.post("me/withdrawal-requests", amount=100, currency="INR")["id"]
    cashier.post(f"withdrawal-requests/{withdrawal}/approve")
    records = {
        **outbox_in_hand(manager, player),
        **files_in_hand(cashier),
        "break": Break.objects.earliest("id").id,
        "case": asha.post("me/complaints", text="Slow")["id"],
        "close": unchecked_close(manager).pk,
        "provider": provider["id"],
        "operator": manager.get("operators/operator")["id"],
        "deposit": deposit["id"],
        "chargeback": cashier.post("chargebacks", amount=100, reason="Disputed", **paid)["id"],
        "withdrawal": withdrawal,
        "table": UUID(baccarat.id),
        "rummy": rummy.id,
        "tier": tier,
        "ticket": asha.post("rummy/queue", tier_id=tier)["id"],
        "invitation": asha.post("rummy/invitations", tier_id=tier)["code"],
        "separation": keep_apart(player=player, rival=rival, reason="Kin", by=manager.user).pk,
        "deal": deal,
        "match": match,
        "wager": Wager.objects.first().pk,
        "event": Event.objects.first().pk,
        "player": player.pk,
        "pair": f"player={asha.id}&rival={ravi.id}",
        "approval": approval.pk,
        "entry": entry.pk,
        "account": entry.account_id,
        "transaction": entry.transaction_id,
        "member": staff("dealer").id,
        "token": tokens.mint(manager.user, timedelta(days=1), name="Screen", scopes=[])[0].pk,
        "log_entry": StaffLog.objects.first().pk,
        "audit": request_audit(by=auditor.user, only_new=False).pk,
        "job": start_beancount(by=manager.user).pk,
        "webhook": webhooks.create(url="http://127.0.0.1:9/", types=[], by=manager.user).pk,
        "mailing": manager.post("me/mail/reports", report="games", every="day")["id"],
        "today": clock.time.date(),
    }
    Job.objects.update(status="done", file_name="ledger.beancount")
    AuditRun.objects.update(status="interrupted")
    seal_waiting_rows()
    days = dict.fromkeys(("first_day", "last_day"), records["today"])
    records["sample"] = urlencode(days | {"checkpoint": head.grow(), "seed": "dice", "count": 1})
    heartbeats.beat(heartbeats.Process.WORKER)
    return [rule._replace(address=rule.address.format(**records)) for rule in read_rules()]


def fields_for(address):
    """Those that the route has, since it would refuse any other before it did anything."""
    view = resolve(urlsplit(address).path).func.view_class
    outline = inputs.takes(view, "post").body if hasattr(view, "post") else None
    known = outline.fields if outline else ["reason"]
    return {name: value for name, value in FORM.items() if name in known}


class Visitor:
    """Shows a token to the API, and a session to everything else."""

    def __init__(self, token=None, user=None):
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.signed_in = Client()
        if user:
            self.signed_in.force_login(user)
        self.client = Client()

    def send(self, method, address):
        """The response, and the tables that were written to. The change is then undone."""
        with transaction.atomic():
            before = writes()
            response = self._send(method, address)
            written = {table for table, count in writes().items() if count > before[table]}
            transaction.set_rollback(True)
        return response, written - ALWAYS_WRITTEN

    def _send(self, method, address):
        send = getattr(self.client, method)
        self.client.cookies.clear()
        if address.startswith("/api/"):
            body = {}
            if method == "post":
                body = {"data": fields_for(address), "content_type": "application/json"}
            return send(address, **body, headers=self.headers | {"Idempotency-Key": "key"})
        self.client.cookies.load({name: c.value for name, c in self.signed_in.cookies.items()})
        return send(address, FORM if method == "post" else None, headers=self.headers)


@pytest.fixture
def visitor(request, administrator):
    def of(role):
        if role == "anonymous":
            return Visitor()
        if role == "integration":
            return Visitor(tokens.mint(administrator.user, timedelta(days=1), scopes=["watch"])[1])
        person = request.getfixturevalue(role)
        return Visitor(person.token, person.user)

    return of


def writes():
    return dict(sql.run(ROWS_WRITTEN))


def verdict(response, method):
    status, leads_to = response.status_code, response.get("Location", "")
    # A 404 is how a page hides a record. Signing out leads a stranger to the home page.
    if status in (401, 403, 404) or leads_to.startswith("/admin/login/?next="):
        return "refused"
    if leads_to == "/admin/" and response.wsgi_request.path.endswith("/logout/"):
        return "refused"
    return "let in" if status < 400 or (method == "post" and status in (400, 409)) else status


def test_every_route_has_a_rule(rules):
    matches = [(resolve(urlsplit(rule.address).path), rule) for rule in rules]
    assert set(routes_in(get_resolver().url_patterns)) - {m.route for m, _ in matches} == set()
    for match, rule in matches:
        view = getattr(match.func, "view_class", None)
        if view and issubclass(view, APIView | Page):
            assert hasattr(view, "get") == bool(rule.get), rule
            assert hasattr(view, "post") == bool(rule.post), rule


@pytest.mark.parametrize("role", LETTERS)
def test_a_role_is_let_in_where_the_table_says_and_nowhere_else(rules, visitor, role):
    caller, surprises = visitor(role), []
    for rule, method in product(rules, ["get", "post"]):
        if allowed := getattr(rule, method):
            response, written = caller.send(method, rule.address)
            expected = "let in" if LETTERS[role] in allowed else "refused"
            if verdict(response, method) != expected or (expected == "refused" and written):
                surprises.append(f"{method} {rule.address}: {response.status_code} {written or ''}")
    assert not surprises, "\n".join(surprises)


def test_an_operators_token_reaches_nothing_of_anothers_by_any_route(rules, administrator):
    """Every record in the addresses is the first operator's, or the house's."""
    scopes = ["protect_players", "suspend_players", "export_players", "erase_players"]
    caller = Visitor(Site(administrator, "acme", *scopes).token)
    ids = {id for rule in rules for id in re.findall(r"[0-9a-f-]{36}", rule.address)}
    public = (
        Table.objects,
        Tier.objects,
        Deal.objects.filter(match=None),
        Event.objects.filter(version=1),
    )
    offered = {str(id) for rows in public for id in rows.values_list("id", flat=True)}
    open_to_all = {rule.address for rule in rules if "n" in rule.get + rule.post}
    reached = set()
    for rule, method in product(rules, ["get", "post"]):
        if getattr(rule, method) and rule.address not in open_to_all:
            response, written = caller.send(method, rule.address)
            if verdict(response, method) != "refused" or written:
                reached.add(f"{method} {rule.address.removeprefix('/api/v1/')}")
                text = response.content.decode()
                assert [one for one in (*ids - offered, "asha", "ravi") if one in text] == [], rule
    own = ("players", "transfers", "movements", "outbox", "feed", "webhooks", "me/operator")
    reads = {f"get {route}" for route in own}
    assert reached == reads | {"post players", "post webhooks", "post auth/logout"}


def changes_by(caller, rules):
    posts = {rule.address: caller.send("post", rule.address)[1] for rule in rules}
    # Open to anyone, and so no power of a role.
    return {
        address: tables for address, tables in posts.items() if tables and "demo" not in address
    }


def test_an_auditor_can_sign_out_and_ask_for_audits_and_files_and_nothing_else(rules, visitor):
    changes = changes_by(visitor("auditor"), rules)
    assert {one for one in changes if "/months/" not in one} <= {
        "/admin/logout/",
        "/api/v1/auth/logout",
        "/admin/audit/start/",
        "/api/v1/audits",
        "/api/v1/ledger/beancount",
    }
    logs = {"staff_stafflog", "ledger_unsealedrow"}
    assert set().union(*changes.values()) - logs <= {"audit_auditrun", "jobs_job", "users_token"}


def test_the_same_posts_from_an_administrator_move_money_and_change_tables(rules, visitor):
    changes = changes_by(visitor("administrator"), [rule for rule in rules if rule.post])
    assert {"ledger_entry", "tables_event", "staff_approval"} <= set().union(*changes.values())


def test_a_password_without_enrolment_opens_no_page(rules, visitor, settings):
    settings.CASINO_STAFF_OTP = "required"
    caller = visitor("administrator")
    reached = {
        rule.address
        for rule, method in product(rules, ["get", "post"])
        if rule.address.startswith("/admin/")
        and caller.send(method, rule.address)[0].get("Location") != "/admin/access/authenticator/"
    }
    assert reached == {"/admin/login/", "/admin/logout/", "/admin/access/authenticator/"}


def test_no_stock_page_edits_access_or_shows_its_secrets():
    apps = {model._meta.app_label for model in admin.site._registry}
    assert not apps & {"auth", "axes", "otp_totp", "sessions", "users"}
