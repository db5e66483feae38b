"""The client in an operator's frame."""

import pytest

from tests.support.card_room import PATIENCE_MS, button, sees

pytestmark = pytest.mark.browser

LISTEN = """
    globalThis.heard = [];
    addEventListener("message", ({ data }) => heard.push(data));
"""


@pytest.fixture
def framed(room, new_page, site_at):
    """The operator's page, and the client in it."""

    def open_at(player, address, prepare=lambda page: None):
        page = new_page(reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(LISTEN)
        prepare(page)
        player_id = player.get("me")["id"]
        launch = room.cashier.post(f"players/{player_id}/sessions", table_id=address[7:])
        page.goto(f"{site_at('127.0.0.2', launch['url'])[1]}/frame")
        client = page.frames[1]
        client.locator(".table-top").wait_for()
        return page, client

    return open_at


def hears(page, kind):
    """All that the page has heard since it was last asked, up to a message of that kind."""
    found = "kind => heard.findIndex(({ type }) => type === `casino:${kind}`) + 1"
    count = page.wait_for_function(found, arg=kind).json_value()
    return page.evaluate("count => heard.splice(0, count)", count)


def say(sender, kind, to="frames[0]"):
    sender.evaluate(f"{to}.postMessage({{ type: 'casino:{kind}' }}, '*')")


def balance(amount):
    return {"type": "casino:balance", "currency": "INR", "balance": amount}


def test_the_parent_hears_of_play_and_can_pause_it(room, player, table, framed):
    funds, deal_id = player.wallet["balance"], player.get(table)["deal_id"]
    page, client = framed(player, table)
    assert hears(page, "balance") == [{"type": "casino:ready"}, balance(funds)]
    about = {"table_id": table[7:], "game": "baccarat", "round_id": deal_id}

    say(page, "pause")
    hears(page, "paused")
    for key in ("Escape", "Escape", "b"):
        client.locator("dialog[open]").press(key)
    say(client, "resume", to="window")  # not from the parent
    sees(client, "Play is paused", within="dialog[open]")
    say(page, "resume")
    assert hears(page, "resumed") == [{"type": "casino:resumed"}]
    assert player.wallet["in_play"] == 0

    button(client, "Banker, pays").click()
    started = {"type": "casino:round_started", **about}
    assert hears(page, "round_started") == [balance(funds - 100), started]
    room.deal(table, "2S 9H 3D KC")
    ended = {"type": "casino:round_ended", **about}
    assert hears(page, "round_ended") == [balance(funds + 95), ended]

    client.get_by_role("link", name="Wallet").click()
    button(client, "Go to the cashier").click()
    assert hears(page, "cashier") == [{"type": "casino:cashier"}]
    sees(client, "Get help", within="footer")
    room_colour = "getComputedStyle(document.body).backgroundColor"
    assert client.evaluate(room_colour) == "rgb(13, 20, 19)"


def test_a_pause_waits_for_a_match_whose_end_is_told_from_any_page(room, framed):
    table, (player, _) = room.match()
    page, client = framed(player, table)
    assert hears(page, "round_started")[-1]["round_id"] == player.get(table)["match_id"]
    say(page, "pause")
    client.get_by_role("link", name="History").click()
    sees(client, "Your turn", within="#reminders")
    room.manager.post(f"{table}/void", reason="A fault")
    kinds = [one["type"] for one in hears(page, "round_ended")]
    assert "casino:round_started" not in kinds
    sees(client, "Play is paused")


def test_a_parent_that_is_not_listed_is_neither_told_nor_heeded(room, player, table, framed):
    def list_another(route):
        """Leaves the header, so that the page's own check is all that stands in the way."""
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace("127.0.0.2:*", "127.0.0.3:*"))

    page, client = framed(player, table, lambda page: page.route("**/play", list_another))
    say(page, "hello")
    say(page, "pause")
    client.wait_for_function("() => heard.length === 2")
    button(client, "Banker, pays").click()
    sees(client, "You put ₹1.00 on Banker.")
    client.evaluate("parent.postMessage('last', '*')")
    page.wait_for_function("() => heard.length")
    assert page.evaluate("heard") == ["last"]
