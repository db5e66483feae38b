import re

import pytest
from playwright.sync_api import expect

from casino.players.protection import floor_switch
from casino.tables.baccarat.admin.typed_cards import cards_so_far
from casino.tables.models import Deal
from tests.support.pages import Seen


@pytest.fixture
def console(baccarat):
    return f"/admin/dealer/{baccarat.id}/"


@pytest.fixture
def deal_id(baccarat, dealer, asha):
    deal_id = baccarat.wager(asha, banker=1000)["deal_id"]
    baccarat.do(dealer, "close-betting")
    return deal_id


@pytest.mark.parametrize(
    ("typed", "cards"),
    [("9s10hkd", "9s 10h kd"), ("9S, TH ", "9S TH"), ("9s 1", "9s"), ("9s 10", "9s"), ("z", "z")],
)
def test_cards_are_told_apart_as_they_are_typed(typed, cards):
    assert cards_so_far(typed) == tuple(cards.split())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("", "Player draws next"),
        ("2s", "Banker draws next"),
        ("2s 3h 3d 2c", "Player draws next"),
        ("2s 3h 3d 2c 4s", "Banker draws next"),
        ("9s 9h kd qc 2s", "complete after 4 cards"),
        ("9s zz", "is not a card"),
    ],
)
def test_cards_that_do_not_make_a_deal_cannot_be_confirmed(
    admin_as, dealer, console, deal_id, typed, shown
):
    page = admin_as(dealer).get(console, {"deal": deal_id, "cards": typed, "review": ""})
    assert shown in page.text
    assert "Settle and pay" not in page.text


def test_a_double_click_settles_once_and_old_cards_never_settle_a_later_deal(
    admin_as, dealer, baccarat, console, deal_id, asha
):
    client = admin_as(dealer)
    form = {"action": "cards", "deal": deal_id, "cards": "2s9hkdqc", "nonce": "first"}
    assert [client.post(console, form).status_code for _ in range(2)] == [302, 302]
    assert asha.net == 950
    later = baccarat.betting_deal()
    baccarat.do(dealer, "close-betting")
    assert "is not waiting for cards" in client.post(console, form | {"nonce": "second"}).text
    assert client.get(console, form).context["typed"] == ""
    assert Deal.objects.get(id=later).status == "running"


def test_betting_closes_on_time_without_a_worker(admin_as, dealer, baccarat, console, clock):
    baccarat.betting_deal()
    clock.advance(seconds=15)
    assert "Player draws next" in admin_as(dealer).get(console).text


@pytest.mark.browser
def test_a_dealer_runs_a_deal_by_keyboard_alone(page_as, dealer, baccarat, asha):
    page = page_as(dealer)

    def press(key, then):
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.locator(".prompt")).to_contain_text(then)

    def enter(cards, then):
        expect(page.get_by_label("Cards", exact=True)).to_be_focused()
        page.keyboard.type(cards)
        expect(page.locator(".prompt")).to_contain_text(then)

    page.goto("/admin/dealer/")
    press("1", then="Ready for the next deal")
    press("o", then="betting is open")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:(0\d|1[0-4])"))
    baccarat.wager(asha, banker=1000)
    press("c", then="Player draws next")
    enter("2s3h3d2c4s", then="Banker draws next")
    enter("kc", then="no more cards")
    press("Enter", then="as a Player win?")
    assert asha.net == -1000

    press("Escape", then="no more cards")
    expect(page.get_by_label("Cards", exact=True)).to_be_focused()
    page.keyboard.press("Backspace")
    press("Backspace", then="Banker draws next")
    enter("4c", then="no more cards")
    press("Enter", then="as a tie?")
    press("y", then="Ready for the next deal")
    assert asha.net == 0

    press("n", then="start a new one?")
    press("y", then="Ready for the next deal")
    expect(page.get_by_text("Shoe 2")).to_be_visible()


def test_after_a_void_staff_see_its_reason_and_not_the_cards_of_the_deal_before(
    admin_as, dealer, manager, baccarat, console
):
    baccarat.deal("9S 9H KD QC")
    pages = {console: dealer, f"/admin/tables/table/{baccarat.id}/change/": manager}
    assert all(Seen(admin_as(who), url).cards for url, who in pages.items())
    baccarat.betting_deal()
    baccarat.do(manager, "void", reason="A card fell")
    for url, who in pages.items():
        page = Seen(admin_as(who), url)
        assert "Deal 2 was voided, and every stake was returned: A card fell" in page.text
        assert not page.cards


