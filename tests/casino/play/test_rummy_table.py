import re

import pytest
from playwright.sync_api import expect

from casino.demo.bots import strategy
from tests.support.card_room import (
    PHONE,
    button,
    fits_its_width,
    groups_in_hand,
    held_cards,
    pick,
    requests_from,
    rupees,
    sees,
    sees_balance,
)
from tests.support.servers import wait_until

pytestmark = pytest.mark.browser


def on_turn(pages):
    """The page whose player is to draw, then the other."""
    first = wait_until(
        lambda: next((page for page in pages if page.get_by_text("draw a card").count()), None),
        "somebody's turn",
    )
    return first, next(page for page in pages if page is not first)


def draw(page):
    button(page, "Draw from the closed deck").click()
    held_cards(page).nth(13).wait_for()


def play_turn(page):
    draw(page)
    pick(held_cards(page).last)
    button(page, "Discard").click()
    held_cards(page).nth(13).wait_for(state="detached")


def pick_a_losing_card(page, player, table):
    state = player.get(table)["state"]
    cards = [card for group in groups_in_hand(page) for card in group]

    def wins(place):
        rest = cards[:place] + cards[place + 1 :]
        return player.post("rummy/evaluate", wild_rank=state["wild_rank"], cards=rest)["valid"]

    pick(held_cards(page).nth(next(place for place in range(len(cards)) if not wins(place))))


def test_two_browsers_play_a_match_to_its_tiebreaker_with_a_reload_mid_hand(room, open_client):
    rules = {"turn_seconds": 600, "pause_seconds": 0, "tiebreak_seconds": 1, "max_turns": 4}
    table = room.table("rummy", **rules)
    players = [room.guest(), room.guest()]
    funds = players[0].wallet["balance"]
    pages = [open_client(players[0], table), open_client(players[1], table, **PHONE)]
    player_at = dict(zip(pages, players, strict=True))
    for page in pages:
        button(page, "Sit down for ₹10.00").click()
        sees_balance(page, rupees(funds - 1000))

    first, second = on_turn(pages)
    draw(first)
    pick(held_cards(first).first)
    pick(held_cards(first).last)
    first.get_by_role("button", name="Group", exact=True).click()
    laid_out = groups_in_hand(first)
    assert len(laid_out[-1]) == 2
    first.reload()
    sees(first, "Your turn: discard or declare")
    assert groups_in_hand(first) == laid_out
    assert all(map(fits_its_width, pages))

    # Each declares wrongly once, which leaves them level.
    pick_a_losing_card(first, player_at[first], table)
    button(first, "Declare").click()
    sees(first, "A wrong declaration scores 80 points")
    button(first, "Keep playing").click()
    assert player_at[first].get(table)["state"]["has_drawn"]
    button(first, "Declare").click()
    button(first, "Declare anyway").click()
    sees(second, f"{player_at[first].get('me')['display_name']} declared wrongly.")
    for page in pages:
        sees(page, "Deal 2 of 2")
    if on_turn(pages)[0] is first:
        play_turn(first)
    draw(second)
    pick_a_losing_card(second, player_at[second], table)
    button(second, "Declare").click()
    button(second, "Declare anyway").click()

    for page in pages:
        sees(page, "Tiebreaker: every")
        sees(page, re.compile("^Tiebreaker$"))
    for page in on_turn(pages) * 2:
        play_turn(page)

    match = players[0].get(table)["state"]["last_match"]
    assert [deal["tiebreaker"] for deal in match["deals"]] == [False, False, True]
    winner, loser = sorted(
        pages, key=lambda page: player_at[page].get("me")["display_name"] != match["winner_name"]
    )
    sees(winner, "You won the match", within=".call")
    sees_balance(winner, rupees(funds + 800))
    sees(loser, f"2. {player_at[loser].get('me')['display_name']} (you)")
    winner.get_by_role("link", name="Match details").click()
    sees(winner, "Prize ₹18.00, after a rake of ₹2.00.")
    sees(winner, "+₹8.00")


def play_until_a_hand_is_complete(table, players):
    for player in players * 150:
        state = player.post(f"{table}/draw", source="closed")["state"]
        card, complete = strategy.choose_discard(state["hand"], state["wild_rank"])
        if complete:
            return player
        player.post(f"{table}/discard", card=card)
    pytest.fail("Nobody completed a hand.")


def test_auto_grouping_a_complete_hand_lets_it_be_declared_without_a_warning(room, open_client):
    table, players = room.match(deals=1)
    page = open_client(play_until_a_hand_is_complete(table, players), table)
    sees(page, "Declare with the")
    expect(page.locator(".tray .primary")).to_have_text(re.compile("^Declare"))
    button(page, "Auto-group").click()
    sees(page, "Pure sequence")
    expect(page.locator(".hand .label:empty")).to_have_count(0)  # a late one would move the cards
    held_cards(page).last.drag_to(button(page, "finish slot"))
    sees(page, "You won the match", within=".call")


