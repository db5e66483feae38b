import pytest
from playwright.sync_api import expect

from tests.support.card_room import button, requests_from, rupees, sees, sees_balance

pytestmark = pytest.mark.browser

CARDS = "2S AH 2D 4C 6D 2H"


def wager(player, table, *spots):
    wagers = [{"spot": spot, "amount": 100} for spot in spots]
    player.post(f"{table}/wagers", deal_id=player.get(table)["deal_id"], wagers=wagers)


def test_clear_is_one_request_and_drops_the_chips_not_yet_sent(open_client, player, table):
    funds = player.wallet["balance"]
    wager(player, table, *["banker"] * 10)
    page = open_client(player, table)
    sees_balance(page, rupees(funds - 1000))
    held, sent = [], requests_from(page)
    page.route("**/wagers", lambda route: held.append(route))
    for key in "pppc":
        page.keyboard.press(key)
    sees(page, "Still waiting")
    held[0].continue_()
    sees_balance(page, rupees(funds))
    assert [action for _, action, _ in sent] == ["wagers", "cancel-wagers"]
    assert player.wallet["in_play"] == 0


def test_double_stakes_as_much_again_and_is_undone_whole(open_client, player, table):
    funds, page = player.wallet["balance"], open_client(player, table)
    expect(button(page, "Double")).to_be_disabled()
    for key in "bbtd":  # the last is pressed before the others are answered
        page.keyboard.press(key)
    sees_balance(page, rupees(funds - 600))
    sees(page, "₹4", within=".spot.banker .own")
    button(page, "Undo").click()
    sees_balance(page, rupees(funds - 300))
    assert len(player.get(table)["state"]["wagers"]) == 3


def test_repeat_stakes_once_survives_a_reload_and_is_undone_whole(room, open_client, player, table):
    wager(player, table, "banker", "banker", "tie")
    for _ in range(2):  # the player sits out the second
        room.deal(table, CARDS)
        room.dealer.post(f"{table}/open-betting")
    wager(player, table, "player")
    funds = player.wallet["balance"]
    page = open_client(player, table)
    expect(button(page, "Repeat")).to_be_enabled()
    button(page, "Repeat").dblclick()
    sees_balance(page, rupees(funds - 300))
    expect(button(page, "Repeat")).to_be_disabled()

    page.reload()
    button(page, "Undo").click()
    sees_balance(page, rupees(funds))
    assert [one["spot"] for one in player.get(table)["state"]["wagers"]] == ["player"]
    expect(button(page, "Repeat")).to_be_enabled()
