import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.card_room import (
    PHONE,
    button,
    fits_its_width,
    requests_from,
    rupees,
    sees,
    sees_balance,
)
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser

BANKER_WINS_AND_PLAYER_PAIRS = "2S AH 2D 4C 6D 2H"


def spot(page, name):
    return button(page, f"{name}, pays")


def test_a_wager_leaves_the_wallet_and_its_payout_comes_back(room, open_client):
    player, table = room.guest(), room.dealers_table()
    funds = player.wallet["balance"]
    page = open_client(player, table, **PHONE)
    button(page, "₹100 chip").click()
    spot(page, "Banker").click()
    button(page, "₹5 chip").click()
    spot(page, "Player pair").click()
    spot(page, "Tie").click()
    sees_balance(page, rupees(funds - 11_000))
    button(page, "Undo").click()
    sees_balance(page, rupees(funds - 10_500))

    room.deal(table, BANKER_WINS_AND_PLAYER_PAIRS)
    sees(page, "Banker wins 7 to 0", within=".call")
    sees(page, "Staked ₹105.00, paid ₹255.00.")
    sees(open_client(player, table), "Staked ₹105.00, paid ₹255.00 after ₹5.00 commission")
    sees_balance(page, rupees(funds + 15_000))
    bankers_cards = page.get_by_role("group", name="Banker's hand").get_by_role("img")
    names = [card.get_attribute("aria-label") for card in bankers_cards.all()]
    assert names == ["ace of hearts", "4 of clubs", "2 of hearts"]
    assert [road.get_attribute("aria-label") for road in page.locator(".road").all()] == [
        "Bead plate, ending banker",
        "Big road, ending banker",
        "Big eye boy, empty",
        "Small road, empty",
        "Cockroach pig, empty",
    ]
    assert fits_its_width(page)

    room.dealer.post(f"{table}/open-betting")
    button(page, "Repeat").click()
    sees_balance(page, rupees(funds + 4500))
    button(page, "Clear").click()
    sees_balance(page, rupees(funds + 15_000))
    from_elsewhere = [{"spot": "tie", "amount": 700}]
    player.post(f"{table}/wagers", deal_id=player.get(table)["deal_id"], wagers=from_elsewhere)
    sees_balance(page, rupees(funds + 14_300))

    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Banker wins 7 to 0").click()
    page.get_by_role("row", name="Banker Won ₹100.00 ₹5.00 ₹195.00").wait_for()
    page.get_by_role("link", name="Wallet").click()
    page.get_by_role("row", name="Commission").get_by_text("-₹5.00").wait_for()


def test_keys_place_wagers_in_the_currencys_own_decimals_on_the_servers_clock(room, new_page):
    # ISO 4217 gives the Iraqi dinar three decimals, and browsers give it none.
    player, table = room.guest(), room.dealers_table(currency="IQD")
    room.cashier.post(f"players/{player.get('me')['id']}/deposits", amount=700, currency="IQD")
    page = new_page(locale="en-US")
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=3))
    room.visit(page, player, table)
    sees_balance(page, "0.700")
    assert page.get_by_role("timer").inner_text() in ("10m", "9m")
    page.keyboard.press("2")
    page.keyboard.press("p")
    sees_balance(page, "0.200")
    page.keyboard.press("b")
    page.locator("#toasts .bad").wait_for()
    wagers = player.get(table)["state"]["wagers"]
    assert [(wager["spot"], wager["amount"]) for wager in wagers] == [("player", 500)]


def test_a_wager_whose_answer_is_lost_is_sent_again_and_staked_once(room, open_client):
    player, table = room.guest(), room.dealers_table()
    page = open_client(player, table)
    keys = []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        assert answer.ok
        route.abort() if len(keys) == 1 else route.fulfill(response=answer)

    page.route("**/wagers", lose_the_first_answer)
    with page.expect_response("**/wagers"):
        spot(page, "Player").click()
    assert keys == [keys[0]] * 2
    assert player.wallet["in_play"] == 100


