from uuid import uuid4

from django.urls import reverse_lazy

from casino.adminkit.references import list_url, page_url
from casino.players.models import Player
from casino.tables.models import Deal, Event, Match, Table, Wager
from ledger.models import Transaction
from tests.support.pages import Seen
from tests.support.people import UserFactory

SEARCH = reverse_lazy("admin:search_everything")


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
