from datetime import UTC, datetime
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from casino.players.models import Player
from casino.staff import approvals
from casino.staff.models import StaffLog
from tests.support.pages import Seen

PLAYERS = "/admin/players/player/"
MARKUP = "<script>alert(1)</script>"


def page_of(person, name="players_player_change"):
    return reverse(f"admin:{name}", args=[person.id])


@pytest.fixture
def send(admin_as):
    def sent(staff, person, name, **fields):
        return admin_as(staff).post(page_of(person, f"player_{name}"), fields, follow=True).text

    return sent


def test_a_form_sent_twice_acts_once(send, cashier, asha):
    for name, fields in [("deposit", {}), ("withdraw", {"amount": "0.50"}), ("adjust", {})]:
        form = {"currency": "INR", "amount": "1,250.50", "direction": -1, "reason": "Slip"} | fields
        for _ in range(2):
            send(cashier, asha, name, nonce=name, **form)
    assert asha.net == 125_000
    assert [str(one) for one in approvals.pending()] == ["Debit 1,250.50 INR from asha"]


def test_a_refusal_is_shown_and_the_form_keeps_what_was_typed(send, cashier, asha):
    shown = send(cashier, asha, "withdraw", currency="INR", amount="2,000", reference="R-17")
    assert "The wallet holds 1,000.00 INR, and this needs 2,000.00 INR." in shown
    assert 'value="R-17"' in shown


def test_a_debt_shows_on_the_page_and_a_deposit_says_what_it_repaid(
    send, admin_as, cashier, debtor
):
    assert "Owes 20.00 INR" in admin_as(cashier).get(page_of(debtor)).text
    assert "debtor" in admin_as(cashier).get(PLAYERS, {"status": "in_debt"}).text
    shown = send(cashier, debtor, "deposit", currency="INR", amount="50")
    assert "Deposited 50.00 INR, of which 20.00 INR repaid a debt" in shown
    assert "Owes" not in shown


def test_staff_set_and_remove_a_limit_but_never_by_leaving_a_field_empty(send, manager, asha):
    limit = {"kind": "loss", "period": "week", "currency": "INR", "reason": "Asked at the desk"}
    assert "per week in INR is 500.00 INR." in send(manager, asha, "limit", amount="500", **limit)
    assert "Either fill this in" in send(manager, asha, "limit", **limit)
    assert "Either fill this in" in send(manager, asha, "limit", amount="9", remove="on", **limit)
    assert "and then removed." in send(manager, asha, "limit", remove="on", **limit)
    assert asha.get("me/limits")["results"][0]["amount"] == 50_000


def test_staff_exclude_for_ever_only_by_saying_so(send, manager, asha):
    exclusion = {"kind": "self_exclusion", "reason": "Asked at the desk"}
    assert "Either fill this in" in send(manager, asha, "exclude", **exclusion)
    assert "lasts 180 to 3650 days" in send(manager, asha, "exclude", days=179, **exclusion)
    assert "equal to 3650" in send(manager, asha, "exclude", days=10**30, **exclusion)
    assert asha.get("me")["exclusion"] is None
    assert "Self-exclusion with no end" in send(manager, asha, "exclude", endless="on", **exclusion)


def test_a_suspension_shows_who_made_it_and_why(send, manager, asha):
    shown = send(manager, asha, "suspend", reason=MARKUP)
    assert "Suspended by manager" in shown
    assert "Reason: &lt;script&gt;" in shown
    assert "Suspended by" not in send(manager, asha, "reinstate", reason="Cleared")


def test_a_note_stays_text_and_is_logged(send, cashier, asha):
    shown = send(cashier, asha, "note", text=MARKUP)
    assert "&lt;script&gt;alert(1)" in shown
    assert MARKUP not in shown
    assert StaffLog.objects.get(action="note_added").actor == cashier.user


