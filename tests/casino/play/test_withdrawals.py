import re
from uuid import uuid4

import pytest

from tests.support.card_room import PHONE, button, fits_its_width, sees

pytestmark = pytest.mark.browser


def test_a_player_asks_cancels_and_sees_where_a_withdrawal_stands(room, open_client):
    player = room.guest()
    balance = player.wallet["balance"]
    page = open_client(player, "wallet", **PHONE)

    def ask(amount):
        page.get_by_label("Amount").fill(amount)
        button(page, "Ask for a withdrawal").click()

    ask("99,99,99,999")
    sees(page, "The wallet holds")
    ask("₹250.50")
    sees(page, "You asked for ₹250.50.")
    sees(page, "₹250.50 held for withdrawals")
    button(page, "Cancel the withdrawal of ₹250.50").click()
    sees(page, "Withdrawal released")
    assert (player.wallet["balance"], player.wallet["held"]) == (balance, 0)

    ask("100")
    sees(page, "You asked for ₹100.00.")
    sees(page, "Waiting for approval.")
    assert fits_its_width(page)
    route = f"withdrawal-requests/{player.get('me/withdrawal-requests')['results'][0]['id']}"
    room.cashier.post(f"{route}/approve")
    sees(page, "It will be sent next.")
    assert not button(page, "Cancel the withdrawal").count()
    room.cashier.post(f"{route}/failed", reason="Looks like a mule")
    sees(page, "It could not be paid.")
    assert "is held" not in page.inner_text("main")
    assert "You asked for" not in page.inner_text("main")
    assert "mule" not in page.content()


def test_an_amended_withdrawal_reads_what_was_paid(room, open_client):
    player = room.guest()
    asked = player.post("me/withdrawal-requests", amount=20_000, currency="INR")
    ends = [("paid", 0), ("paid", 19_000), ("paid", 21_000), ("returned", 20_000)]
    results = [
        asked | {"status": status, "paid_amount": paid, "can_cancel": False}
        for status, paid in ends
    ]
    page = open_client(player, "account", **PHONE)
    listed = player.get("me/withdrawal-requests") | {"results": results}
    page.route("**/me/withdrawal-requests*", lambda route: route.fulfill(json=listed))
    page.get_by_role("link", name="Wallet").first.click()
    for row in (
        r"Failed It could not be paid\. The money was given back\..* ₹200\.00",
        r"Paid Your request was for ₹200\.00\. ₹10\.00 was given back\..* ₹190\.00",
        r"Paid Your request was for ₹200\.00\. ₹10\.00 more was paid.* ₹210\.00",
        r"Paid Asked .* ₹200\.00",
    ):
        page.get_by_role("row", name=re.compile(f"^{row}$")).wait_for()
    assert fits_its_width(page)


def test_a_launched_player_is_sent_to_their_own_site_for_money(room, new_page):
    made = room.cashier.post("players", external_id=str(uuid4()))
    moved = {"direction": "in", "currency": "INR", "amount": 50_000}
    room.cashier.post(f"players/{made['id']}/transfers", reference=str(uuid4()), **moved)
    page = new_page()
    page.goto(room.cashier.post(f"players/{made['id']}/sessions")["url"])
    page.get_by_role("link", name="Wallet").click()
    sees(page, "on the site that you came from")
    assert "cashier" not in page.inner_text("main")
    assert not page.get_by_role("region", name="Withdrawals").is_visible()
