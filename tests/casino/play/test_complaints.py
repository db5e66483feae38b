import re

import pytest

from tests.support.card_room import PHONE, button, fits_its_width, sees

pytestmark = pytest.mark.browser


def test_a_player_complains_of_a_deal_and_in_general_and_reads_the_answer(room, open_client):
    player, table = room.guest(), room.dealers_table()
    deal_id = player.get(table)["deal_id"]
    player.post(f"{table}/wagers", deal_id=deal_id, wagers=[{"spot": "player", "amount": 1000}])
    room.deal(table, "2H 9S 3C KD")
    page = open_client(player, f"deals/{deal_id}", **PHONE)

    def complain(text):
        page.get_by_label("What went wrong?").fill(text)
        button(page, "Send the complaint").click()

    page.get_by_role("link", name="Complain").click()
    sees(page, "About Baccarat deal 1")
    complain(" ")
    sees(page, "Write the text.")
    complain("<b>I had a nine</b>")
    sees(page, "An answer is due by")
    [made] = player.get("me/complaints")["results"]
    assert made["deal_id"] == deal_id
    closing = {"outcome": "declined", "reason": "A chancer", "answer": "The film shows a five."}
    room.manager.post(f"cases/{made['id']}/close", **closing)

    page.get_by_role("link", name="Lobby").click()
    sees(page, "We have answered your complaint.")
    assert fits_its_width(page)
    page.get_by_role("link", name="Read the answer").click()
    sees(page, "The film shows a five.")
    page.get_by_role("link", name="Lobby").click()
    sees(page, "Test table")
    assert "answered your complaint" not in page.inner_text("body")

    page.get_by_role("link", name="Account").click()
    page.get_by_role("link", name="Complaints").click()
    sees(page, "The film shows a five.")
    sees(page, "<b>I had a nine</b>")
    complain("x" * 200)
    sees(page, "An answer is due by")
    assert fits_its_width(page)
    assert "chancer" not in page.content()


def test_neither_a_stream_nor_a_page_tells_a_player_of_a_suspicion(room, open_client):
    player, table = room.guest(), room.dealers_table()
    id, much = player.get("me")["id"], {"amount": 10**9, "currency": "INR"}
    bearer, heard = {"Authorization": f"Bearer {player.token}"}, ""
    with room.http.stream("GET", f"{table}/stream?view=live", headers=bearer) as stream:
        room.cashier.post(f"players/{id}/deposits", **much)
        player.post("me/withdrawal-requests", **much)
        [case] = room.manager.get(f"cases?player={id}&kind=laundering")["results"]
        room.manager.post(f"cases/{case['id']}/notes", text="A mule")
        wagers = [{"spot": "player", "amount": 77_700}]
        player.post(f"{table}/wagers", deal_id=player.get(table)["deal_id"], wagers=wagers)
        for line in stream.iter_lines():
            heard += line
            if "77700" in line:
                break
    page = open_client(player, "wallet")
    sees(page, "Waiting for approval.")
    heard += page.inner_text("body")
    page.goto(f"{room.url}#/complaints")
    sees(page, "You have made no complaint.")
    assert not re.search(rf"(?i)\bcase|launder|mule|review|{case['id']}", heard)
