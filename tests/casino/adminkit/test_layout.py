"""What the admin's shared parts look like in a browser, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.casino.adminkit.test_overflow import OUT_OF_VIEW
from tests.support.trading import BANKER_WINS, PLAYER_WINS, adjust

pytestmark = pytest.mark.browser

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_last_row_scrolls_clear_of_the_bulk_bar(page_as, manager, new_baccarat, viewport):
    for number in range(16):
        new_baccarat(name=f"Table {number}", opened=False)
    page = page_as(manager, viewport=viewport)
    page.goto("/admin/tables/table/")
    page.locator(".action-select").first.check()
    page.mouse.wheel(0, 100_000)
    page.wait_for_function(
        """() => document.querySelector("#result_list").getBoundingClientRect().bottom
            <= document.querySelector("#changelist-actions").getBoundingClientRect().top"""
    )


def test_on_a_phone_each_cell_of_a_list_has_its_cards_width(page_as, manager, asha):
    page = page_as(manager, viewport=PHONE)
    for url in ("/admin/ledger/entry/", "/admin/players/player/", "/admin/staff/stafflog/"):
        page.goto(url)
        page.locator("#result_list").wait_for()
        widths = page.locator("#result_list tbody :is(th, td)").evaluate_all(
            "cells => cells.map((cell) => cell.offsetWidth / cell.parentElement.offsetWidth)"
        )
        assert min(widths) > 0.95, url


def test_players_by_day_fits_a_laptop_with_lakhs_in_every_column(
    page_as, new_player, new_baccarat, cashier, manager, clock
):
    player, table = new_player("meenakshi", balance=90_000_000), new_baccarat(max_stake=10**8)
    clock.advance(days=1)
    for person in (player, cashier, manager, table.dealer):
        person.__init__(person.user)  # signs in again
    for step in ("withdrawal-requests", "deposits"):
        cashier.post(f"players/{player.id}/{step}", amount=10_000_000, currency="INR")
    for cards in (BANKER_WINS, PLAYER_WINS, PLAYER_WINS):
        table.wager(player, banker=30_000_000)
        table.deal(cards)
    adjust(player, -10_000_000, "A slip", by=cashier, approver=manager)
    page = page_as(manager, viewport=LAPTOP)
    page.goto("/admin/reports/player-days/")
    page.get_by_text("-9,00,000.00").first.wait_for()
    assert page.evaluate(OUT_OF_VIEW) == []


def test_the_sign_in_form_is_focused_though_its_script_comes_late(live_server, page):
    held = []
    page.route("**/alpine.js*", lambda route: held.append(route))
    page.goto(f"{live_server.url}/admin/login/", wait_until="commit")
    page.get_by_label("Username").wait_for(state="attached")
    page.wait_for_timeout(300)  # the browser tries to focus it while the page is still hidden
    [alpine] = held
    alpine.continue_()
    expect(page.get_by_label("Username")).to_be_focused()
