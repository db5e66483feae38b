import pytest

from tests.support.card_room import PHONE, button, fits_its_width, held_cards, pick, sees

pytestmark = pytest.mark.browser

OUT_OF_VIEW = """(elements) => elements.filter((element) => {
    const box = element.getBoundingClientRect();
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    const inside = box.top >= 0 && box.bottom <= innerHeight
        && box.left >= 0 && box.right <= innerWidth;
    return !inside || !top || top.closest(".tray") !== element.closest(".tray");
}).map((element) => element.ariaLabel ?? element.textContent)"""


@pytest.fixture(params=[(320, 568), (360, 640), (844, 390)], ids=str)
def phone(request):
    width, height = request.param
    return PHONE | {"viewport": {"width": width, "height": height}}


def out_of_view(page):
    """Of the clock, the time and net, the seats, the big road and all that can be pressed."""
    page.get_by_role("timer").wait_for()
    page.locator("main").evaluate("main => main.scrollTo(0, 0)")
    page.locator(".sitting").wait_for()
    shown = ".felt button, .felt [role=timer], .big .road, .seat, .sitting"
    return page.locator(shown).evaluate_all(OUT_OF_VIEW)


@pytest.mark.parametrize("seats", [2, 6])
def test_a_rummy_turn_needs_no_scrolling(room, open_client, phone, seats):
    table, (player, *_) = room.match(seats=seats)
    page = open_client(player, table, **phone)
    button(page, "Draw from the closed deck").click()
    sees(page, "discard or declare")
    pick(held_cards(page).last)
    assert out_of_view(page) == []
    assert fits_its_width(page)


def test_the_roads_are_drawn_again_when_the_phone_is_turned(player, table, open_client):
    page = open_client(player, table, **PHONE | {"viewport": {"width": 360, "height": 640}})
    upright = page.locator(".beads .road").get_attribute("viewBox")
    page.set_viewport_size({"width": 844, "height": 390})
    page.locator(f".beads .road:not([viewBox='{upright}'])").wait_for()
    assert out_of_view(page) == []


@pytest.mark.parametrize("locale", ["en-IN", "hi-IN"])
def test_the_roads_stay_whole_under_side_bets_a_payout_and_two_currencies(
    room, player, open_client, locale
):
    dollars = {"USD": {"min_stake": 100, "max_stake": 10_000}}
    table = room.dealers_table(currencies=dollars, side_bets=["either_pair", "banker_bonus"])
    deposits = f"players/{player.get('me')['id']}/deposits"
    room.cashier.post(deposits, amount=10_000, currency="USD", reference="Dollars")
    screen = {"viewport": {"width": 360, "height": 640}, "locale": locale}
    page = open_client(player, table, **PHONE | screen)
    for currency, amount in [("INR", 500_000), ("USD", 10_000)]:
        slip = {"currency": currency, "wagers": [{"spot": "banker", "amount": amount}]}
        player.post(f"{table}/wagers", deal_id=player.get(table)["deal_id"], **slip)
    room.deal(table, "2S 9H 3D KC")
    room.dealer.post(f"{table}/open-betting")
    sees(page, "+$95.00", within=".sitting")
    sees(page, "+₹4,750.00", within=".last-payout")
    assert out_of_view(page) == []


def test_a_wager_needs_no_scrolling_and_no_page_is_too_wide(room, open_client, phone):
    player, table = room.guest(), room.dealers_table()
    deposits = f"players/{player.get('me')['id']}/deposits"
    room.cashier.post(deposits, amount=1_234_567_800, currency="INR", reference="W" * 60)
    page = open_client(player, table, **phone)
    button(page, "Banker, pays").click()
    sees(page, "₹1", within=".spot.banker .own")
    assert out_of_view(page) == []
    room.deal(table, "2S AH 2D 4C 6D 2H")
    sees(page, "Banker wins")
    assert fits_its_width(page)
    for name in ("Lobby", "History", "Wallet", "Account"):
        page.get_by_role("link", name=name).click()
        page.get_by_role("heading", name=name, level=1).wait_for()
        assert fits_its_width(page), name
