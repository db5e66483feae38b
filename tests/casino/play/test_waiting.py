"""What the client does, and says, while the server is slow or busy."""

import time
from itertools import pairwise

import pytest

from tests.support.card_room import (
    HOLDABLE_STREAMS,
    button,
    held_cards,
    hold_frames,
    rupees,
    sees,
    sees_balance,
)

pytestmark = pytest.mark.browser


class Busy:
    """Refuses what matches `pattern` until the page has said so, however long that takes."""

    def __init__(self, page, pattern, status=503):
        self.page, self.status, self.refusing = page, status, True
        self.keys, self.times = [], []
        page.route(pattern, self.answer)

    def answer(self, route):
        self.keys.append(route.request.headers.get("idempotency-key"))
        self.times.append(time.monotonic())
        problem = {"code": "overloaded", "detail": "The server is busy.", "attr": None}
        refusal = {"headers": {"Retry-After": "1"}, "json": {"errors": [problem]}}
        route.fulfill(status=self.status, **refusal) if self.refusing else route.continue_()

    def is_told_and_waited_out(self):
        sees(self.page, "The server is busy. Trying again")
        self.refusing = False
        self.page.locator("#connection p").wait_for(state="detached")
        assert min(later - earlier for earlier, later in pairwise(self.times)) >= 1


def test_a_request_that_hangs_says_so_until_it_is_answered(room, open_client):
    page = open_client(room.guest(), room.dealers_table())
    held = []
    page.route("**/wagers", lambda route: held.append(route))
    button(page, "Banker, pays").click()
    sees(page, "Still waiting for the server")
    held[0].continue_()
    sees(page, "You put ₹1.00 on Banker.")
    page.locator("#connection p").wait_for(state="detached")


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again_later_with_the_same_key(room, open_client, status):
    player = room.guest()
    funds = player.wallet["balance"]
    page = open_client(player, room.dealers_table())
    busy = Busy(page, "**/wagers", status)
    button(page, "Banker, pays").click()
    busy.is_told_and_waited_out()
    sees_balance(page, rupees(funds - 100))
    [key] = set(busy.keys)
    assert key


def test_a_ticket_waits_out_a_busy_server_and_hears_of_its_match(room, open_client):
    tier = room.manager.post("rummy/tiers", name="Crowded", currency="INR")["id"]
    page = open_client(room.guest())
    busy = Busy(page, "**/rummy/queue/*/stream")
    button(page, "Play: Crowded").click()
    busy.is_told_and_waited_out()
    room.guest().post("rummy/queue", tier_id=tier)
    held_cards(page).nth(12).wait_for()


def test_a_refused_stream_is_opened_again_and_a_missing_table_is_not(room, new_page):
    page = new_page()
    busy = Busy(page, "**/stream?*")
    room.visit(page, room.guest(), room.dealers_table())
    busy.is_told_and_waited_out()
    sees(page, "Place your bets")
    page.goto(f"{room.url}#/tables/00000000-0000-0000-0000-000000000000")
    sees(page, "This page could not be shown")
    assert page.locator("#connection p").count() == 0


def test_a_move_that_the_stream_never_shows_opens_another_stream(room, open_client):
    table, (player, _) = room.match()
    page = open_client(player, table, script=HOLDABLE_STREAMS)
    hold_frames(page)
    page.set_default_timeout(12_000)  # less than the silence that would open another anyway
    with page.expect_request("**/stream?*"):
        button(page, "Draw from the closed deck").click()
    sees(page, "Your turn: discard or declare")