def test_a_lost_connection_recovers_with_no_event_missed_or_repeated(room, open_client):
    player, table = room.guest(), room.dealers_table()
    funds = player.wallet["balance"]
    page = open_client(player, table)
    spot(page, "Banker").click()
    sees(page, "You put ₹1.00 on Banker.")

    page.context.set_offline(True)
    sees(page, "Connection lost")
    room.deal(table, BANKER_WINS_AND_PLAYER_PAIRS)
    assert page.locator(".call p").inner_text() == "Place your bets"
    page.context.set_offline(False)

    sees_balance(page, rupees(funds + 95))
    page.get_by_text("Connection lost").wait_for(state="detached")
    room.dealer.post(f"{table}/open-betting")
    sees(page, "Deal 2: place your bets.")
    assert page.get_by_role("log").locator("p").all_inner_texts() == [
        "You put ₹1.00 on Banker.",
        "Banker wins 7 to 0. You are paid ₹1.95.",
        "Deal 2: place your bets.",
    ]


def test_a_table_is_drawn_from_its_stream_and_light_answers_alone(room, open_client):
    player, other, table = room.guest(), room.guest(), room.dealers_table()
    funds, player_id = player.wallet["balance"], player.get("me")["id"]
    page = open_client(player, table)
    sees(page, "Place your bets")
    sent = requests_from(page)
    spot(page, "Banker").click()
    sees_balance(page, rupees(funds - 100))
    wagers = [{"spot": "tie", "amount": 700}]
    other.post(f"{table}/wagers", deal_id=other.get(table)["deal_id"], wagers=wagers)
    sees(page, "Table ₹7")
    room.deal(table, BANKER_WINS_AND_PLAYER_PAIRS)
    sees(page, "Staked ₹1.00, paid ₹1.95")
    room.cashier.post(f"players/{player_id}/deposits", amount=5000, currency="INR")
    sees_balance(page, rupees(funds + 5095))
    assert sent == [("POST", "wagers", "return=minimal")]


def test_a_void_is_shown_in_place_of_the_deal_before(room, open_client):
    player, table = room.guest(), room.dealers_table()
    page = open_client(player, table)
    spot(page, "Banker").click()
    sees(page, "You put")
    room.deal(table, BANKER_WINS_AND_PLAYER_PAIRS)
    room.dealer.post(f"{table}/open-betting")
    sees(page, "Deal 2: place your bets.")
    spot(page, "Tie").click()
    sees(page, "You put ₹1.00 on Tie.")
    room.manager.post(f"{table}/void", reason="A card fell")
    for _ in ("as it happens", "after a reload"):
        sees(page, "Deal 2 is void", within=".call")
        sees(page, "was voided (A card fell). Your ₹1.00 came back.", within=".felt")
        assert "Staked" not in page.locator(".felt").inner_text()
        assert page.locator(".hands svg.card").count() == 0
        page.reload()


def test_opening_ties_are_drawn_on_the_big_road(room, open_client):
    table = room.dealers_table()
    room.deal(table, "9S 9H KD QC")
    road = open_client(room.guest(), table).get_by_role("img", name="Big road, ending tie")
    assert road.locator("g").get_attribute("transform") == "translate(0 0)"
    assert (road.locator("g path").count(), road.locator("circle").count()) == (1, 0)


def test_a_resting_table_says_so_until_a_wager_starts_its_clock(room, open_client):
    table = room.table("baccarat", betting_seconds=2, pause_seconds=0, rest_after_deals=1)
    page = open_client(room.guest(), table)
    sees(page, "Resting: the first bet starts the clock")
    assert page.get_by_role("timer").count() == 0
    spot(page, "Banker").click()
    # The cloth shows a result for only two seconds, and the commentary keeps it.
    sees(page, re.compile("You are paid|Your wagers lose"), within="[role=log]")


OVERLAPPED_HINTS = """(spots) => spots.filter((spot) => {
    const hint = spot.querySelector("kbd").getBoundingClientRect();
    return [...spot.querySelectorAll("b, small, .stack, .amount")].some((part) => {
        const box = part.getBoundingClientRect();
        return box.left < hint.right && box.right > hint.left
            && box.top < hint.bottom && box.bottom > hint.top;
    });
}).map((spot) => spot.ariaLabel)"""


