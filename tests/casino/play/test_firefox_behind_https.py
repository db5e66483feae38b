from contextlib import closing

import pytest

from tests.support.card_room import CardRoom, rupees
from tests.support.firefox import HOST, firefox
from tests.support.servers import Server, wait_until
from tests.support.tls_relay import tls_relay

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def secure_room(tmp_path_factory):
    environment = {"CASINO_HTTPS": "true", "ALLOWED_HOSTS": f"{HOST},127.0.0.1"}
    with (
        Server("demo", "--no-bots", "--no-history", environment=environment) as server,
        tls_relay(server.url, HOST, tmp_path_factory.mktemp("relay")) as url,
    ):
        room = CardRoom(server.demo)
        room.url = f"{url}/play"
        room.http.headers["X-Forwarded-Proto"] = "https"
        with closing(room.http):
            yield room


@pytest.fixture
def tab(tmp_path):
    with firefox(tmp_path) as tab:
        yield tab


def sign_in(tab, room, player, address):
    tab.visit(f"{room.url}#/{address}")
    tab.click("[name=username]")
    tab.type(f"{player.username}\ue004{player.password}\ue007")  # Tab, Enter


def test_baccarat_is_played_and_its_shoe_checks_out(secure_room, tab):
    room, player = secure_room, secure_room.guest()
    table, funds = room.dealers_table(), player.wallet["balance"]
    sign_in(tab, room, player, table)
    tab.click("button", "₹100 chip")
    tab.click("button", "Banker, pays")
    tab.type("t")
    tab.find(".balance", rupees(funds - 20_000))
    tab.click("button", "Undo")
    tab.find(".balance", rupees(funds - 10_000))
    room.deal(table, "2S AH 2D 4C 6D 2H")
    tab.find(".call", "Banker wins 7 to 0")
    tab.find(".balance", rupees(funds + 9500))

    tab.click("a", "Account")
    tab.click("[name=amount]")
    tab.type("₹1,00,000.50\ue007")
    tab.find("td", "₹1,00,000.50")

    shoe = room.table("baccarat", betting_seconds=1, pause_seconds=0)
    deal_id = wait_until(lambda: player.get(shoe)["last_deal_id"], "a deal")
    room.manager.post(f"{shoe}/close")
    wait_until(lambda: player.get(shoe)["status"] == "closed", "the table to close")
    tab.visit(f"{room.url}#/deals/{deal_id}")
    tab.click("button", "Check the shuffle")
    tab.find("h3", "The shuffle checks out")


def test_rummy_is_played_and_its_deal_checks_out(secure_room, tab):
    table, (player, other) = secure_room.match(deals=1, max_turns=2)
    sign_in(tab, secure_room, player, table)
    tab.click("button", "Draw from the closed deck")
    tab.click(".held.drawn")
    tab.click(".tray button", "Discard")
    tab.find(".call", "is playing")
    hand = other.post(f"{table}/draw", source="closed")["state"]["hand"]
    other.post(f"{table}/discard", card=hand[0])
    tab.find(".showdown .card")
    tab.click("button", "Fair play")
    tab.click("a", "Open the last deal")
    tab.click("button", "Check the shuffle")
    tab.find("h3", "The shuffle checks out")
    assert tab.evaluate("location.protocol + isSecureContext")["value"] == "https:true"
