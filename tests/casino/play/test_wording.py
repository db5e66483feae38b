"""A player reads their own language: no staff's wording, no minor units, no UTC."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from games.core.books import EntryKind
from tests.support.card_room import PHONE, button, fits_its_width, sees

pytestmark = pytest.mark.browser


FOREIGN = re.compile(
    r"\b[Tt]he player\b|player's (?!turn)|This needs it|minor unit|\d [A-Z]{3}\b|UTC|[a-z]_[a-z]"
    r"|Idempotency|\btoken\b|database|[\da-f]{8}-[\da-f]{4}|^[a-z]"
)

EXPLAIN = """async (problems) => {
    const main = document.querySelector("script[type=module]").src;
    const { ApiError } = await import(new URL("api/http.js", main));
    const { explain } = await import(new URL("ui/refusals.js", main));
    return problems.map(([status, problem]) => explain(new ApiError(status, [problem])));
}"""


def foreign_among(texts):
    return [text for text in texts if FOREIGN.search(text)]


def test_refusals_of_what_a_player_types_and_presses(room, open_client, player, table):
    page, answers, deal_id = open_client(player), [], player.get(table)["deal_id"]

    def refused(route, token=player.token, **body):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(len(answers))}
        answer = room.http.post(route, json=body, headers=headers)
        answers.append([answer.status_code, answer.json()["errors"][0]])

    def wager(spot, amount):
        refused(f"{table}/wagers", deal_id=deal_id, wagers=[{"spot": spot, "amount": amount}])

    for amount in (0, 10**13, 5_000_050):
        refused("me/withdrawal-requests", amount=amount, currency="INR")
    wager("banker_pair", 150)
    refused(f"{table}/seed", client_seed="x" * 200)
    refused("me/complaints", token="ended", text="Hello")
    player.post("me/limits", kind="wager", period="day", currency="INR", amount=39_850)
    wager("banker", 50_000)
    player.post("me/exclusion", kind="time_out", days=7)
    wager("banker", 100)
    refused("me/exclusion", kind="time_out", days=1)
    room.manager.post(f"{table}/pause")
    wager("banker", 100)
    assert page.evaluate(EXPLAIN, answers) == [
        "Enter an amount above zero.",
        "That amount is too large.",
        "The wallet holds ₹50,000.00, and this needs ₹50,000.50.",
        "Stake ₹1.50 on Banker pair is not a multiple of ₹1.00.",
        "A seed has at most 128 characters.",
        "Your sign-in has ended. Sign in again to carry on.",
        "The wager limit of ₹398.50 a day leaves ₹398.50, and this needs ₹500.00.",
        "You are on a break, so you cannot play. Account shows how long it lasts.",
        "You are on a longer break already, which cannot be shortened.",
        "This table is paused. Try again when play resumes.",
    ]
    chinese = open_client(player, locale="zh-CN").evaluate(EXPLAIN, answers)
    assert not re.search("[A-Za-z{]", "".join(chinese))
    assert chinese[3] == "庄对的下注 ₹1.50 不是 ₹1.00 的整数倍。"
    assert re.findall(r"₹[\d,.]+", chinese[2]) == ["₹50,000.00", "₹50,000.50"]
    assert chinese[6].startswith("每日 ₹398.50 的投注限额还剩 ₹398.50")


def test_a_player_chooses_a_language_and_keeps_their_place(open_client, player):
    page = open_client(player, "account")
    page.get_by_label("Language").select_option(label="हिन्दी")
    page.get_by_role("heading", name="खाता", level=1).wait_for()
    assert page.locator("html").get_attribute("lang") == "hi"
    page.get_by_role("link", name="वॉलेट").click()
    page.reload()
    sees(page, "स्टेटमेंट")


def test_every_line_of_a_correction_says_so(open_client, player):
    lines = [
        {"kind": kind, "amount": amount, "transaction_kind": "correction"}
        for kind in EntryKind
        for amount in (1, -1)
        if kind is not EntryKind.ADJUSTMENT
    ]
    names = open_client(player).evaluate(
        """async (lines) => {
            const main = document.querySelector("script[type=module]").src;
            const { entryName } = await import(new URL("ui/entries.js", main));
            return lines.map((line) => entryName(line, []));
        }""",
        lines,
    )
    assert all(name.startswith("Deal corrected: ") for name in names)
    assert not foreign_among(names)


def test_a_correction_is_named_on_the_cloth_and_in_the_statement(room, open_client, player, table):
    deal_id = player.get(table)["deal_id"]
    player.post(f"{table}/wagers", deal_id=deal_id, wagers=[{"spot": "banker", "amount": 1000}])
    room.deal(table, "2S 9H 3D KC")
    page = open_client(player, table, **PHONE)
    sees(page, "Banker wins 9 to 5")
    assert "corrected" not in page.inner_text("main")
    cards = ["9H", "2S", "KC", "3D"]
    asked = room.manager.post(f"deals/{deal_id}/corrections", cards=cards, reason="Misread")
    room.supervisor.post(f"approvals/{asked['id']}/approve")
    told = "corrected (Misread): Player wins 9 to 5. It pays you ₹0.00, in place of ₹19.50."
    sees(page, told, within="#toasts")
    sees(page, "Corrected: Player wins 9 to 5", within=".call")
    room.dealer.post(f"{table}/open-betting")
    page.reload()
    sees(page, "The last deal was corrected. -₹10.00", within=".felt")
    assert fits_its_width(page)

    page.get_by_role("link", name="Wallet").click()
    for name, amount in [
        ("win taken back", "-₹10.00"),
        ("returned stake taken back", "-₹10.00"),
        ("commission given back", "+₹0.50"),
    ]:
        page.get_by_role("row", name=f"Deal corrected: {name}").get_by_text(amount).wait_for()
    assert fits_its_width(page)


def test_a_complaints_credit_is_told_from_other_adjustments(room, open_client, player):
    case, money = player.post("me/complaints", text="Slow"), {"amount": 500, "currency": "INR"}
    answer = {"outcome": "upheld", "reason": "Right", "answer": "Sorry", "credit": money}
    remedy = room.manager.post(f"cases/{case['id']}/close", **answer)["remedy"]
    assert player.get("me/complaints")["results"][0]["remedy"] is None
    route = f"players/{player.get('me')['id']}/adjustments"
    other = room.manager.post(route, **money | {"amount": -700}, reason="A slip")["id"]
    for approval in (remedy, other):
        room.supervisor.post(f"approvals/{approval}/approve")
    page = open_client(player, "wallet")
    page.get_by_role("row", name="Credit for your complaint").get_by_text("+₹5.00").wait_for()
    page.get_by_role("row", name="Debit by our staff").get_by_text("-₹7.00").wait_for()


def test_a_break_ends_by_the_players_own_clock(open_client, player):
    ends = player.post("me/exclusion", kind="time_out", days=7)["exclusion"]["ends_at"]
    there = datetime.fromisoformat(ends).astimezone(ZoneInfo("Asia/Kathmandu"))
    page = open_client(player, "account", timezone_id="Asia/Kathmandu", locale="en-GB")
    sees(page, re.compile(f"on a break until {there.day} .*{there:%H:%M}"))
    button(page, "Take this break").click()
    button(page, "Start it").click()
    sees(page, "You are on a longer break already")


def test_a_debt_from_a_correction_is_told_and_is_no_credit(room, open_client, player, table):
    deal_id = player.get(table)["deal_id"]
    player.post(f"{table}/wagers", deal_id=deal_id, wagers=[{"spot": "banker", "amount": 1000}])
    room.deal(table, "2S 9H 3D KC")
    player.post("me/withdrawal-requests", amount=player.wallet["balance"] - 450, currency="INR")
    page = open_client(player, table, **PHONE)
    sees(page, "Banker wins 9 to 5")
    cards = ["9H", "2S", "KC", "3D"]
    asked = room.manager.post(f"deals/{deal_id}/corrections", cards=cards, reason="Misread")
    room.supervisor.post(f"approvals/{asked['id']}/approve")
    sees(page, "You now owe the ₹15.00 that your wallet lacked.", within="#toasts")
    notice, hands = (page.locator(one).bounding_box() for one in ("#toasts p", ".hands"))
    assert notice["y"] >= hands["y"] + hands["height"]

    page.get_by_role("link", name="Wallet").click()
    debt = page.get_by_role("row", name="added to what you owe")
    assert debt.get_by_role("cell").first.inner_text().split() == ["₹15.00", "owed"]
    assert fits_its_width(page)
