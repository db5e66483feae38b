import pytest

from tests.support.card_room import PHONE, button, fits_its_width, sees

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
