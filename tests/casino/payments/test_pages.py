"""The cashier's pages, Search and the home page."""

import pytest
from django.test import Client

from casino.payments.models import WithdrawalRequest
from casino.staff import approvals
from tests.support.admin_forms import said, send
from tests.support.pages import Seen

QUEUE = "/admin/payments/withdrawalrequest/"


def signed_in(person):
    client = Client()
    client.force_login(person.user)
    return client


@pytest.fixture
def desk(cashier):
    return signed_in(cashier)


def page_of(route):
    return f"{QUEUE}{route.rpartition('/')[2]}/"


def test_the_queue_holds_what_is_open_oldest_first(upi, asha, ravi, desk, manager, clock):
    for person, amount, stage in [(asha, 1, "sent"), (ravi, 2, "paid"), (ravi, 3, "requested")]:
        upi.withdrawal(person, amount, stage)
        clock.advance(days=2)
    upi.withdrawal(asha, 4, "approved")
    manager.post(f"players/{ravi.id}/suspend", reason="Checks")
    queue = Seen(desk, QUEUE)
    assert [row.amount for row in queue.rows] == [1, 3, 4]
    assert "ravi 0.03 INR Requested Approve or reject 2 days Suspended Not verified" in queue.text
    assert [row.amount for row in Seen(desk, QUEUE, status="any").rows] == [1, 2, 3, 4]
    assert [row.amount for row in Seen(desk, QUEUE, q="OUT_2").rows] == [2]
    home = Seen(desk, "/admin/").text
    assert "1 withdrawal has waited 2 days for a decision" in home
    assert "1 withdrawal has waited 6 days for the provider's answer" in home


def test_a_withdrawals_page_has_what_is_needed_to_judge_it(
    upi, new_player, baccarat, desk, manager
):
    mina = new_player("mina", balance=0)
    upi.deposit(mina, 2_000_000, "pay_1")
    upi.charge_back("pay_1", 500)
    baccarat.wager(mina, player=1000)
    baccarat.deal("9S 5H KD QC")
    page = page_of(upi.withdrawal(mina, 1_500_000))
    figures = (
        "Deposited 20,000.00 Staked 10.00 Paid back by play 20.00 "
        "Withdrawn or asked for 15,000.00 Charged back 5.00"
    )
    assert figures in Seen(desk, f"{page}change/").text
    assert "a second person must approve it" in said(send(desk, f"{page}approved/"))
    assert f"{page}approved/" not in Seen(desk, f"{page}change/").html
    office = signed_in(manager)
    assert f"{page}approved/" in Seen(office, f"{page}change/").html
    manager.post(f"players/{mina.id}/suspend", reason="Checks")
    assert "Do not pay this. This account is suspended" in Seen(desk, f"{page}change/").text
    inbox = Seen(office, f"/admin/staff/approval/{approvals.pending().get().id}/change/").text
    assert figures in inbox
    assert "This account is suspended" in inbox


def test_the_forms_take_a_withdrawal_to_its_end_and_say_why_not(upi, asha, desk):
    page = page_of(upi.withdrawal(asha, 70_000))
    upi.deposit(asha, 100, "taken")
    assert "Only one that is sent can be paid" in send(desk, f"{page}paid/").text
    send(desk, f"{page}approved/")
    assert "belongs to another payment" in send(desk, f"{page}sent/", **upi.under("taken")).text
    send(desk, f"{page}sent/", **upi.under("out_9"))
    send(desk, f"{page}paid/", fee="₹5")
    send(desk, f"{page}returned/", reason="<b>Closed</b>")
    assert (asha.net, upi.balance_of("fees")) == (100, -500)
    assert "Returned by cashier <b>Closed</b>" in Seen(desk, f"{page}change/").text


def test_a_deposit_is_taken_once_charged_back_and_reversed_in_forms(upi, asha, desk):
    deposit = f"/admin/players/player/{asha.id}/deposit/"
    terms = {"currency": "INR", "amount": "1,500", "fee": "30", **upi.under("pay_1")}
    assert "Deposited 1,500.00 INR" in said(send(desk, deposit, **terms))
    assert "recorded already. No money moved" in said(send(desk, deposit, **terms))
    upi.withdrawal(asha, 200_000, "paid")
    [_, paid_in] = Seen(desk, "/admin/payments/payment/", provider="upi").rows
    done = send(desk, f"/admin/payments/payment/{paid_in.id}/charge-back/", reason="Stolen card")
    assert said(done) == "Charged back 1,500.00 INR. asha owes 1,000.00 INR."
    send(desk, done.request["PATH_INFO"].replace("change/", "reverse/"))
    assert (asha.balance, asha.wallet()["owed"]) == (50_000, 0)
    assert "Fees 30.00 INR" in Seen(desk, f"/admin/payments/provider/{upi.id}/change/").text


def test_search_finds_a_providers_reference_whatever_became_of_it(
    upi, asha, desk, cashier, auditor, dealer
):
    receipt = upi.deposit(asha, 100, "Pay_1", reference="Top-up")
    route = upi.withdrawal(asha, 100, "sent")
    cashier.post(f"{route}/failed", reason="No such account")
    found = Seen(desk, "/admin/find/", q=" pay_1 ")
    assert f"/admin/payments/payment/{receipt['id']}/change/" in found.links
    assert f"{page_of(route)}change/" in Seen(desk, "/admin/find/", q="out_1").links
    short = str(WithdrawalRequest.objects.get().id)[-8:]
    assert desk.get("/admin/find/", {"q": short}).url == f"{page_of(route)}change/"
    assert "Nothing that you may see" in Seen(signed_in(dealer), "/admin/find/", q="pay_1").text
    [posted] = auditor.all("ledger/transactions", reference="Pay_1")
    assert posted["id"] == receipt["id"]
