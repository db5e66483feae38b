"""Rummy on a phone, played with the touch events that a finger makes."""

import pytest

from tests.support.card_room import PHONE, button, groups_in_hand, held_cards, sees

pytestmark = pytest.mark.browser

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
SENSES = """
    globalThis.felt = [];
    navigator.vibrate = () => felt.push("buzz");
    OscillatorNode.prototype.start = () => felt.push("note");
    OscillatorNode.prototype.stop = () => {};
"""


def drag(page, card, target, *, ending="touchEnd"):
    """`target` may appear only once the card is moving."""
    finger = page.context.new_cdp_session(page)

    def touch(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    box = card.bounding_box()
    x, y = box["x"] + 10, box["y"] + 30
    touch("touchStart", (x, y))
    touch("touchMove", (x, y - 40))
    page.locator(".ghost .card").first.wait_for()
    box = target.bounding_box()
    touch("touchMove", (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    touch(ending)
    page.locator(".ghost").wait_for(state="detached")
    assert page.evaluate("scrollY + document.querySelector('main').scrollTop") == 0


def play(player, table, source="closed"):
    card = player.post(f"{table}/draw", source=source)["state"]["hand"][0]
    player.post(f"{table}/discard", card=card)
    return card


def test_a_finger_groups_declares_and_discards_without_scrolling(room, open_client):
    table, (player, _) = room.match()
    page = open_client(player, table, **SMALL_PHONE)
    button(page, "Draw from the closed deck").tap()
    page.locator(".deck.finish[data-drop]").wait_for()
    assert held_cards(page).first.locator(".card").bounding_box()["width"] >= 48
    before, melds = groups_in_hand(page), page.locator(".meld")

    drag(page, held_cards(page).last, melds.first, ending="touchCancel")
    assert groups_in_hand(page) == before
    drag(page, held_cards(page).last, melds.first)
    assert sorted(groups_in_hand(page)[0]) == sorted(before[0] + before[-1])
    card = groups_in_hand(page)[0][0]
    drag(page, held_cards(page).first, page.get_by_text("Drop here for a new group"))
    assert groups_in_hand(page)[-1] == [card]
    assert page.locator(".held[aria-pressed=true]").count() == 0

    drag(page, held_cards(page).last, page.locator(".deck.finish"))
    button(page, "Keep playing").tap()
    drag(page, held_cards(page).last, page.locator(".deck.open"))
    sees(page, "is playing")
    assert player.get(table)["state"]["open_card"] == card


def test_rivals_last_moves_and_the_played_cards_are_shown(room, open_client):
    table, (first, second, player) = room.match(seats=3)
    taken = first.get(table)["state"]["open_card"]
    thrown = play(first, table, "open")
    page = open_client(player, table, **SMALL_PHONE)
    moves = page.get_by_role("group", name="Other players").get_by_role("img")

    def sign(card):
        suit = dict(zip("SHDC", "♠♥♦♣", strict=True)).get(card[1])
        return card[0].replace("T", "10") + suit if suit else "★"

    moves.first.wait_for()
    assert moves.locator(".token").all_inner_texts() == [sign(taken), sign(thrown)]
    button(page, "Played cards").tap()
    last = play(second, table)
    page.get_by_role("dialog").wait_for(state="detached")
    assert moves.last.get_attribute("aria-label").startswith("Drew from the closed deck. Threw")
    assert moves.last.locator(".token").all_inner_texts() == ["", sign(last)]
    button(page, "Played cards").tap()
    newest_first = page.locator(".pile").first.locator(".card")
    assert [one.get_attribute("data-card") for one in newest_first.all()] == [last, thrown]


def test_a_turn_chimes_and_buzzes_once_unless_that_is_turned_off(room, open_client):
    table, (rival, player) = room.match()
    page = open_client(player, table, script=SENSES, **SMALL_PHONE)
    button(page, "Sort").tap()
    play(rival, table)
    button(page, "Draw from the closed deck").tap()
    sees(page, "discard or declare")
    assert page.evaluate("felt") == ["buzz", "note", "note"]

    button(page, "Sound and buzz").tap()
    player.post(f"{table}/discard", card=player.get(table)["state"]["hand"][0])
    page.reload()
    assert button(page, "Sound and buzz").get_attribute("aria-pressed") == "false"
    button(page, "Sort").tap()
    play(rival, table)
    sees(page, "draw a card")
    assert page.evaluate("felt") == []