def test_no_key_hint_lies_on_a_spots_words_or_chips(room, open_client):
    page = open_client(room.guest(), room.dealers_table())
    for key in "5qwb":
        page.keyboard.press(key)
    sees(page, "You put ₹500.00 on Banker.")
    for width in (710, 1030, 1100, 1366):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.locator(".spot").evaluate_all(OVERLAPPED_HINTS) == [], width


def test_nothing_gives_the_result_away_before_the_cards(room, open_client, player, table):
    funds = player.wallet["balance"]
    wagers = [{"spot": "banker", "amount": 1000}]
    player.post(f"{table}/wagers", deal_id=player.get(table)["deal_id"], wagers=wagers)
    page = open_client(player, table, reduced_motion="no-preference")
    sees_balance(page, rupees(funds - 1000))
    clock = page.context.new_cdp_session(page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def signs():
        opacities = "spots => spots.map(spot => getComputedStyle(spot).opacity)"
        return {
            "balance": rupees(funds + 950) in page.inner_text(".balance"),
            "commentary": "wins" in page.get_by_role("log").inner_text(),
            "scoreboards": page.locator(".boards > :last-child").inner_html() != blank,
            "words": bool(re.search(r"wins|paid|\+₹", page.locator(".felt").aria_snapshot())),
            "totals": page.locator(".total").count() > 0,
            "net": "+₹9.50" in page.inner_text(".sitting"),
            "spots": len(set(page.locator(".spot").evaluate_all(opacities))) > 1,
        }

    blank = page.locator(".boards > :last-child").inner_html()
    room.deal(table, "2S 9H 3D KC")
    page.locator(".hands svg.card").first.wait_for(state="attached")
    sees(page, "₹10", within=".spot.banker .own")
    assert not any(signs().values()), signs()
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    wait_until(lambda: all(signs().values()), "the result")


SIDE_BETS = ["player_bonus", "banker_bonus", "either_pair", "perfect_pair"]
OUT_OF_REACH = """(controls) => controls.filter((control) => {
    const box = control.getBoundingClientRect();
    const spills = [...control.querySelectorAll("b, small, .amount")].some((part) => {
        const inner = part.getBoundingClientRect();
        return inner.width && (inner.left < box.left || inner.right > box.right);
    });
    return spills || box.bottom > innerHeight || Math.min(box.width, box.height) < 40;
}).map((control) => control.textContent)"""


def test_nine_spots_are_played_on_a_small_phone_until_side_bets_stop(room, open_client):
    table = room.dealers_table(
        side_bets=SIDE_BETS, banker_six_pays_half=True, side_bets_until_deal=1, max_exposure=500_000
    )
    page = open_client(room.guest(), table, viewport={"width": 360, "height": 640})
    button(page, "₹100 chip").click()
    for name in ("Perfect pair", "Banker", "Either pair"):
        spot(page, name).click()
    sees(page, "You put ₹100.00 on Either pair.")
    page.keyboard.press("s")
    sees(page, "There is still room for ₹63.00 on Banker bonus.")
    assert page.locator(".spot").count() == 9
    assert page.locator(".spot, .tray button").evaluate_all(OUT_OF_REACH) == []
    assert fits_its_width(page)

    room.deal(table, "KS 3H QD 3H 2S")
    sees(page, "Staked ₹300.00, paid ₹3,350.00")
    won = ["Either pair", "Perfect pair", "Banker bonus", "Banker pair", "Banker"]
    assert page.locator(".spot.won b").all_text_contents() == won

    room.dealer.post(f"{table}/open-betting")
    button(page, "Repeat").click()
    sees(page, "Deal 2: place your bets.")
    page.keyboard.press("e")
    sees(page, "pairs and side bets have stopped until the next shoe")
    page.locator(".spot.banker .amount").wait_for()
    assert page.locator(".spot .amount").count() == 1
    for width, height in ((640, 360), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".spot, .tray button").evaluate_all(OUT_OF_REACH) == [], width
    button(page, "Rules").click()
    page.get_by_role("row", name="Banker wins by 9, with no natural 30 to 1").wait_for()
