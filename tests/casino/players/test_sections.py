from casino.adminkit.references import page_url
from casino.players import sections
from casino.players.models import Player
from casino.tables.models import Wager
from casino.tables.player_page import PLAY
from tests.support.pages import Seen


def test_a_section_is_drawn_only_for_those_with_its_permission(
    admin_as, manager, cashier, asha, baccarat, monkeypatch
):
    baccarat.wager(asha, tie=100)
    url = page_url(Player, asha.id)
    assert "Deals and matches" in Seen(admin_as(cashier), url).text
    monkeypatch.setattr(sections, "_sections", {})
    sections.register(PLAY._replace(permission="tables.view_wager"))
    assert "Deals and matches" not in Seen(admin_as(cashier), url).text
    assert page_url(Wager, Wager.objects.get().id) in Seen(admin_as(manager), url).links


def test_the_desk_offers_the_tables_currencies_first(new_baccarat):
    assert sections.usual_currencies() == []
    new_baccarat()
    assert sections.usual_currencies() == ["INR"]
