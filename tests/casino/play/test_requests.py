"""What the client asks of the server, which is what benchmarks/browsing.py and matches.py send."""

import pytest

from tests.casino.play.test_rummy_table import play_turn
from tests.support.card_room import button, requests_from, rupees, sees, sees_balance

pytestmark = pytest.mark.browser

# The test winds the page's repeating timers, hides the tab, and sees which streams are open.
INSTRUMENTS = """
    const [timers, streams, realFetch] = [new Map(), [], fetch];
    let [now, ids, hidden, unanswered] = [0, 1e6, false, 0];
    globalThis.setInterval = (run, ms) => (timers.set(++ids, { run, ms, at: now + ms }), ids);
    globalThis.clearInterval = (id) => timers.delete(id);
    Object.defineProperty(document, "hidden", { get: () => hidden });
    globalThis.fetch = (url, init) => {
        if (url.includes("/stream")) streams.push([url.split("/")[3], init.signal]);
        unanswered++;
        return realFetch(url, init).finally(() => setTimeout(() => unanswered--, 200));
    };
    globalThis.streamsOpen = () =>
        streams.flatMap(([kind, signal]) => (signal.aborted ? [] : kind)).sort().join(" ");
    globalThis.pass = async (seconds) => {
        for (const end = now + 1000 * seconds; ; now += 1000) {
            for (const timer of timers.values())
                if (timer.at <= now) (timer.at += timer.ms), timer.run();
            while (unanswered) await new Promise((done) => setTimeout(done, 20));
            if (now === end) return;
        }
    };
    globalThis.hide = (is) => {
        hidden = is;
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""
TABLES = ("GET", "tables?view=lobby&status=open&limit=48", None)
TIERS = ("GET", "tiers?is_open=true&limit=200", None)
OWN_TABLES = ("GET", "tables?limit=200", None)
DRAW, DISCARD = ("POST", "draw", "return=minimal"), ("POST", "discard", "return=minimal")


@pytest.fixture
def settled(open_client):
    """A page that has these streams open, has read all that it needs, and its requests from now."""

    def open_at(player, address, streams):
        page = open_client(player, address, script=INSTRUMENTS)
        holds(page, streams)
        if "me" in streams:  # its first message makes the second of these
            page.wait_for_function(
                "() => performance.getEntries().filter(e => /me.tables/.test(e.name)).length > 1"
            )
        page.evaluate("pass(0)")
        return page, requests_from(page)

    return open_at


def holds(page, streams):
    page.wait_for_function("streams => streamsOpen() === streams", arg=streams)


def pass_turn(player, table):
    hand = player.post(f"{table}/draw", source="closed")["state"]["hand"]
    player.post(f"{table}/discard", card=hand[0])


def test_an_idle_lobby_asks_seven_times_a_minute_and_hears_of_money(room, player, table, settled):
    page, sent = settled(player, "lobby", "me")
    with page.expect_request_finished(lambda request: "view=lobby" in request.url) as first:
        page.evaluate("pass(60)")
    assert "if-none-match" in first.value.all_headers()
    funds = player.wallet["balance"]
    wagers = [{"spot": "tie", "amount": 500}]
    player.post(f"{table}/wagers", deal_id=player.get(table)["deal_id"], wagers=wagers)
    sees_balance(page, rupees(funds - 500))
    assert sorted(sent) == [*[TABLES] * 6, TIERS]

    page.reload()
    sees(page, "Your tables")
    room.deal(table, "9S 2H KD 3C")
    page.get_by_text("Your tables").wait_for(state="detached")


def test_a_hidden_lobby_asks_nothing_and_catches_up(room, player, settled):
    page, sent = settled(player, "lobby", "me")
    page.evaluate("hide(true)")
    funds, table = player.wallet["balance"], room.table("rummy", name="Meanwhile")
    player.post(f"{table}/join")
    page.evaluate("pass(600)")
    assert (sent, page.evaluate("streamsOpen()")) == ([], "")
    page.evaluate("hide(false)")
    sees(page, "Your tables")
    sees_balance(page, rupees(funds - 1000))
    page.evaluate("pass(0)")
    last_match, stream = ("GET", "matches?limit=1", None), ("GET", "stream", None)
    assert sorted(sent) == [last_match, stream, OWN_TABLES, TABLES, TIERS]


def test_a_rummy_turn_is_two_requests_beside_one_stream(room, settled):
    table, (player, _) = room.match()
    page, sent = settled(player, table, "tables")
    button(page, "Auto-group").click()
    play_turn(page)
    sees(page, "is playing")
    page.evaluate("pass(60)")
    assert [one for one in sent if "stream?" not in one[1]] == [DRAW, DISCARD]
    holds(page, "tables")


def test_a_seat_elsewhere_is_read_only_when_its_turn_changes(room, settled):
    table, (rival, player) = room.match()
    here = room.dealers_table()
    page, sent = settled(player, here, "me tables")
    button(page, "Banker, pays").click()
    sees(page, "You put ₹1.00 on Banker.")
    pass_turn(rival, table)
    sees(page, "Your turn", within="#reminders")
    page.evaluate("pass(60)")
    assert sent == [("POST", "wagers", "return=minimal"), OWN_TABLES]

    room.manager.post(f"{table}/void", reason="A fault")
    sees(page, "Your ₹10.00 is back")
    holds(page, "tables")


def test_a_tile_draws_the_road_from_the_slim_list(room, player, open_client):
    table = room.dealers_table(name="With a road")
    for cards in ("9S 2H KD 3C", "2H 9S 3C KD"):
        room.deal(table, cards)
        room.dealer.post(f"{table}/open-betting")
    page = open_client(player)
    page.get_by_label("Game").select_option("baccarat")
    tile = page.locator(".tile", has_text="With a road")
    tile.get_by_role("img", name="Big road, ending player, banker").wait_for()
    assert (tile.locator("circle").count(), "2 deals" in tile.inner_text()) == (2, True)


def test_a_full_lobby_is_told_in_a_players_words(room, player, open_client):
    room.manager.post("rummy/tiers", name="Packed", currency="INR")
    page = open_client(player)
    full = {"errors": [{"code": "lobby_full", "detail": "For programmers.", "attr": None}]}
    page.route("**/rummy/queue", lambda route: route.fulfill(status=409, json=full))
    button(page, "Play: Packed").click()
    sees(page, "The lobby is full just now, so no fee was taken.")


def test_a_crowded_tables_slow_frames_open_no_other_stream(room, player, table, new_page):
    page = new_page()
    page.clock.install()
    sees(room.visit(page, player, table), "Place your bets")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    refusal = {"errors": [{"code": "table_paused", "detail": "Paused.", "attr": None}]}
    page.route("**/wagers", lambda route: route.fulfill(status=409, json=refusal))
    page.keyboard.press("b")
    sees(page, "This table is paused.", within="#toasts")
    sent = requests_from(page)
    for _ in range(8):
        page.clock.run_for(500)
    assert sent == []
    with page.expect_request("**/stream?*"):  # but one that stays silent is taken for dead
        for _ in range(8):
            page.clock.run_for(500)
