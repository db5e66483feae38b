"""One Baccarat table, played in a currency other than its own."""

from uuid import uuid4

import pytest

from tests.casino.play.test_accessibility import AXE, SERIOUS
from tests.casino.play.test_small_screens import out_of_view
from tests.support.card_room import PHONE, button, sees, sees_balance

pytestmark = pytest.mark.browser

BANKER_WINS = "2S 9H 3D KC"
DOLLARS = {"USD": {"min_stake": 450, "max_stake": 10_000}}


def give_dollars(room, player):
    route = f"players/{player.get('me')['id']}"
    room.cashier.post(f"{route}/deposits", amount=20_000, currency="USD", reference=str(uuid4()))
    return route


def test_a_player_picks_among_the_currencies_that_they_hold(room, open_client, player):
    yen = {"JPY": {"min_stake": 100, "max_stake": 1000}}
    table = room.dealers_table(name="World", currencies=DOLLARS | yen)
    give_dollars(room, player)
    page = open_client(player, **PHONE | {"viewport": {"width": 360, "height": 640}})
    tile = f"[href='#/{table}']"
    sees(page, "Also in USD", within=tile)
    page.locator(tile).click()
    button(page, "Currency: INR").click()
    assert page.locator(".currencies button").count() == 2
    page.evaluate(AXE.read_text())
    assert page.evaluate(SERIOUS) == []
    button(page, "$5 to $100").click()
    sees_balance(page, "$200.00")
    assert page.locator(".rack .chip").all_inner_texts() == ["5", "25"]
    assert out_of_view(page) == []

    # As from another tab: it is neither shown, nor doubled, nor cleared.
    in_rupees = {
        "deal_id": player.get(table)["deal_id"],
        "wagers": [{"spot": "tie", "amount": 100}],
    }
    page.keyboard.press("b")
    sees(page, "$5", within=".spot.banker .own")
    button(page, "Currency: USD").click()
    sees(page, "take back your wagers")
    player.post(f"{table}/wagers", **in_rupees)
    sees(page, "You put ₹1.00 on Tie.")
    assert page.locator(".spot.tie .own").inner_text() == ""
    button(page, "Clear").click()
    sees_balance(page, "$200.00")
    button(page, "Banker, pays").click()
    button(page, "Double").click()
    sees_balance(page, "$190.00")
    page.reload()
    sees(page, "$10", within=".spot.banker .own")

    room.deal(table, BANKER_WINS)
    sees_balance(page, "$209.50")
    sees(page, "Staked $10.00, paid $19.50")
    for figure in ("-₹1.00", "+$9.50"):
        sees(page, figure, within=".sitting")
    page.get_by_role("link", name="History").click()
    row = page.get_by_role("row", name="Banker wins")
    row.wait_for()
    assert row.locator("td").all_inner_texts() == ["₹1.00\n$10.00", "-₹1.00\n+$9.50"]
    row.get_by_role("link").click()
    sees(page, "$9.75", within="table")
    sees(page, "+$9.50")
    button(page, "Check my receipt").click()
    sees(page, "$19.50", within=".findings")
    assert page.locator(".findings .bad").count() == 0
    page.get_by_role("link", name="Lobby").click()
    sees(page, "$5 to $100", within=tile)


def test_a_launch_begins_in_its_currency_until_the_table_drops_it(room, new_page, player):
    table = room.dealers_table(currencies=DOLLARS)
    route = give_dollars(room, player)
    page = new_page(locale="en-US", reduced_motion="reduce")
    page.goto(room.cashier.post(f"{route}/sessions", table_id=table[7:], currency="USD")["url"])
    button(page, "Banker, pays").click()
    sees_balance(page, "$195.00")
    room.deal(table, BANKER_WINS)
    sees_balance(page, "$204.75")

    room.manager.post(f"{table}/rules", currencies={})
    room.dealer.post(f"{table}/new-shoe")
    sees(page, "no longer takes USD")
    sees(page, "₹1 to ₹10,000")
    sees_balance(page, "₹")
