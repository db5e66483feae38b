from uuid import uuid4

import pytest

from tests.support.card_room import PATIENCE_MS, PHONE, button, fits_its_width, sees, sees_balance

pytestmark = pytest.mark.browser


def test_the_refill_is_offered_where_play_money_is_played_and_never_withdrawn(room, open_client):
    player = room.guest()
    page = open_client(player, "wallet", **PHONE)
    sees(page, "Statement")
    assert not button(page, "Refill play money").count()

    tier = room.manager.post("rummy/tiers", name="For fun", currency="FUN", rules={})
    try:
        page.reload()
        button(page, "Refill play money").click()
        sees(page, "Play money refill")
        sees(page, "FUN balance")
        assert page.get_by_label("Currency").locator("option").all_inner_texts() == ["INR"]
        assert fits_its_width(page)
    finally:
        room.manager.post(f"rummy/tiers/{tier['id']}", is_open=False)

    table = room.table("baccarat", currencies={"FUN": {"min_stake": 100, "max_stake": 1000}})
    try:
        page.reload()
        button(page, "Refill play money").wait_for()
    finally:
        room.manager.post(f"{table}/rules", currencies={})

    running = player.get("evidence/software")
    page = open_client(player, "account")
    sees(page, f"Software {running['version']} ({running['digest'][:12]})")


def test_a_player_with_nothing_is_led_to_the_refill(room, new_page):
    table = room.dealers_table(currency="FUN")
    try:
        newcomer = room.cashier.post("players", external_id=str(uuid4()))
        launch = room.cashier.post(f"players/{newcomer['id']}/sessions", table_id=table[7:])
        page = new_page(locale="en-US", reduced_motion="reduce", **PHONE)
        page.set_default_timeout(PATIENCE_MS)
        page.goto(launch["url"])
        button(page, "Banker, pays").click()
        sees(page, "refill it under Wallet", within="#toasts")
        page.get_by_role("link", name="Lobby").click()
        button(page, "Refill play money").click()
        sees_balance(page, "10,000.00")
        button(page, "Refill play money").wait_for(state="detached")
    finally:
        room.manager.post(f"{table}/void", reason="The test is over")
        room.manager.post(f"{table}/close")