def test_registering_refuses_a_taken_name_and_a_mistyped_password(admin_as, cashier, asha):
    def register(username, again, born="1990-01-31"):
        form = {"username": username, "password": "seven green parrots", "again": again}
        form["date_of_birth"] = born
        return admin_as(cashier).post(f"{PLAYERS}add/", form).text

    assert "is taken" in register("ASHA", "seven green parrots")
    assert "passwords differ" in register("meera", "seven green carrots")
    assert "is required" in register("meera", "seven green parrots", born="")
    assert Player.objects.count() == 1


def test_a_deal_is_linked_only_for_those_who_may_open_it(
    admin_as, cashier, auditor, asha, baccarat
):
    deal_id = baccarat.wager(asha, player=700)["deal_id"]
    for_cashier, for_auditor = (admin_as(one).get(page_of(asha)).text for one in (cashier, auditor))
    assert "Deal 1" in for_cashier
    assert "/admin/tables/" not in for_cashier
    assert "/admin/ledger/" not in for_cashier
    assert reverse("admin:tables_deal_change", args=[deal_id]) in for_auditor
    assert page_of(asha, "player_deposit") not in for_auditor


def test_the_statement_pages_back_to_the_first_entry(admin_as, cashier, asha):
    for number in range(12):
        cashier.post(
            f"players/{asha.id}/deposits", amount=1, currency="INR", reference=f"R{number}"
        )
    client = admin_as(cashier)
    first = client.get(page_of(asha), {"statement": "x", "currency": "\0"}).context["statement"]
    last = client.get(page_of(asha) + first.older).context["statement"]
    assert [entry.number for entry in first.rows + last.rows] == list(range(13, 0, -1))
    assert not last.older


def test_pages_use_a_fixed_number_of_queries_and_count_nothing(
    admin_as, manager, cashier, asha, new_player, new_baccarat, send
):
    client = admin_as(manager)
    urls = [PLAYERS, page_of(asha), "/admin/staff/approval/", "/admin/staff/stafflog/"]

    def queries_after_more_business():
        new_baccarat().wager(asha, player=100, tie=100)
        new_player().post("me/exclusion", kind="time_out", days=1)
        send(cashier, asha, "adjust", currency="INR", amount="1", direction=1, reason="Slip")
        send(cashier, asha, "note", text="Seen")
        counts = []
        for url in urls:
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            counted = [one["sql"] for one in made if "COUNT(" in one["sql"]]
            assert all("'pending'" in statement for statement in counted)
            counts.append(len(made))
        return counts

    assert queries_after_more_business() == queries_after_more_business()


def test_the_list_calls_nobody_active_who_cannot_play(asha, ravi, cashier, admin_as, clock):
    def listed():
        return Seen(client, "/admin/players/player/").text

    client = admin_as(cashier)
    Player.objects.filter(pk=asha.id).update(date_of_birth="2026-03-01")
    cashier.post(f"players/{ravi.id}/profile", verification="rejected")
    clock.time = datetime(2044, 2, 29, 23, 59, tzinfo=UTC)
    assert ("Under age 1,000" in listed(), "Identity rejected 1,000" in listed()) == (True, True)
    assert "Active" not in listed()
    clock.advance(minutes=1)
    assert "Active 1,000" in listed()


def test_setting_a_limit_says_when_the_players_own_binds_instead(asha, cashier, send):
    def told(period, amount):
        return unescape(
            send(cashier, asha, "limit", period=period, amount=amount, reason="Asked", **which)
        )

    which = {"kind": "deposit", "currency": "INR"}
    asha.post("me/limits", period="week", amount=10_000, **which)
    assert "is 500.00 INR. The player's own, of 100.00 INR a week, binds." in told("day", "500")
    for period, amount in (("day", "50"), ("month", "500")):
        said = told(period, amount)
        assert f"The deposit limit per {period} in INR is {amount}.00 INR." in said
        assert "The player's own, of" not in said
