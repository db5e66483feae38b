import json
import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.casino.play.test_pages import enter
from tests.support.card_room import PHONE, button, fits_its_width
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser

NO_STORAGE = """
    for (const name of ["sessionStorage", "localStorage"])
        Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})
"""


@pytest.fixture
def player(room):
    made = room.cashier.post("players", external_id=str(uuid4()), display_name="Meera")
    route = f"players/{made['id']}"
    moved = {"direction": "in", "currency": "INR", "amount": 50_000}
    room.cashier.post(f"{route}/transfers", reference=str(uuid4()), **moved)
    return route


def visible(locator):
    expect(locator).to_be_visible()


def test_a_launch_opens_its_table_once_and_the_code_goes_nowhere(room, player, new_page, site_at):
    table, (_, home) = room.dealers_table(name="Launched"), site_at("127.0.0.1")
    launch = room.cashier.post(f"{player}/sessions", table_id=table[7:], return_url=home)
    page, sent = new_page(), []
    page.on("request", lambda request: sent.append((request.url, request.headers)))
    page.goto(launch["url"])
    visible(page.get_by_role("heading", name="Launched"))
    assert page.url == f"{room.url}#/{table}"
    assert launch["code"] not in str(sent)

    page.reload()
    page.get_by_role("link", name="Account").click()
    with page.expect_download() as download:
        button(page, "Download my data").click()
    assert json.loads(download.value.path().read_text())["player"]["display_name"] == "Meera"

    page.goto(launch["url"])
    visible(page.get_by_text("has been used already"))
    page.get_by_role("link", name="Back to the site").click()
    visible(page.get_by_role("heading", name="Home"))


def test_a_used_link_in_a_new_tab_has_a_way_back_and_a_way_in(room, player, new_page, site_at):
    _, home = site_at("127.0.0.1")
    url = room.cashier.post(f"{player}/sessions", return_url=f"{home}/cards")["url"]
    first = new_page(**PHONE)
    first.goto(url)
    visible(first.get_by_role("link", name="Exit"))
    same_device, other_device = first.context.new_page(), new_page()
    same_device.goto(url)
    other_device.goto(url, referer=f"{home}/")
    for page, way_back in ((same_device, f"{home}/cards"), (other_device, f"{home}/")):
        expect(page.get_by_role("link", name="Back to the site")).to_have_attribute(
            "href", way_back
        )
    assert fits_its_width(same_device)

    guest = room.guest()
    same_device.goto(room.url)
    enter(same_device, "Sign in", guest.username, guest.password)
    same_device.get_by_role("link", name="Wallet").click()
    visible(button(same_device, "Ask for a withdrawal"))
    same_device.reload()
    visible(button(same_device, "Ask for a withdrawal"))


@pytest.mark.parametrize("storage", ["allowed", "denied"])
def test_a_listed_origin_frames_the_client_and_signs_the_player_out(
    room, player, new_page, site_at, storage
):
    server, home = site_at("127.0.0.2")
    table = room.dealers_table(name="Framed")
    launch = room.cashier.post(f"{player}/sessions", table_id=table[7:], return_url=home)
    server.framed, page = launch["url"], new_page()
    if storage == "denied":
        page.add_init_script(NO_STORAGE)
    page.goto(f"{home}/frame")
    client = page.frame_locator("iframe")
    visible(client.get_by_role("heading", name="Framed"))
    visible(client.get_by_role("link", name="Exit"))
    client.get_by_role("button", name=re.compile("^Banker(?! [Pp]air)")).first.click()
    wait_until(lambda: room.cashier.get(player)["wallets"][0]["in_play"], "the wager")
    room.cashier.post(f"{player}/sign-out")
    visible(client.get_by_role("heading", name="You are signed out"))
    client.get_by_role("link", name="Back to the site").click()
    visible(page.get_by_role("heading", name="Home"))


def test_any_other_origin_cannot_frame_it(room, new_page, site_at):
    page = new_page()
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.goto(f"{site_at('127.0.0.3', room.url)[1]}/frame")
    assert page.frame_locator("iframe").locator("#masthead").count() == 0


def test_exit_leaves_a_tables_bar_one_line_high_on_a_phone(room, player, new_page):
    table = room.dealers_table()
    launch = room.cashier.post(f"{player}/sessions", table_id=table[7:], return_url=room.url)
    page = new_page(viewport={"width": 360, "height": 700})
    page.goto(launch["url"])
    visible(page.locator(".table-top"))
    way_out, balance = page.get_by_role("link", name="Exit"), page.locator("#masthead .balance")
    visible(way_out)
    visible(balance)
    left, right = way_out.bounding_box(), balance.bounding_box()
    assert left["x"] + left["width"] <= right["x"]
    assert right["y"] < left["y"] + left["height"] / 2
