import re

import pytest

from casino.demo.bots import strategy
from casino.demo.bots.client import Bot
from casino.demo.bots.lobby import LobbyBots
from tests.casino.play.test_rummy_table import on_turn, play_turn
from tests.support.card_room import (
    PHONE,
    button,
    fits_its_width,
    groups_in_hand,
    held_cards,
    requests_from,
    sees,
    sees_balance,
)

pytestmark = pytest.mark.browser


def new_tier(room, name, **rules):
    rules = {"deals": 1, "max_turns": 1, "turn_seconds": 600} | rules
    return room.manager.post("rummy/tiers", name=name, currency="INR", rules=rules)["id"]


def is_dealt(*pages):
    for page in pages:
        held_cards(page).nth(12).wait_for()


@pytest.fixture
def host(room, monkeypatch):
    """A bot that never happens to declare."""
    monkeypatch.setattr(strategy, "choose_discard", lambda hand, wild_rank: (hand[0], False))
    bot = Bot(room.http, "bot-host", room.demo["bot_tokens"]["bot-host"], room.cashier.token)
    return bot, LobbyBots({room.demo["tiers"]["Heads up"]: 2}, [bot])


def test_a_wait_shows_its_time_survives_a_reload_and_can_be_cancelled(room, open_client):
    new_tier(room, "Lonely")
    page = open_client(room.guest(), **PHONE)
    button(page, "Play: Lonely").click()
    sees_balance(page, "49,990")
    sees(page, re.compile(r"0:(?!00)\d\d"))
    page.reload()
    sees(page, "Finding you a match")
    assert fits_its_width(page)
    button(page, "Cancel").click()
    sees(page, "Your ₹10.00 is back")
    sees_balance(page, "50,000")


def test_one_tap_gets_a_match_whose_seed_checks_out_and_then_a_rematch(room, open_client):
    new_tier(room, "Quick")
    pages = [open_client(room.guest()), open_client(room.guest(), **PHONE)]
    sees(pages[0], "Quick")
    asked = requests_from(pages[0])
    for page in pages:
        button(page, "Play: Quick").click()
    is_dealt(*pages)
    of_queue = [action for _, action, _ in asked if "queue" in action or len(action) == 36]
    assert of_queue == ["queue"]
    button(pages[0], "Fair play").click()
    sees(pages[0], re.compile("^Your seed went into the shuffle"))
    sees(pages[0], re.compile("^The secrets were named to you before you made your seed"))
    pages[0].keyboard.press("Escape")

    first_table = pages[0].url
    play_turn(on_turn(pages)[0])
    sees(pages[0], "Winner: fewest points when the turns ran out")
    button(pages[0], "Rematch for ₹10.00").click()
    sees(pages[0], "Waiting for the others to accept")
    button(pages[1], "Rematch for ₹10.00").click()
    is_dealt(*pages)
    assert pages[0].url == pages[1].url != first_table


def test_friends_meet_by_a_code(room, open_client):
    new_tier(room, "Private")
    host, friend = open_client(room.guest(), **PHONE), open_client(room.guest())
    button(host, "Invite friends: Private").click()
    code = host.locator(".invitation-code").inner_text()
    assert fits_its_width(host)
    for typed in ("WRONG", code):
        friend.get_by_label("Invitation code").fill(typed)
        button(friend, "Join friends").click()
        if typed != code:
            sees(friend, "No invitation has that code")
    button(friend, "Join for ₹10.00").click()
    is_dealt(host, friend)
    assert host.url == friend.url


def test_a_host_whose_wait_has_ended_keeps_the_code_until_it_makes_its_match(room, open_client):
    new_tier(room, "Patient")
    host, friend = open_client(room.guest(), **PHONE), open_client(room.guest())
    button(host, "Invite friends: Patient").click()
    code = host.locator(".invitation-code").inner_text()
    button(host, "Cancel").click()
    sees(host, "Your invitation is still open")
    host.reload()
    sees(host, f"Its code is {code}")
    assert fits_its_width(host)
    friend.get_by_label("Invitation code").fill(code)
    button(friend, "Join friends").click()
    button(friend, "Join for ₹10.00").click()
    sees(friend, "Waiting for your friends")
    button(host, "Wait again").click()
    is_dealt(host, friend)
    host.evaluate("location.hash = '#/'")
    button(host, "Invite friends: Patient").wait_for()
    assert host.locator(".invitation-code").count() == 0


def test_a_visitor_sits_down_against_the_bot_with_one_press(host, open_client):
    bot, bots = host
    bots.play()
    page = open_client(**PHONE)
    button(page, "Play a bot").click()
    is_dealt(page)
    bots.play()
    play_turn(page)
    sees(page, "bot-host is playing")
    bots.play()
    sees(page, "Your turn: draw a card")
    sees(page, "bot-host discarded the")
    assert bot.get(page.url.partition("#/")[2])["state"]["phase"] == "playing"


def test_a_bot_is_always_free_and_a_guest_who_closed_the_tab_gets_their_seat_back(
    room, host, open_client
):
    tables = set()
    for _ in range(3):
        host[1].play()
        page = open_client()
        button(page, "Play a bot").click()
        is_dealt(page)
        tables.add(page.url)
        cards, address = groups_in_hand(page), page.url
        page.close()
    assert len(tables) == 3

    back = room.visit(page.context.new_page())
    button(back, "Carry on as guest-").click()
    is_dealt(back)
    assert (back.url, groups_in_hand(back)) == (address, cards)
