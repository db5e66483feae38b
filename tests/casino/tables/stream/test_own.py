"""A player's own stream says what `me`, their tickets and their tables would, as each changes."""

import json

import pytest

from casino.tables.rummy import matcher
from casino.tables.stream import own


@pytest.fixture
def hear(asha, ravi):
    followers = {person: own.Follower(person.id) for person in (asha, ravi)}

    def news():
        frames = own.advance(list(followers.values()))
        texts = (frames.get(one, b"data: null") for one in followers.values())
        return [json.loads(text.partition(b"data: ")[2]) for text in texts]

    return news


def test_the_first_frame_has_everything_and_a_quiet_look_costs_one_query(
    hear, asha, django_assert_max_num_queries
):
    assert hear()[0] == {"wallets": asha.get("me")["wallets"], "tickets": [], "turns": []}
    with django_assert_max_num_queries(0):  # none through the ORM
        assert hear() == [None, None]


def test_money_is_news_only_to_its_owner(hear, asha, cashier, baccarat):
    hear()
    for change in (
        lambda: cashier.post(f"players/{asha.id}/deposits", amount=500, currency="USD"),
        lambda: baccarat.wager(asha, tie=100),
        lambda: baccarat.deal("2S 9H 3D KC"),  # lost, so no account of hers moves
    ):
        change()
        assert hear() == [{"wallets": asha.get("me")["wallets"]}, None]


def test_a_ticket_is_told_as_it_waits_and_once_as_it_ends(hear, tier, asha):
    hear()
    [ticket] = tier.queue(asha)
    assert hear()[0]["tickets"] == [ticket.now]
    ticket.cancel()
    assert [one["status"] for one in hear()[0]["tickets"]] == ["cancelled"]
    [later] = tier.queue(asha)
    assert hear()[0]["tickets"] == [later.now]


def test_each_turn_is_told_to_both_players_and_a_paused_one_is_nobodys(
    hear, rummy, asha, ravi, manager, clock
):
    def on_turn():
        return [frame["turns"][0]["is_yours"] for frame in hear()]

    rummy.seat(asha, ravi)
    for _ in range(3):
        assert on_turn() == [person is rummy.on_turn for person in (asha, ravi)]
        rummy.pass_turn()  # with the clock still, so the deadline alone would not tell
    rummy.do(manager, "pause")
    assert on_turn() == [False, False]
    rummy.do(manager, "void", reason="A fault")
    assert [frame["turns"] for frame in hear()] == [[], []]


def test_a_match_from_the_lobby_ends_the_ticket_and_begins_the_turns(hear, tier, asha, ravi):
    tier.queue(asha, ravi)
    hear()
    matcher.run_once()
    frame = hear()[0]
    assert [one["table_id"] for one in frame["turns"]] == [frame["tickets"][0]["table_id"]]


def test_under_plain_wsgi_it_gives_one_frame(asha, manager):
    response = asha.request("GET", "me/stream")
    assert response["Content-Type"] == "text/event-stream"
    assert json.loads(response.content.partition(b"data: ")[2])["turns"] == []
    assert manager.request("GET", "me/stream").status_code == 403
