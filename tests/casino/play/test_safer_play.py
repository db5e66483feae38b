"""Time and net at a table, the reality check, and the end of an idle sign-in."""

import psycopg
import pytest

from casino.users.tokens import digest_of
from tests.support.card_room import button, sees
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser

LATER = "ms => { const now = Date.now; Date.now = () => now() + ms; }"


@pytest.fixture
def passes(room):
    """So many minutes pass, for the player's sign-in and for their page."""

    def wait(minutes, player, page):
        columns = ("created_at", "expires_at", "latest_expiry", "reality_check_due_at")
        earlier = ", ".join(f"{name} = {name} - interval '{minutes} minutes'" for name in columns)
        with psycopg.connect(room.demo["database_url"]) as database:
            statement = f"UPDATE users_token SET {earlier} WHERE digest = %s"
            database.execute(statement, [digest_of(player.token)])
        page.evaluate(LATER, minutes * 60_000)

    return wait


def test_a_table_shows_time_and_net_and_takes_no_stake_until_the_check_is_answered(
    room, player, table, open_client, passes
):
    page = open_client(player, "account")
    page.get_by_label("Remind me every").select_option("10")
    button(page, "Set reminder").click()
    sees(page, "Saved.")
    page.goto(f"{room.url}#/{table}")
    sees(page, "Played 0 min · Net ₹0.00")
    button(page, "Banker, pays").click()
    wait_until(lambda: player.wallet["in_play"], "the wager")
    room.deal(table, "9S 2H KD 3C")
    sees(page, "Net -₹1.00")
    room.dealer.post(f"{table}/open-betting")

    passes(11, player, page)
    sees(page, "You have been playing for 11 min.", within="dialog")
    sees(page, "Your net result is -₹1.00.", within="dialog")
    button(page, "Not now").click()
    button(page, "Banker, pays").click()
    sees(page, "Answer the reality check", within="#toasts")
    assert player.wallet["in_play"] == 0

    button(page, "Answer").click()
    button(page, "Carry on playing").click()
    page.locator(".reminder").wait_for(state="detached")
    button(page, "Banker, pays").click()
    wait_until(lambda: player.wallet["in_play"], "the wager")


def test_the_check_waits_for_a_match_and_an_idle_sign_in_ends(room, open_client, passes):
    table, (player, _) = room.match()
    player.post("me/session", reality_check_minutes=10)
    page = open_client(player, table)
    sees(page, "Played 0 min")
    with page.expect_response("**/me/session") as reported:
        passes(20, player, page)
        page.keyboard.press("Shift")
    assert reported.value.request.post_data_json["idle_seconds"] < 60
    passes(20, player, page)
    sees(page, "Played 40 min")
    assert page.locator("dialog, .reminder").count() == 0

    room.manager.post(f"{table}/void", reason="A fault")
    sees(page, "You have been playing for 40 min.", within="dialog")
    passes(11, player, page)
    sees(page, "Your sign-in has ended.")
    assert page.locator("dialog").count() == 0
