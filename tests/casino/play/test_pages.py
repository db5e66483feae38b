import pytest

from tests.support.card_room import PHONE, button, fits_its_width, rupees, sees, sees_balance

pytestmark = pytest.mark.browser


def enter(page, action, username, password):
    door = page.get_by_role("region", name=action)
    door.get_by_label("Username").fill(username)
    door.get_by_label("Password").fill(password)
    door.get_by_label("Password").press("Enter")


def test_a_player_registers_changes_their_password_and_signs_in_again(open_client):
    page = open_client(address="account", **PHONE)
    page.get_by_label("Date of birth").fill("1990-04-12")
    enter(page, "Create an account", "meera", "marigold-lantern-41")
    page.get_by_label("Current password").fill("marigold-lantern-41")
    page.get_by_label("New password").fill("saffron-harbour-77")
    button(page, "Change password").click()
    sees(page, "Your password is changed")
    assert fits_its_width(page)
    with page.expect_response("**/auth/logout") as signed_out:
        button(page, "Sign out").click()
    assert signed_out.value.ok

    enter(page, "Sign in", "meera", "marigold-lantern-41")
    page.locator(".outcome.bad").wait_for()
    enter(page, "Sign in", "meera", "saffron-harbour-77")
    page.get_by_role("heading", name="Lobby").wait_for()


def test_a_player_sets_a_limit_and_takes_a_break_until_their_token_is_revoked(room, open_client):
    player = room.guest()
    page = open_client(player, "account")
    page.get_by_label("Limit on").select_option("loss")
    page.get_by_label("Amount").fill("12.345")
    button(page, "Set limit").click()
    sees(page, "is not an amount of INR")
    page.get_by_label("Amount").fill("19.9")
    button(page, "Set limit").click()
    sees(page, "Loss, each day")
    assert [limit["amount"] for limit in player.get("me/limits")["results"]] == [1990]

    button(page, "Take this break").click()
    button(page, "Start it").click()
    sees(page, "You are on a break until")
    assert player.get("me/exclusion")["exclusion"]["kind"] == "time_out"
    page.get_by_role("link", name="Lobby").click()
    sees(page, "You cannot deposit, wager or join a match.")

    room.http.post("auth/logout", headers={"Authorization": f"Bearer {player.token}"})
    page.goto(f"{room.url}#/wallet")  # its link is gone if the page has noticed already
    sees(page, "Your sign-in has ended")
    button(page, "Sign in").wait_for()


def test_the_lobby_filters_tables_and_shows_their_names_as_text(room, open_client):
    name = "<img src=x onerror=alert(1)>" + "W" * 50
    player, table = room.guest(), room.table("rummy", name=name, entry_fee=777_700)
    page = open_client(player, **PHONE)
    sees(page, "Punto Banco")
    page.get_by_label("Stake from").fill("7777")
    page.get_by_label("Stake from").press("Enter")
    page.get_by_text("Punto Banco").wait_for(state="detached")
    fixed = page.get_by_role("region", name="Tables")
    assert fixed.get_by_role("heading", level=3).all_inner_texts() == [name]
    assert fits_its_width(page)

    page.get_by_role("heading", name=name).click()
    button(page, "Sit down").click()
    button(page, "Leave the table").wait_for()
    assert fits_its_width(page)
    page.get_by_role("link", name="Lobby").click()
    page.locator("section", has_text="Your tables").get_by_role("link").click()
    button(page, "Leave the table").click()
    sees(page, "You got ₹7,777.00 back")
    assert player.get(table)["free_seats"] == 2


def test_a_deposit_reaches_the_header_and_the_statement_with_its_reference(room, open_client):
    player = room.guest()
    funds, player_id = player.wallet["balance"], player.get("me")["id"]
    page = open_client(player, "wallet")
    sees(page, "Ref. Demo money")
    room.cashier.post(f"players/{player_id}/deposits", amount=700, currency="INR", reference="W1")
    sees_balance(page, rupees(funds + 700))
    page.get_by_role("row", name="Ref. W1").get_by_text("+₹7.00").wait_for()