def test_a_turn_can_be_played_with_the_keyboard_alone(room, open_client):
    table, (player, _) = room.match()
    state = player.get(table)["state"]
    best = player.post("rummy/evaluate", wild_rank=state["wild_rank"], cards=state["hand"])
    page = open_client(player, table)
    sees(page, f"{best['points']} point", within=".points")

    def tab_to(selector):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus-visible").count():
                return
        pytest.fail(f"Tab never reached {selector}.")

    tab_to(".deck.closed")
    page.keyboard.press("Enter")
    held_cards(page).nth(13).wait_for()
    tab_to(".held")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    card = page.locator(".held:focus .card").get_attribute("data-card")
    page.keyboard.press("Space")
    page.keyboard.press("g")
    assert groups_in_hand(page)[-1] == [card]
    page.keyboard.press("Shift+ArrowLeft")
    assert len(groups_in_hand(page)[-1]) > 1
    page.keyboard.press("Space")
    expect(button(page, "Discard")).to_be_enabled()  # the card can come before the draw's answer
    expect(page.locator(".tray .primary")).to_have_text(re.compile("^Discard"))
    page.keyboard.press("d")
    sees(page, "is playing")
    assert player.get(table)["state"]["open_card"] == card


def test_missed_turns_a_pause_and_a_void_are_shown(room, open_client):
    table, (absent, watcher, _) = room.match(seats=3, turn_seconds=2)
    wait_until(lambda: absent.get(table)["state"]["turn_number"] > 1, "a missed turn")
    room.manager.post(f"{table}/pause")
    page = open_client(watcher, table)
    sees(page, re.compile(r"Missed [12] of 3 turns"))
    sees(page, "This table is paused")
    room.manager.post(f"{table}/void", reason="Nobody is here")
    sees(page, "The match is off: Nobody is here.")
    assert " left." not in page.get_by_role("log").inner_text()
    why = "Called off: a manager voided it (Nobody is here)"
    sees(page, why, within=".call")
    for address in ("lobby", "history/matches", f"matches/{watcher.get(table)['last_match_id']}"):
        sees(open_client(watcher, address), why)


def test_a_player_dropped_while_away_is_told_why_wherever_they_come_back(room, open_client):
    table, (absent, present) = room.match(turn_seconds=2, pause_seconds=0)
    # Neither moves, and the first to play is the first to miss three.
    wait_until(lambda: present.get(table)["state"]["deal_number"] == 2, "the second deal")
    paused = room.manager.post(f"{table}/pause")
    [points] = {score["points"] for score in paused["state"]["last_deal"]["scores"]} - {0}
    why = f"Deal 1: You missed three turns and got dropped, for {points} points."
    page = open_client(absent, table)
    sees(page, why, within=".felt")
    sees(page, why, within=".panel")
    for address in ("lobby", "history/matches", f"matches/{paused['match_id']}"):
        sees(open_client(absent, address), why)
    sees(open_client(absent, "history"), f"You missed three turns and got dropped: {points} points")
    sees(
        open_client(present, table),
        f"Deal 1: {absent.get('me')['display_name']} missed three turns",
    )


def test_the_lobby_says_when_it_is_your_turn(room, open_client):
    table, (first, second) = room.match()
    page = open_client(second)
    sees(page, "Match under way")
    assert page.title() == "Lobby · Card Room"
    hand = first.post(f"{table}/draw", source="closed")["state"]["hand"]
    first.post(f"{table}/discard", card=hand[0])
    page.get_by_role("heading", name="Lobby: it is your turn").wait_for()
    page.get_by_role("link", name="Your turn").first.click()
    sees(page, "Your turn: draw a card")


def test_fair_play_tells_this_matchs_shuffles_from_the_next_ones(room, open_client):
    table, player = room.table("rummy", deals=2, max_turns=1, pause_seconds=0), room.guest()
    player.post(f"{table}/join")
    page = open_client(player, table)
    button(page, "Fair play").click()

    def hashes(name):
        page.get_by_role("region", name=name).wait_for()
        return page.get_by_role("region", name=name).locator("code").all_inner_texts()

    promised = hashes("The next match")
    page.get_by_label("Seed").fill("mine")
    other = room.guest()
    mover = player if "draw" not in other.post(f"{table}/join")["legal_actions"] else other
    assert hashes("This match") == promised
    assert not set(hashes("The next match")) & set(promised)
    assert page.get_by_label("Seed").input_value() == "mine"
    button(page, "Add my seed").click()
    sees(page, "Your seed goes into the next match.")

    hand = mover.post(f"{table}/draw", source="closed")["state"]["hand"]
    second = mover.post(f"{table}/discard", card=hand[0])["deal_id"]
    assert player.get(f"deals/{second}")["proof"]["commitment"] == promised[1]


def test_a_deal_is_played_to_its_showdown_without_reading_anything_again(room, open_client):
    table, (player, _) = room.match(deals=1, max_turns=1)
    # With its timers, the page would open another stream for a frame that is merely slow.
    page = open_client(player, table, script="globalThis.setTimeout = () => 0")
    sees(page, "draw a card")
    sent = requests_from(page)
    play_turn(page)
    page.locator(".showdown .card").nth(25).wait_for()
    # The match's end is also counted in the sitting.
    assert [one for one in sent if one[1] != "session"] == [
        ("POST", "draw", "return=minimal"),
        ("POST", "discard", "return=minimal"),
    ]


def test_a_drop_names_its_cost_first(room, open_client):
    table, (leaver, *_) = room.match(seats=3)
    page = open_client(leaver, table)
    button(page, "Drop").click()
    button(page, "Drop for 20 points").click()
    sees(page, "Dropped: 20", within=".own-seat")
