"""A reference or a short id that a page prints leads back to its record."""

import pytest
from django.db import connection
from django.urls import reverse, reverse_lazy

from casino.adminkit.references import list_url, page_url
from casino.books.lookup import with_reference
from casino.players.models import Player
from casino.tables.models import Deal, Match, Wager
from casino.users.models import User
from ledger.models import Account, Entry, Transaction
from ledger.short_ids import quoted_as, short_id
from tests.support.pages import Seen
from tests.support.people import punter

SEARCH = reverse_lazy("admin:search_everything")


@pytest.fixture
def pay(asha, cashier):
    def paid(reference):
        cashier.post(
            f"players/{asha.id}/withdrawals", amount=500, currency="INR", reference=reference
        )
        return Transaction.objects.filter(reference=reference).latest("at")

    return paid


def test_the_api_filters_by_the_whole_reference(pay, auditor):
    wanted, *_ = map(pay, ("W1", "w1", "W10"))
    found = auditor.all("ledger/transactions", reference="W1")
    assert [one["id"] for one in found] == [str(wanted.id)]


def test_search_finds_a_reference_in_any_case(pay, asha, admin_as, manager):
    wanted, other = pay("UPI 77/Ü"), pay("UPI 77")
    for url in (SEARCH, list_url(Transaction)):
        links = Seen(admin_as(manager), url, q=" upi 77/ü ").links
        pages = {link.partition("?")[0] for link in links}
        assert page_url(Transaction, wanted.id) in pages
        assert page_url(Transaction, other.id) not in pages


def test_a_cashier_is_led_to_the_player_and_a_dealer_nowhere(pay, asha, admin_as, cashier, dealer):
    pay("W1")
    seen = Seen(admin_as(cashier), SEARCH, q="W1")
    assert "Withdrawal W1 asha -5.00 INR" in seen.text
    assert seen.links == {page_url(Player, asha.id)}
    assert "Nothing that you may see" in Seen(admin_as(dealer), SEARCH, q="W1").text


def test_whole_ids_that_end_alike_are_told_apart(pay):
    first, _ = (pay(f"{digit * 8}-0000-0000-0000-0000abcd1234") for digit in "12")
    assert list(Transaction.objects.filter(with_reference(first.reference))) == [first]
    assert Transaction.objects.filter(with_reference("…ABCD1234")).count() == 2


def test_a_short_id_leads_to_its_page(abandoned_deal, admin_as, manager):
    for model in (Deal, Match, Wager):
        id = model.objects.first().id
        for pasted in (short_id(id), f"…{short_id(id).upper()} "):
            assert admin_as(manager).get(SEARCH, {"q": pasted}).url == page_url(model, id)


def test_a_short_id_that_is_also_a_reference_shows_both(abandoned_deal, pay, admin_as, manager):
    deal = Deal.objects.first()
    paid = pay(short_id(deal.id))
    links = Seen(admin_as(manager), SEARCH, q=paid.reference).links
    assert {page_url(Deal, deal.id), page_url(Transaction, paid.id)} <= links


def test_each_is_looked_up_in_an_index(db):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
    for rows, index in (
        (Transaction.objects.filter(with_reference("W1")), "transaction_reference"),
        (Deal.objects.filter(quoted_as("id", "abcd1234")), "deal_short_id"),
        (Match.objects.filter(quoted_as("id", "abcd1234")), "match_short_id"),
        (User.objects.filter(folded_name__startswith="As"), "username_taken_once"),
    ):
        assert index in rows.explain()


@pytest.mark.browser
def test_no_reference_or_name_pushes_an_amount_out_of_a_laptops_view(
    pay, asha, corrected_deal, abandoned_deal, cashier, manager, page_as, live_server
):
    pay(reference := "pay_" + "Xy9" * 30)
    rich = punter(cashier, "W" * 60, balance=12_500_050)
    wallet = Account.objects.get(owner=asha.id, kind="wallet")
    page = page_as(manager, viewport={"width": 1280, "height": 800})
    for url in (
        reverse("admin:report", args=["journal"]),
        f"{reverse('admin:report', args=['statement'])}?player=asha",
        f"{SEARCH}?q={reference}",
        page_url(Account, wallet.id),
        page_url(Player, asha.id),
        list_url(Entry),
        list_url(Entry, player=rich.id),
        list_url(Transaction),
    ):
        page.goto(live_server.url + url)
        edges = page.locator("table").evaluate_all(
            "ts => ts.map(t => t.getBoundingClientRect().right)"
        )
        assert max(edges) <= 1280, url


def test_the_journal_and_statements_show_references(pay, asha, baccarat, admin_as, auditor):
    pay("W1")
    baccarat.wager(asha, banker=1000)
    wallet = Account.objects.get(owner=asha.id, kind="wallet")
    for url in (
        reverse("admin:report", args=["journal"]),
        f"{reverse('admin:report', args=['statement'])}?player=asha",
        page_url(Account, wallet.id),
        page_url(Player, asha.id),
        list_url(Entry),
        list_url(Transaction),
    ):
        text = Seen(admin_as(auditor), url).text
        assert " W1 " in text
        assert f"…{short_id(Wager.objects.get().id)}" in text


@pytest.mark.parametrize("reference", ["1234 5678", "20260317"])
def test_a_reference_may_look_like_a_short_id(pay, admin_as, manager, reference):
    paid = pay(reference)
    assert page_url(Transaction, paid.id) in Seen(admin_as(manager), SEARCH, q=reference).links
