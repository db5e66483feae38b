"""The client among several operators: each one's brand, frames and wallet."""

from uuid import uuid4

import pytest

from casino.players.seamless.hub88 import in_their_units
from tests.casino.play.test_embedding import LISTEN, hears, say
from tests.casino.play.test_small_screens import out_of_view
from tests.support.card_room import PATIENCE_MS, PHONE, button, fits_its_width, sees, sees_balance
from tests.support.wallets import Seamless, Served

pytestmark = pytest.mark.browser


@pytest.fixture
def page(new_page):
    page = new_page(locale="en-US", reduced_motion="reduce")
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(LISTEN)
    return page


def test_editing_the_address_brings_no_player_into_anothers_frame(room, page, site_at):
    room.manager.post("operators", code="acme", name="Acme")
    room.manager.post("operators/acme/branding", name="Acme Cards")
    player = f"players/{room.cashier.post('players', external_id='7', operator='acme')['id']}"
    moved = {"direction": "in", "currency": "INR", "amount": 50_000, "reference": str(uuid4())}
    room.cashier.post(f"{player}/transfers", **moved)

    def launch():
        return room.cashier.post(f"{player}/sessions")["url"]

    # The first operator's site may frame its own page, but not Acme's.
    server, home = site_at("127.0.0.2", launch())
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.goto(f"{home}/frame")
    server.framed = launch().replace("?operator=acme", "")
    page.goto(f"{home}/frame")
    sees(page.frames[1], "belongs to another site")
    assert hears(page, "ready") == [{"type": "casino:ready"}]
    say(page, "hello")
    assert hears(page, "ready") == [{"type": "casino:ready"}]
    assert page.frames[1].locator(".balance").count() == 0
    assert page.evaluate("heard") == []

    page.goto(launch().replace("?operator=acme", ""))
    sees_balance(page, "₹500.00")
    sees(page, "Acme Cards", within="#masthead")
    assert page.url == f"{room.url}?operator=acme#/lobby"


def test_a_seamless_player_sees_the_operators_balance_and_its_cashier(room, page, site_at, request):
    tier = room.manager.post("rummy/tiers", name="Not in dollars", currency="FUN", rules={})
    request.addfinalizer(lambda: room.manager.post(f"rummy/tiers/{tier['id']}", is_open=False))
    table = room.dealers_table(currencies={"USD": {"min_stake": 500, "max_stake": 10_000}})
    with Served("hub") as served:
        hub = Seamless(room.manager, "hub", served)
        room.manager.post("operators/hub/branding", frame_origins=["http://127.0.0.4:*"])
        token = hub.wallet.books.sign_in("1001", "USD", in_their_units(20_000, "USD"))
        terms = {"user": "1001", "token": token, "currency": "USD", "game_code": table[7:]}
        body, headers = hub.wallet.signed(terms)
        launch = room.http.post(
            f"{room.demo['url']}/hub88/hub/game/url", content=body, headers=headers
        )
        page.goto(f"{site_at('127.0.0.4', launch.json()['url'])[1]}/frame")
        client = page.frames[1]
        sees_balance(client, "$200.00")
        button(client, "Banker, pays").click()
        sees_balance(client, "$195.00")
        room.deal(table, "2S 9H 3D KC")
        sees_balance(client, "$204.75")
        assert hub.balance("1001", "USD") == 20_475

        client.get_by_role("link", name="Wallet").click()
        button(client, "Go to the cashier").click()
        told = [one["balance"] for one in hears(page, "cashier") if "balance" in one]
        assert (told[0], told[-1]) == (20_000, 20_475)
        assert client.locator("thead th").all_inner_texts() == ["Entry", "Amount"]
        shown = client.locator("main").inner_text().lower()
        not_theirs = ("transfer", "deposit", "withdraw", "play money")
        assert [word for word in not_theirs if word in shown] == []

        hub.wallet.books.accounts["1001", "USD"].balance += in_their_units(1000, "USD")
        say(page, "resume")
        sees_balance(client, "$214.75")
        client.get_by_role("link", name="Account").click()
        sees(client, "Signed in as")
        assert client.locator("[name=kind] option").all_inner_texts() == ["Wager", "Loss"]

        room.table("baccarat", name="Rupees only")
        client.get_by_role("link", name="Lobby").click()
        client.locator(f"[href='#/{table}']").wait_for()
        offered = client.locator(".tile").all_inner_texts()
        assert [one for one in offered if "$" not in one] == []


def test_the_brand_is_shown_on_a_phone_and_a_long_name_costs_a_table_no_room(room, new_page):
    name = "The Grand Imperial Lotus Card Rooms, Goa"
    room.manager.post("operators", code="lotus", name="Lotus")
    room.manager.post("operators/lotus/branding", name=name)
    player = room.cashier.post("players", external_id="7", operator="lotus")["id"]
    table = room.dealers_table()
    launch = room.cashier.post(
        f"players/{player}/sessions", table_id=table[7:], return_url="https://lotus.example/"
    )
    page = new_page(**PHONE, locale="en-US", reduced_motion="reduce")
    page.set_default_timeout(PATIENCE_MS)
    page.goto(launch["url"])
    for width, height in [(844, 390), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        assert out_of_view(page) == []
        assert page.locator("#masthead").bounding_box()["height"] < 44
        assert page.locator(".brand").bounding_box()["width"] >= 20
    page.get_by_role("link", name="Lobby").click()
    sees(page, name, within="#masthead")
    assert fits_its_width(page)
