"""A press made on a page that the live view has not yet caught up with."""

import re

import pytest

from tests.support.card_room import HOLDABLE_STREAMS, button, held_cards, hold_frames, pick, sees

pytestmark = pytest.mark.browser

CARDS = "2S AH 2D 4C 6D 2H"


@pytest.fixture
def page(open_client, player, table):
    page = open_client(player, table, script=HOLDABLE_STREAMS)
    button(page, "Banker, pays").click()
    sees(page, "You put ₹1.00 on Banker.")
    return page


def test_a_chip_for_a_deal_that_is_over_is_not_put_on_the_next(room, page, player, table):
    hold_frames(page)
    room.deal(table, CARDS)
    room.dealer.post(f"{table}/open-betting")
    button(page, "Tie, pays").click()
    sees(page, "Too late for deal 1: ₹1.00 on Tie was not placed.", within="#toasts")
    assert player.wallet["in_play"] == 0
    page.set_default_timeout(12_000)  # less than the silence that would open another stream anyway
    sees(page, "Deal 2: place your bets.")
    button(page, "Tie, pays").click()
    sees(page, "You put ₹1.00 on Tie.")


@pytest.mark.parametrize("press", ["Undo", "Clear"])
def test_a_chip_taken_back_too_late_is_said_to_stand(room, page, player, table, press):
    hold_frames(page)
    room.dealer.post(f"{table}/close-betting")
    button(page, press).click()
    sees(page, "Too late for deal 1: nothing was taken back.", within="#toasts")
    assert player.wallet["in_play"] == 100


def test_a_spot_that_is_shown_closed_says_that_it_took_nothing(room, page, player, table):
    room.deal(table, CARDS)
    sees(page, "Banker wins", within=".call")
    hold_frames(page)
    room.dealer.post(f"{table}/open-betting")
    page.keyboard.press("t")
    sees(page, "Nothing was placed: the table is not taking bets", within="#toasts")
    assert player.wallet["in_play"] == 0


def pass_turn(table, player):
    if "draw" in player.get(table)["legal_actions"]:
        player.post(f"{table}/draw", source="closed")
    player.post(f"{table}/discard", card=player.get(table)["state"]["drawn_card"])


@pytest.mark.parametrize(
    ("has_drawn", "presses"),
    [
        (False, ["Draw from the open deck"]),
        (False, ["Draw from the closed deck"]),
        (False, ["Drop", "Drop for 20 points"]),
        (True, ["Discard"]),
        (True, ["Declare", re.compile("Declare anyway|Regroup and declare")]),
    ],
)
def test_no_move_is_made_in_a_later_turn_than_the_page_shows(room, open_client, has_drawn, presses):
    table, players = room.match(seats=3)

    def begin_turn():
        if has_drawn:
            players[0].post(f"{table}/draw", source="closed")

    begin_turn()
    page = open_client(players[0], table, script=HOLDABLE_STREAMS)
    pick(held_cards(page).first)
    hold_frames(page)
    for player in players:
        pass_turn(table, player)
    begin_turn()
    now = players[0].get(table)
    for name in presses:
        button(page, name).click()
    sees(page, "Too late: that turn is over, so your move was not made.", within="#toasts")
    assert players[0].get(table)["version"] == now["version"]


def test_a_seat_is_not_taken_for_a_fee_that_the_page_does_not_show(room, open_client, player):
    table = room.table("rummy")
    page = open_client(player, table, script=HOLDABLE_STREAMS)
    hold_frames(page)
    room.manager.post(f"{table}/rules", entry_fee=500_000)
    button(page, "Sit down for ₹10.00").click()
    sees(page, "The entry fee is ₹5,000.00, so no seat was taken.", within="#toasts")
    assert player.wallet["in_play"] == 0
    page.set_default_timeout(12_000)  # less than the silence that would open another stream anyway
    button(page, "Sit down for ₹5,000.00").wait_for()
