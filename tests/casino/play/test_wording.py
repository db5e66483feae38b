"""A player reads their own language: no staff's wording, no minor units, no UTC."""

import ast
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from games.core.books import EntryKind
from tests.support.card_room import PHONE, button, fits_its_width, sees
from tests.support.servers import CHECKOUT

pytestmark = pytest.mark.browser

# What a player's routes call.
REACHED = """
    games/baccarat/play games/rummy games/core/lifecycle.py casino/cases/complaints.py
    casino/evidence/receipts casino/operators/launching.py casino/payments/withdrawals.py
    casino/players/cash casino/players/locks.py casino/players/protection casino/players/records
    casino/runtime/rollbacks.py casino/tables/execution.py casino/tables/rummy/parties.py
    casino/tables/rummy/tickets.py casino/users/api.py casino/users/lockouts.py
"""
# Those in there that only staff, or another client, can meet.
NOT_FOR_THIS_CLIENT = """
    already_sent costly_password_hash fractional_commission invalid invalid_password_hash
    match_paused match_running negative_edge no_stake_fits still_linked unknown_deal
    version_conflict wrong_deal
"""
FOREIGN = re.compile(
    r"\b[Tt]he player\b|player's (?!turn)|This needs it|minor unit|\d [A-Z]{3}\b|UTC|[a-z]_[a-z]"
    r"|Idempotency|\btoken\b|database|[\da-f]{8}-[\da-f]{4}|^[a-z]"
)
# What a sentence's gap is filled with, by what its expression mentions.
FILLINGS = {
    r"money|balance|needed|owed": "1,25,000.50 INR",
    r"\.term|exclusion": "until 2027-01-03 10:00 UTC",
    r"_id\b|commitment": "01a2d714-dcca-7d25-9547-d19420169930",
    r"^spot$": "banker_pair",
    r"": "Some",
}
EXPLAIN = """async (problems) => {
    const main = document.querySelector("script[type=module]").src;
    const { ApiError } = await import(new URL("api/http.js", main));
    const { explain } = await import(new URL("ui/refusals.js", main));
    return problems.map(([status, problem]) => explain(new ApiError(status, [problem])));
}"""


def sentences(node, scope):
    """Each text that the expression can be."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.Lambda(body=body):
            return sentences(body, scope)
        case ast.JoinedStr(parts):
            return ["".join(sentences(part, scope)[0] for part in parts)]
        case ast.FormattedValue(value):
            source = ast.unparse(value)
            return [next(text for hint, text in FILLINGS.items() if re.search(hint, source))]
        case ast.Name(name):
            given = [one for one in ast.walk(scope) if isinstance(one, ast.Assign)]
            values = [one.value for one in given if ast.unparse(one.targets[0]) == name]
            return [text for value in values for text in sentences(value, scope)]
    return []


def written_refusals():
    places = [CHECKOUT / name for name in REACHED.split()]
    assert all(place.exists() for place in places)
    files = [
        file for place in places for file in (place.rglob("*.py") if place.is_dir() else [place])
    ]
    found = []
    for scope in (node for file in files for node in ast.walk(ast.parse(file.read_text()))):
        for call in ast.walk(scope) if isinstance(scope, ast.FunctionDef) else ():
            kind = isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2]
            if kind in ("Refused", "Malformed", "Forbidden", "Missing", "Denied"):
                code = sentences(call.args[0], scope)[0].replace("table_Some", "table_paused")
                found += [{"code": code, "detail": one} for one in sentences(call.args[1], scope)]
    return found


def foreign_among(texts):
    return [text for text in texts if FOREIGN.search(text)]


def test_every_refusal_that_the_rules_write(open_client, player):
    met = [one for one in written_refusals() if one["code"] not in NOT_FOR_THIS_CLIENT.split()]
    assert len(met) > 80
    assert len(foreign_among(one["detail"] for one in met)) > 10  # so the check can fail
    assert not foreign_among(open_client(player).evaluate(EXPLAIN, [[409, one] for one in met]))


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
        "Client seed must have at most 128 characters.",
        "Your sign-in has ended. Sign in again to carry on.",
        "The wager limit of ₹398.50 a day leaves ₹398.50, and this needs ₹500.00.",
        "You are on a break, so you cannot play. Account shows how long it lasts.",
        "You are on a longer break already, which cannot be shortened.",
        "This table is paused. Try again when play resumes.",
    ]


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
