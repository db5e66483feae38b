"""No fee goes to a match that the player did not ask for, or is not there to play."""

import re
import time
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.casino.play.test_lobby import is_dealt, new_tier
from tests.casino.play.test_rummy_table import on_turn, play_turn
from tests.support.card_room import PHONE, button, fits_its_width, sees
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser

PAGES = ("history", "wallet", "account", "complaints")


def in_play(room, player_id):
    return room.cashier.get(f"players/{player_id}")["wallets"][0]["in_play"]


def waiting_in(name, open_client, player, **options):
    page = open_client(player, **options)
    with page.expect_response(re.compile("/stream$")):
        button(page, f"Play: {name}").click()
    return page


def go(page, address):
    page.evaluate("address => { location.hash = address }", f"#/{address}")


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def takes_a_press(locator):
    return locator.evaluate("""control => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def test_signing_out_returns_the_fee(room, open_client):
    new_tier(room, "Leaving")
    player = room.guest()
    player_id, page = player.get("me")["id"], waiting_in("Leaving", open_client, player)
    go(page, "account")
    button(page, "Sign out").click()
    sees(page, "Baccarat and Rummy")
    assert in_play(room, player_id) == 0
    expect(page.locator("#reminders")).to_be_empty()


def test_exit_gives_up_a_ticket_and_a_waiting_seat(room, new_page):
    new_tier(room, "Exiting")
    table, id = room.table("rummy"), room.cashier.post("players", external_id=str(uuid4()))["id"]
    room.cashier.post(f"players/{id}/deposits", amount=5000, currency="INR")
    way_back = f"{room.demo['url']}/healthz"
    page = new_page()
    page.goto(room.cashier.post(f"players/{id}/sessions", return_url=way_back)["url"])
    button(page, "Play: Exiting").click()
    sees(page, "Finding you a match")
    go(page, table)
    button(page, "Sit down").click()
    button(page, "Leave the table").wait_for()
    assert in_play(room, id) == 2000
    page.get_by_role("link", name="Exit").click()
    page.wait_for_url(way_back)
    wait_until(lambda: in_play(room, id) == 0, "the refunds")
    ends = room.cashier.get(f"players/{id}")["wallets"][0]
    assert ends["balance"] == 5000


def test_a_closed_tab_is_not_seated_until_its_player_is_back(room, open_client):
    tier, player, rivals = new_tier(room, "Closed tab"), room.guest(), [room.guest(), room.guest()]
    waiting_in("Closed tab", open_client, player).close()
    time.sleep(1)  # for the server to see the stream close

    # The longest wait is served first, so these two meet only if the player is passed by.
    first, second = (rival.post("rummy/queue", tier_id=tier)["id"] for rival in rivals)
    wait_until(lambda: rivals[0].get(f"rummy/queue/{first}")["match_id"], "a match")
    assert rivals[1].get(f"rummy/queue/{second}")["status"] == "matched"

    page = open_client(player)
    sees(page, "Finding you a match")
    room.guest().post("rummy/queue", tier_id=tier)
    is_dealt(page)


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desk", "phone"])
def test_a_double_click_on_a_rematchs_cancel_buys_nothing(room, open_client, options):
    name, player = f"Twice {len(options)}", room.guest()
    new_tier(room, name)
    page = waiting_in(name, open_client, player, **options)
    rival = open_client(room.guest())
    button(rival, f"Play: {name}").click()
    is_dealt(page, rival)
    play_turn(on_turn([page, rival])[0])
    button(page, "Rematch for ₹10.00").click()
    cancel = button(page, "Cancel")
    cancel.wait_for()
    press, place = page.touchscreen.tap if options else page.mouse.click, centre(cancel)
    # The second press is made by the page itself, so that it comes as the row changes.
    page.evaluate(
        """([x, y]) => new MutationObserver((_, observer) => {
            if (!document.querySelector("[data-key=offer]")) return;
            observer.disconnect();
            const under = [...document.querySelectorAll("[data-key=offer] button")].some((one) => {
                const box = one.getBoundingClientRect();
                return box.left < x && x < box.right && box.top < y && y < box.bottom;
            });
            document.elementFromPoint(x, y).click();
            window.pressedOverAButton = under;
        }).observe(document.body, { subtree: true, childList: true })""",
        place,
    )
    press(*place)
    sees(page, "The wait was cancelled")
    assert page.evaluate("window.pressedOverAButton")
    assert [one["status"] for one in player.get("rummy/queue")["results"]] == [
        "cancelled",
        "matched",
    ]
    button(page, "New match for ₹10.00").click()
    sees(page, "Finding you a match")


def test_whatever_spends_money_takes_no_press_as_it_appears_or_moves(room, open_client, table):
    """With time stopped, such a control never settles."""
    new_tier(room, "Shifting")
    seats, page = room.table("rummy"), waiting_in("Shifting", open_client, room.guest())
    clock = page.context.new_cdp_session(page)

    def is_held_off_after(change, name):
        clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
        change()
        control = button(page, name).first
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        held_off = not takes_a_press(control)
        clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
        wait_until(lambda: takes_a_press(control), f"{name} to settle")
        return held_off

    def cancel():
        button(page, "Cancel").click()
        sees(page, "The wait was cancelled")

    def close_the_rules():
        button(page, "Rules").click()
        button(page, "Close").click()
        expect(page.locator("dialog")).to_have_count(0)

    button(page, "Invite friends: Shifting").click(trial=True)
    assert is_held_off_after(cancel, "Invite friends: Shifting")
    assert is_held_off_after(lambda: go(page, table), re.compile("^Tie"))
    assert is_held_off_after(close_the_rules, re.compile("^Tie"))
    go(page, seats)
    button(page, "Sit down").click()
    assert is_held_off_after(button(page, "Leave the table").click, "Sit down")
    go(page, "account")
    assert is_held_off_after(button(page, "Take this break").click, "Start it")


def test_a_second_match_waits_in_the_bar_and_gets_its_seed(room, open_client):
    tier, (table, (player, _)) = new_tier(room, "Second"), room.match()
    page = waiting_in("Second", open_client, player, **PHONE)
    go(page, table)
    is_dealt(page)
    sees(page, "Finding you a match", within="#reminders")

    room.guest().post("rummy/queue", tier_id=tier)
    sees(page, "at Second", within="#reminders")
    assert page.url.endswith(table)
    assert fits_its_width(page)

    def seeds():
        tables = player.get("me/tables")["results"]
        return next(one["state"]["seeds"] for one in tables if one["tier_id"])

    wait_until(seeds, "the deal")
    page.get_by_role("link", name="Go to table").click()
    sees(page, "Your turn at Test table", within="#reminders")


def test_a_ticket_and_a_turn_show_on_every_page(room, open_client, table):
    new_tier(room, "Everywhere")
    match, (first, player) = room.match()
    page = waiting_in("Everywhere", open_client, player, **PHONE)
    go(page, "wallet")
    sees(page, "You are in a match at Test table", within="#reminders")
    card = first.post(f"{match}/draw", source="closed")["state"]["drawn_card"]
    first.post(f"{match}/discard", card=card)
    sees(page, "Your turn at Test table", within="#reminders")
    for address in (*PAGES, table):
        go(page, address)
        page.reload()
        sees(page, "Your turn at Test table", within="#reminders")
        sees(page, "Finding you a match · ₹10.00 is held", within="#reminders")
        assert fits_its_width(page)
    button(page, "Cancel").click()
    sees(page, "Your ₹10.00 is back")
    page.get_by_role("link", name="Go to table").click()
    is_dealt(page)
    expect(page.locator("#reminders")).to_be_empty()
