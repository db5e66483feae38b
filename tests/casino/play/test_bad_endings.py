"""Whatever ends badly tells the player, once, and leaves them a way on."""

import pytest
from playwright.sync_api import expect

from tests.casino.play.test_lobby import is_dealt, new_tier
from tests.casino.play.test_pages import enter
from tests.support.card_room import (
    HOLDABLE_STREAMS,
    PHONE,
    button,
    fits_its_width,
    hold_frames,
    sees,
)
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser

CUT_SHORT = """
    const whole = fetch;
    globalThis.fetch = async (url, init) => url.endsWith("/export")
        ? new Response(new ReadableStream({ pull: (out) => out.error(new TypeError("Cut")) }))
        : whole(url, init);
"""


def answer_a_complaint(room, player):
    case = player.post("me/complaints", text="Slow")["id"]
    room.manager.post(f"cases/{case}/close", outcome="declined", reason="No", answer="It was not.")


def end_a_withdrawal(*steps):
    def end(room, player):
        asked = player.post("me/withdrawal-requests", amount=100, currency="INR")["id"]
        for step, body in steps:
            room.cashier.post(f"withdrawal-requests/{asked}/{step}", **body)

    return end


@pytest.mark.parametrize(
    ("end", "link", "then"),
    [
        (answer_a_complaint, "Read the answer", "It was not."),
        (end_a_withdrawal(("reject", {"reason": "No"})), "See your wallet", "Rejected"),
        (
            end_a_withdrawal(("approve", {}), ("failed", {"reason": "No"})),
            "See your wallet",
            "It could not be paid.",
        ),
    ],
)
def test_news_is_in_the_lobby_until_it_is_read_and_not_at_the_next_sign_in(
    room, open_client, player, end, link, then
):
    end(room, player)
    page = open_client(player, **PHONE)
    page.get_by_role("link", name=link).click()
    sees(page, then)
    page.get_by_role("link", name="Account").click()
    button(page, "Sign out").click()
    enter(page, "Sign in", player.username, player.password)
    page.get_by_role("heading", name="Lobby").wait_for()
    assert not page.get_by_role("link", name=link).count()


@pytest.mark.parametrize("fault", ["no answer", "cut short", "a proxy's error"])
def test_a_download_that_fails_says_so_and_saves_nothing(open_client, player, fault):
    page = open_client(player, "account", script=CUT_SHORT if fault == "cut short" else None)
    saved, is_error = [], fault == "a proxy's error"
    page.on("download", lambda file: saved.append(file))
    page.route("**/me/export", lambda one: one.fulfill(status=500) if is_error else one.abort())
    button(page, "Download my data").click()
    sees(page, "went wrong on our side" if is_error else "The download failed", within="#toasts")
    assert not saved


def test_a_seat_that_is_lost_elsewhere_is_announced(room, open_client, player):
    table = room.table("rummy", name="Slow to fill")
    player.post(f"{table}/join")
    page = open_client(player, "history", **PHONE)
    sees(page, "You are waiting for players", within="#reminders")
    room.manager.post(f"{table}/close")
    sees(page, "Slow to fill: Called off: the table closed. Your ₹10.00 is back.", within="#toasts")


def play_out(table, players):
    """A match of one turn."""
    [mover] = [one for one in players if "draw" in one.get(table)["legal_actions"]]
    card = mover.post(f"{table}/draw", source="closed")["state"]["drawn_card"]
    return mover.post(f"{table}/discard", card=card)["last_match_id"]


def test_one_who_returns_to_a_table_that_the_lobby_has_reused_sees_their_own_match(
    room, open_client
):
    tier = new_tier(room, "Reused")

    def seat(players):
        tickets = [one.post("rummy/queue", tier_id=tier)["id"] for one in players]
        route = f"rummy/queue/{tickets[0]}"
        return f"tables/{wait_until(lambda: players[0].get(route)['table_id'], 'a match')}"

    def reuse():
        if (other := seat(strangers)) != table:
            play_out(other, strangers)
        return other == table

    own, strangers = [room.guest(), room.guest()], [room.guest(), room.guest()]
    table = seat(own)
    cut_off = open_client(own[0], table, script=HOLDABLE_STREAMS)
    is_dealt(cut_off)
    hold_frames(cut_off)
    match = play_out(table, own)
    wait_until(reuse, "the table to be used again", seconds=90, pause=4)
    returned = open_client(own[1], table, **PHONE)
    play_out(table, strangers)
    cut_off.evaluate("dispatchEvent(new Event('offline'))")
    for page in (returned, cut_off):
        page.wait_for_url(f"**/matches/{match}")
        sees(page, "Your money")


def test_a_fixed_table_that_others_have_taken_names_the_players_last_match(room, open_client):
    table, own = room.match(deals=1, max_turns=1)
    match = play_out(table, own)
    for stranger in (room.guest(), room.guest()):
        stranger.post(f"{table}/join")
    page = open_client(own[0], table, **PHONE)
    sees(page, "Your last match here")
    expect(page.locator(f"a[href='#/matches/{match}']")).to_contain_text("won the match")
    assert fits_its_width(page)
