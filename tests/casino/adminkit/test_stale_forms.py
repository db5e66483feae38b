"""Nothing acts on a state that its user has not seen."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from casino.adminkit.pages import FormPage
from casino.players.protection import floor_switch
from casino.staff.models import Approval
from casino.tables.models import Deal
from tests.casino.users.test_every_route import ALWAYS_WRITTEN, rules, writes
from tests.support.admin_forms import filled_in, said, send
from tests.support.trading import BANKER_WINS, PLAYER_WINS, TIE, correct

__all__ = ["rules"]

STALE = "has changed since you opened this page, so nothing was done"
NAMES_A_RECORD = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-")
# Each has a field of its own for what it showed, and a test beside its page's others.
GUARDED_BY_A_FIELD = {
    "tables_table_settings": "seen",
    "tables_table_rename": "seen",
    "tables_table_void": "target_",
}


@pytest.mark.slow
def test_every_form_about_a_record_does_nothing_once_that_has_changed(
    rules, admin_as, administrator
):
    client, unguarded, swept = admin_as(administrator), [], 0
    for url in (rule.address for rule in rules if "s" in rule.get and "s" in rule.post):
        match = resolve(urlsplit(url).path)
        view = getattr(match.func, "view_class", object)
        if not (issubclass(view, FormPage) and NAMES_A_RECORD.search(url)):
            continue
        page, swept = client.get(url), swept + 1
        if match.url_name in GUARDED_BY_A_FIELD:
            assert f'type="hidden" name="{GUARDED_BY_A_FIELD[match.url_name]}' in page.text
            continue
        sent = filled_in(page)
        shown = [name for name in sent if name.startswith("initial-")]
        if shown:  # it sends only what was changed, so it minds only those fields
            sent |= {shown[0]: "Earlier", shown[0].removeprefix("initial-"): "Mine"}
        before = writes()
        answer = client.post(url, sent | {"state": "earlier"})
        written = {table for table, count in writes().items() if count > before[table]}
        refused = answer.context and "since you opened" in str(answer.context["form"].errors)
        is_sent_back = '<input type="hidden" name="nonce"' in page.text
        if (is_sent_back and 'name="state"' not in page.text) or not sent["state"] or not refused:
            unguarded.append(url)
        assert written <= ALWAYS_WRITTEN, url
    assert (unguarded, swept > 40) == ([], True)


@pytest.mark.slow
def test_every_form_that_comes_after_its_session_says_that_nothing_was_done(rules):
    visitor = Client()
    urls = {rule.address for rule in rules if rule.post and rule.address.startswith("/admin/")}
    silent = {url for url in urls if "nothing was done" not in visitor.post(url, follow=True).text}
    assert silent == {"/admin/login/", "/admin/logout/"}
    assert "nothing was done" not in visitor.get("/admin/months/", follow=True).text


def test_a_limit_that_was_set_meanwhile_is_not_replaced_unseen(asha, cashier, admin_as):
    client, url = admin_as(cashier), f"/admin/players/player/{asha.id}/limit/"
    terms = {"kind": "deposit", "period": "day", "currency": "INR", "reason": "Asked"}
    form = filled_in(client.get(url), amount="500", **terms)
    cashier.post(f"players/{asha.id}/limits", amount=100, **terms)
    assert STALE in client.post(url, form).text
    assert cashier.get(f"players/{asha.id}/limits")["results"][0]["pending"] is None


def test_a_field_that_two_people_change_is_not_overwritten_unseen(asha, cashier, admin_as):
    client, url = admin_as(cashier), f"/admin/players/player/{asha.id}/details/"
    form = filled_in(client.get(url), verification="verified")
    cashier.post(f"players/{asha.id}/profile", verification="rejected")
    refused = client.post(url, form)
    assert "This has changed to “rejected”" in refused.text
    assert cashier.get(f"players/{asha.id}")["verification"] == "rejected"

    assert 'name="initial-verification" value="rejected"' in refused.text
    client.post(url, form | {"initial-verification": "rejected"})
    assert cashier.get(f"players/{asha.id}")["verification"] == "verified"


def test_resuming_does_not_undo_a_later_pause(baccarat, manager, admin_as):
    client, url = admin_as(manager), f"/admin/tables/table/resume/?table={baccarat.id}"
    baccarat.do(manager, "pause", reason="A break")
    form = filled_in(client.get(url))
    baccarat.do(manager, "resume")
    baccarat.do(manager, "pause", reason="Marked cards")
    refused = client.post(url, form)
    assert (STALE in refused.text, baccarat.row.status) == (True, "paused")
    assert "manager: Marked cards" in refused.text
    again = filled_in(refused)
    assert {said(client.post(url, again, follow=True)) for _ in range(2)} == {"Resumed Baccarat."}


def test_allowing_play_does_not_undo_a_later_stop(manager, admin_as, clock):
    client, url = admin_as(manager), "/admin/floor/restart/"
    floor_switch.stop(reason="A drill", by=manager.user)
    form = filled_in(client.get(url), reason="The drill is over")
    floor_switch.restart(reason="Over", by=manager.user)
    clock.advance(minutes=1)
    floor_switch.stop(reason="A break-in", by=manager.user)
    refused = client.post(url, form).text
    assert (STALE in refused, "A break-in" in refused) == (True, True)
    assert floor_switch.current()


def test_a_dealers_key_does_nothing_to_a_later_deal(baccarat, dealer, admin_as):
    client, url = admin_as(dealer), f"/admin/dealer/{baccarat.id}/"
    baccarat.betting_deal()
    form = filled_in(client.get(url), action="close-betting")
    baccarat.deal(TIE)
    baccarat.betting_deal()
    refused = client.post(url, form).text
    assert (STALE in refused, "Deal 2: betting is open" in refused) == (True, True)


def test_a_correction_is_not_asked_or_approved_on_an_effect_that_has_changed(
    baccarat, asha, dealer, manager, cashier, admin_as
):
    baccarat.wager(asha, banker=1000)
    deal_id = baccarat.deal(TIE)
    client, url = admin_as(dealer), f"/admin/corrections/{deal_id}/?cards={PLAYER_WINS}"
    form = filled_in(client.get(url), reason="Misread")
    correct(baccarat, deal_id, BANKER_WINS)
    assert STALE in client.post(url, form).text

    send(client, url, reason="Misread")
    client, url = admin_as(manager), f"/admin/staff/approval/{Approval.objects.get().id}/change/"
    form = filled_in(client.get(url), decision="approve")
    cashier.post(f"players/{asha.id}/withdrawals", amount=asha.balance, currency="INR")
    refused = client.post(url, form).text
    assert (STALE in refused, "approving leaves" in refused) == (True, True)
    assert Deal.objects.get().result["corrections"] == 1