def test_closed_tables_take_no_number_key_and_opening_one_moves_none(
    admin_as, dealer, manager, new_baccarat
):
    def keyed():
        return re.findall(r'/([^/]*)/" data-key="(.)"', admin_as(dealer).get("/admin/dealer/").text)

    first, shut, third = (new_baccarat(name=name, opened=name != "A") for name in "BAC")
    assert keyed() == [(first.id, "1"), (third.id, "3")]
    shut.do(manager, "open")
    new = new_baccarat(name="AA")
    assert keyed() == [(first.id, "1"), (shut.id, "2"), (third.id, "3"), (new.id, "4")]


@pytest.mark.browser
def test_the_hands_catch_up_after_a_lost_request(page_as, dealer, console, deal_id):
    page = page_as(dealer)
    page.goto(console)
    expect(page.get_by_label("Cards", exact=True)).to_be_focused()
    page.keyboard.type("9s")
    prompts(page, "Banker draws next")
    page.route(re.compile("cards=9s2h"), lambda route: route.abort())
    page.keyboard.type("2hkd3c")
    page.get_by_text("The server is not answering").wait_for()
    page.unroute_all()
    prompts(page, "no more cards")
    expect(page.get_by_label("Cards", exact=True)).to_have_value("9s2hkd3c")


@pytest.mark.browser
def test_cards_typed_too_early_close_nothing_and_a_second_c_types_nothing(slow_console, baccarat):
    page, cards = slow_console, slow_console.get_by_label("Cards", exact=True)
    baccarat.betting_deal()
    prompts(page, "betting is open")
    page.keyboard.type("9s 10c kd 3c")
    page.get_by_text("were not taken").wait_for()
    page.wait_for_timeout(1500)
    expect(page.locator(".prompt")).to_contain_text("betting is open")

    page.keyboard.type("cc")
    expect(cards).to_be_focused()
    page.keyboard.type("c9c")
    expect(cards).to_have_value("9c")
    expect(page.get_by_text("were not taken")).to_be_hidden()


@pytest.fixture
def slow_console(page_as, dealer, console):
    page = page_as(dealer)
    page.goto(console)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    return page


def prompts(page, text):
    page.locator(".prompt", has_text=text).wait_for()


@pytest.mark.browser
def test_a_dealer_who_never_waits_for_a_slow_server_loses_no_key(slow_console, baccarat, asha):
    page = slow_console
    deal_id = baccarat.wager(asha, player=1000)["deal_id"]
    prompts(page, "betting is open")
    page.keyboard.type("c9s2hkd3x", delay=30)
    page.keyboard.press("Backspace")
    page.keyboard.type("c\nyo", delay=30)
    prompts(page, "Deal 2: betting is open")
    assert Deal.objects.get(id=deal_id).cards["shoe_order"] == ["9S", "2H", "KD", "3C"]
    assert asha.net == 1000


@pytest.mark.browser
@pytest.mark.parametrize("first", ["", "c"])
def test_no_key_is_lost_when_the_countdown_closes_betting_first(
    slow_console, baccarat, clock, first
):
    page = slow_console
    baccarat.betting_deal()
    # A hidden page does not poll, so it cannot learn of the closing before the first key.
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    page.reload()
    prompts(page, "betting is open")
    clock.advance(seconds=15)
    page.keyboard.type(f"{first}9s2hkd3c")
    prompts(page, "no more cards")
    expect(page.get_by_label("Cards", exact=True)).to_have_value("9s2hkd3c")


@pytest.mark.browser
def test_keys_after_a_step_that_failed_are_dropped_and_the_dealer_is_told(slow_console, baccarat):
    page = slow_console
    page.context.clear_cookies(name="csrftoken")
    page.keyboard.type("oc")
    page.get_by_text("did not confirm your last step").wait_for()
    page.locator("[data-revision]:not([data-revision=''])").wait_for()
    assert baccarat.seen_by()["deal_id"] is None
    page.keyboard.press("o")
    prompts(page, "betting is open")
    expect(page.get_by_text("did not confirm your last step")).to_be_hidden()


@pytest.mark.browser
def test_every_live_pages_header_stays_true_and_typed_cards_stay(
    page_as, administrator, manager, baccarat, console, deal_id
):
    pages = []
    for url in ("/admin/dealer/", f"/admin/tables/table/{baccarat.id}/change/", console):
        pages.append(page := page_as(administrator))
        page.goto(url)
    page.keyboard.type("9s2h")
    floor_switch.stop(reason="Drill", by=manager.user)
    baccarat.do(manager, "rename", name="Salon")
    for one in pages:
        one.get_by_text("New play is stopped").wait_for()
        one.get_by_text("Salon", exact=True).wait_for()
    floor_switch.restart(reason="Over", by=manager.user)
    for one in pages:
        one.get_by_text("New play is stopped").wait_for(state="detached")
    page.keyboard.type("kd")
    expect(page.get_by_label("Cards", exact=True)).to_have_value("9s2hkd")
