"""What the client does, and says, while the server is slow or busy."""

import time

import pytest

from tests.support.card_room import button, rupees, sees, sees_balance

pytestmark = pytest.mark.browser


def refuse(route, status):
    problem = {"code": "overloaded", "detail": "The server is busy.", "attr": None}
    route.fulfill(status=status, headers={"Retry-After": "1"}, json={"errors": [problem]})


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
    attempts = []

    def busy_at_first(route):
        attempts.append((route.request.headers["idempotency-key"], time.monotonic()))
        refuse(route, status) if len(attempts) == 1 else route.continue_()

    page.route("**/wagers", busy_at_first)
    button(page, "Banker, pays").click()
    sees(page, "The server is busy. Trying again")
    sees_balance(page, rupees(funds - 100))
    page.locator("#connection p").wait_for(state="detached")
    (first_key, refused_at), (second_key, retried_at) = attempts
    assert first_key == second_key
    assert retried_at - refused_at >= 1


def test_a_refused_stream_is_opened_again_and_a_missing_table_is_not(room, new_page):
    page = new_page()
    page.route("**/stream?*", lambda route: refuse(route, 503), times=1)
    room.visit(page, room.guest(), room.dealers_table())
    sees(page, "The server is busy. Trying again")
    sees(page, "Place your bets")
    page.goto(f"{room.url}#/tables/00000000-0000-0000-0000-000000000000")
    sees(page, "This page could not be shown")
    assert page.locator("#connection p").count() == 0


# The first stream gives its first frame and then nothing, as one does over a dead connection.
GO_SILENT = """
    const realFetch = fetch;
    globalThis.fetch = async (url, init) => {
        const response = await realFetch(url, init);
        if (!url.includes("/stream")) return response;
        globalThis.fetch = realFetch;
        const transform = (chunk, out) => document.querySelector(".felt") || out.enqueue(chunk);
        return new Response(response.body.pipeThrough(new TransformStream({ transform })));
    };
"""


def test_a_move_that_the_stream_never_shows_opens_another_stream(room, new_page):
    table, (player, _) = room.match()
    page = new_page()
    page.add_init_script(GO_SILENT)
    room.visit(page, player, table)
    sees(page, "draw a card")
    page.set_default_timeout(12_000)  # less than the silence that would open another anyway
    with page.expect_request("**/stream?*"):
        button(page, "Draw from the closed deck").click()
    sees(page, "Your turn: discard or declare")
