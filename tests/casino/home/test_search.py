import re
from uuid import UUID, uuid4

import pytest
from django.contrib import admin
from django.urls import reverse_lazy

from casino import days
from casino.adminkit.references import list_url, page_url
from casino.books.reports.catalogue import REPORTS
from casino.payments.models import Provider
from casino.payments.statements.files.layouts import Layout
from casino.payments.statements.lines import Period
from casino.payments.statements.models import Statement
from casino.payments.statements.reconciling import reconcile
from casino.players.models import Player
from casino.staff.models import Approval
from casino.tables.models import Deal, Event, Match, Table, Wager
from casino.tables.rummy.models import Tier
from casino.users.models import User
from ledger.models import Transaction
from tests.casino.users.test_every_route import rules
from tests.support.pages import Seen
from tests.support.people import UserFactory

__all__ = ["rules"]

SEARCH = reverse_lazy("admin:search_everything")
# An id, whole or by its end, that stands as a word of its own.
PRINTED = re.compile(r"(?<![^ (])(?:…?[0-9a-f]{8}|[0-9a-f]{8}-[0-9a-f-]{27})(?![^ ),.])")


def test_any_id_leads_to_its_page_however_it_was_pasted(abandoned_deal, admin_as, manager):
    client = admin_as(manager)
    for model in (Deal, Match, Wager, Transaction, Table, Event):
        id = model.objects.first().id
        for pasted in (
            f"  {str(id).upper()}\n",
            id.hex,
            str(id).replace("-", " "),
            f"\N{ZERO WIDTH SPACE}https://casino.example/deals/{id}?x=1",
        ):
            assert client.get(SEARCH, {"q": pasted}).url == page_url(model, id)


def test_a_player_is_found_by_name_by_its_start_or_by_id(corrected_deal, asha, admin_as, manager):
    for query in (" ASHA ", "As", asha.id.upper()):
        seen = Seen(admin_as(manager), SEARCH, q=query)
        assert {page_url(Player, asha.id), list_url(Deal, player=asha.id)} <= seen.links
        assert "Banker Lost 10.00 INR" in seen.text
        assert "ravi" not in seen.text


def test_search_finds_only_what_its_user_may_see(corrected_deal, asha, admin_as, dealer, cashier):
    for person, query in (
        (cashier, corrected_deal.id),
        (dealer, "asha"),
        (dealer, Wager.objects.first().id),
        (dealer, Transaction.objects.first().id),
    ):
        assert "Nothing that you may see" in Seen(admin_as(person), SEARCH, q=query).text
    assert Seen(admin_as(cashier), SEARCH, q="asha").links == {page_url(Player, asha.id)}
    assert admin_as(UserFactory(is_staff=True)).get(SEARCH).status_code == 403


def test_odd_text_finds_nothing_and_stays_text(asha, admin_as, manager):
    for query in (uuid4(), "%", "_sha", "a\0b", "<script>x</script>", "x" * 5000, "manager"):
        seen = Seen(admin_as(manager), SEARCH, q=query)
        assert "Nothing that you may see" in seen.text
        assert "<script>x" not in seen.whole


def test_a_player_is_found_by_each_detail_in_search_and_in_the_list(asha, ravi, cashier, admin_as):
    details = {"external_id": "CRM 00 71", "email": "a.rao@example.org", "display_name": "Asha Rao"}
    cashier.post(f"players/{asha.id}/profile", **details)
    client = admin_as(cashier)
    for query in (*details.values(), f"Player {asha.id[-8:]}", f"/players/{asha.id}/"):
        for pasted in (query, f" {query.swapcase()}\n".replace(" ", "\N{NO-BREAK SPACE}")):
            assert Seen(client, SEARCH, q=pasted).links == {page_url(Player, asha.id)}, pasted
            assert Seen(client, list_url(Player), q=pasted).rows == [asha.user.player]


def test_tables_tiers_providers_and_breaks_are_found(baccarat, tier, upi, manager, admin_as):
    today, client = days.today(), admin_as(manager)
    lines = f"reference,type,amount,currency,date\nPAY 77,deposit,5.00,INR,{today}"
    period = Period(Provider.objects.get(), today, today)
    file = {"name": "upi.csv", "content": lines.encode(), "by": manager.user}
    statement = reconcile(period=period, layout=Layout(), **file).statement
    for query, page in {
        "bacca": page_url(Table, baccarat.id),
        "LOW": page_url(Tier, tier.id),
        "upi": page_url(Provider, upi.id),
        "pay 77": page_url(Statement, statement.id),
    }.items():
        assert Seen(client, SEARCH, q=query).links == {page}


def test_a_list_that_is_cut_says_so_and_leads_to_the_rest(cashier, admin_as):
    for number in range(21):
        Player.objects.create(user=User.objects.create(username=f"guest{number:02}"))
    seen = Seen(admin_as(cashier), SEARCH, q="guest")
    assert "There are more than these 20." in seen.text
    assert list_url(Player, q="guest") in seen.links
    assert "There are more" not in Seen(admin_as(cashier), SEARCH, q="guest1").text


def test_a_request_is_found_only_by_those_who_may_open_it(asha, cashier, dealer, admin_as):
    asked = cashier.post(f"players/{asha.id}/adjustments", amount=5, currency="INR", reason="Oops")
    assert admin_as(cashier).get(SEARCH, {"q": asked["id"]}).url == page_url(Approval, asked["id"])
    assert "Nothing that you may see" in Seen(admin_as(dealer), SEARCH, q=asked["id"]).text


@pytest.mark.slow
def test_every_id_that_any_page_prints_is_found(rules, admin_as, administrator):
    client, printed = admin_as(administrator), {}
    urls = [rule.address for rule in rules if "s" in rule.get and "/admin/" in rule.address]
    for url in {*urls, *(f"/admin/reports/{slug}/" for slug in REPORTS)}:
        answer = client.get(url)
        if not answer.streaming and 'id="content"' in answer.text:
            printed |= dict.fromkeys(PRINTED.findall(Seen(client, url).text), url)
    assert len(printed) > 30
    answers = {id: client.get(SEARCH, {"q": id}).text for id in printed}
    assert {id: printed[id] for id, page in answers.items() if "Nothing that you" in page} == {}


@pytest.mark.slow
def test_every_lists_box_finds_its_rows_by_each_id_that_search_does(rules, admin_as, administrator):
    client, missed, tried = admin_as(administrator), [], 0
    for model, listing in admin.site._registry.items():
        row = model.objects.first()
        if not (listing.search_fields and row and isinstance(row.pk, UUID)):
            continue
        id = str(row.pk)
        for pasted in (id.upper(), row.pk.hex, page_url(model, id), id[-8:], f"…{id[-8:]}"):
            answer, tried = client.get(SEARCH, {"q": pasted}), tried + 1
            is_found = page_url(model, id) in answer.get("Location", answer.text)
            if is_found and row not in Seen(client, list_url(model), q=pasted).rows:
                missed.append((model.__name__, pasted))
    assert (missed, tried > 50) == ([], True)
