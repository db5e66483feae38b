"""Every page, as axe-core finds it. They are walked in Chinese, where English would stand out."""

import re

import pytest

from tests.support.card_room import PHONE
from tests.support.servers import CHECKOUT

pytestmark = pytest.mark.browser

AXE = CHECKOUT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`)"""
ENGLISH = re.compile(r"\b[A-Za-z][a-z]+ (?:[a-z]{2,} )*(?:the|your|is|of|to)\b|\{\w+\}|undefined")


def test_no_page_has_a_serious_fault_or_a_word_of_english(room, open_client, table):
    faults = {}

    def look(name):
        page.locator("h1").wait_for(state="attached")
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        text = page.locator("body").aria_snapshot()
        if found := page.evaluate(SERIOUS) + ENGLISH.findall(text):
            faults[name] = found

    def visit(address):
        page.evaluate(
            "address => { document.querySelector('h1').remove(); location.hash = address }",
            f"#/{address}",
        )
        look(address)

    def open_dialog(selector):
        page.locator(selector).click()
        look(f"{selector} of {page.url}")
        page.keyboard.press("Escape")

    options = PHONE | {"locale": "zh-CN", "viewport": {"width": 360, "height": 640}}
    page = open_client(**options)
    look("sign-in")
    page.goto(f"{room.url}/checker")
    look("checker")

    rummy, (player, _, _) = room.match(seats=3, deals=1, max_turns=1)
    wagers = [{"spot": "banker", "amount": 100}]
    deal_id = player.get(table)["deal_id"]
    player.post(f"{table}/wagers", deal_id=deal_id, wagers=wagers)
    player.post("me/complaints", text="慢")
    player.post("me/withdrawal-requests", amount=100, currency="INR")
    player.post("me/limits", kind="loss", period="day", currency="INR", amount=100_000)
    page = open_client(player, table, **options)
    look("betting")
    room.deal(table, "2S 9H 3D KC")
    page.locator(".spot.won").wait_for()
    look("a result")
    open_dialog(".table-top button >> nth=0")
    open_dialog(".table-top button >> nth=1")

    state = player.post(f"{rummy}/draw", source="closed")["state"]
    visit(rummy)
    open_dialog(".played")
    open_dialog(".table-top button >> nth=1")
    ended = player.post(f"{rummy}/discard", card=state["hand"][0])
    page.locator(".showdown .card").first.wait_for()
    look("a showdown")
    for address in (
        *["lobby", "history", "history/matches", "wallet", "account", "complaints"],
        *[f"deals/{deal_id}", f"deals/{ended['last_deal_id']}"],
        f"matches/{ended['last_match_id']}",
    ):
        visit(address)
    assert faults == {}

    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert page.evaluate(SERIOUS)[0].startswith("button-name")
