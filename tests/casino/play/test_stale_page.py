"""A press made on a page that the live view has not yet caught up with."""

import pytest

from tests.support.card_room import HOLDABLE_STREAMS, button, hold_frames, sees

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
