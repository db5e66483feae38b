import pytest

from tests.support.card_room import button, sees
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser


def another(card):
    return "AS" if card != "AS" else "KS"


def faults_found(page, change_deal=None, change_event=None):
    """Runs the check, with the server's answers altered on their way to the page."""

    def alter(route):
        answer = route.fetch().json()
        for event in answer.get("results", ()) if change_event else ():
            change_event(event["type"], event["data"])
        if change_deal and "proof" in answer:
            change_deal(answer)
        route.fulfill(json=answer)

    routes = ("**/api/v1/deals/*", "**/events?*")
    for route in routes:
        page.route(route, alter)
    page.reload()
    button(page, "Check the shuffle").click()
    verdict = page.get_by_role("heading", level=3).inner_text()
    faults = page.locator(".findings .bad").all_inner_texts()
    assert verdict == ("The shuffle does not match" if faults else "The shuffle checks out")
    for route in routes:
        page.unroute(route)
    return faults


def test_a_rummy_deal_checks_out_through_a_reshuffle_and_fails_on_a_changed_card(room, open_client):
    table, players = room.match(deals=1, max_turns=28)
    for turn, player in enumerate(players * 14):
        source = "open" if turn == 0 else "closed"
        state = player.post(f"{table}/draw", source=source)["state"]
        after = player.post(f"{table}/discard", card=state["hand"][0])
    events = players[0].get(f"{table}/events")["results"]
    assert "deck_reshuffled" in [event["type"] for event in events]
    page = open_client(players[0], f"deals/{after['last_deal_id']}")
    assert faults_found(page) == []
    sees(page, "28 draws")

    def change_the_draws(kind, data):
        if kind == "card_drawn":
            data["card"] = another(data["card"])

    [fault] = faults_found(page, change_event=change_the_draws)
    assert fault.startswith("Not true: Every draw took the card that lay on top")

    def change_a_shown_card(deal):
        hand = deal["cards"]["hands"][0]
        shown = hand["ungrouped"] or hand["groups"][0]
        shown[0] = another(shown[0])

    [fault] = faults_found(page, change_deal=change_a_shown_card)
    assert fault.startswith("Not true: The hands on this page")


def test_a_shoe_checks_out_once_it_ends_and_fails_on_a_changed_card_or_secret(room, open_client):
    player, table = room.guest(), room.table("baccarat", betting_seconds=1, pause_seconds=0)
    wait_until(lambda: player.get(table)["state"]["shoe"]["deals"] >= 2, "two deals")
    deal_id = room.manager.post(f"{table}/pause")["state"]["last_result_deal_id"]
    page = open_client(player, f"deals/{deal_id}")
    sees(page, "The secret is published when this shoe ends.")
    room.manager.post(f"{table}/close")
    wait_until(lambda: player.get(table)["status"] == "closed", "the table to close")
    assert faults_found(page) == []

    def change_a_card_of_the_first_deal(kind, data):
        if kind == "deal_settled" and data["result"]["place"]["number"] == 1:
            data["result"]["cards"][3] = another(data["result"]["cards"][3])

    [fault] = faults_found(page, change_event=change_a_card_of_the_first_deal)
    assert "came in the shuffled order. The shuffle gives" in fault

    faults = faults_found(page, change_deal=lambda deal: deal["proof"].update(secret="00" * 32))
    assert faults[0].startswith("Not true: The secret hashes to the commitment")

    page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    page.reload()
    sees(page, "only over HTTPS or on localhost")
