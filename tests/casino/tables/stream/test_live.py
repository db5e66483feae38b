"""Whatever happens between two frames, each listener's picture is what the table's route gives."""

from random import Random
from unittest.mock import patch

import pytest
from django.db import OperationalError

from casino.tables import display_names
from casino.tables.models import Table
from casino.tables.stream import live
from casino.tables.stream.live import LiveTable, Watcher
from ledger import sql
from tests.support.pictures import Picture


class Audience:
    def __init__(self, table, *people):
        self.table, self.live, self.pictures, self.watchers = table, LiveTable(table.id), {}, {}
        for person in people:
            self.admit(person)
        self.hear()

    def admit(self, person):
        self.pictures[person], self.watchers[person] = Picture(), Watcher(person.actor, "INR")

    def hear(self, tell_all=True, only=None):
        news = live.advance(
            [live.Audience(self.live, list(self.watchers.values()), tell_all)]
        ).frames
        frames = {person: news.get(watcher) for person, watcher in self.watchers.items()}
        for person, frame in frames.items():
            if frame:
                self.pictures[person].take(frame.decode())
            if only is None or person in only:
                assert self.pictures[person].agrees_with(self.table.seen_by(person))
        return frames


@pytest.fixture
def meera(new_player):
    return new_player("meera")


def test_a_wager_is_one_frame_for_the_crowd_and_another_for_its_owner(baccarat, asha, ravi, meera):
    baccarat.wager(ravi, tie=100)
    audience = Audience(baccarat, asha, ravi, meera)
    baccarat.wager(asha, banker=500)
    frames = audience.hear()
    assert frames[ravi] is frames[meera]
    assert asha.id.encode() not in frames[ravi]
    assert b"scoreboards" not in frames[asha]
    assert audience.pictures[asha].balance == asha.balance
    assert [event["type"] for event in audience.pictures[asha].events] == ["wagers_placed"]
    assert set(audience.hear().values()) == {None}


def test_nothing_is_lost_to_a_query_that_fails_as_frames_are_made(baccarat, asha, ravi):
    baccarat.wager(ravi, tie=100)
    audience = Audience(baccarat, asha, ravi)
    baccarat.wager(asha, banker=500)
    failing = patch.object(display_names, "look_up", side_effect=OperationalError)
    with failing, pytest.raises(OperationalError):
        audience.hear()
    audience.hear()
    assert [event["type"] for event in audience.pictures[asha].events] == ["wagers_placed"]
    assert audience.pictures[asha].balance == asha.balance


def test_baccarat_pictures_stay_whole(baccarat, asha, ravi, meera, dealer, manager):
    dice, audience = Random(12), Audience(baccarat, asha, ravi, dealer, manager)
    for step in range(24):
        player, deal_id = dice.choice([asha, ravi, meera]), baccarat.betting_deal()
        baccarat.wager(player, **{dice.choice(["player", "banker", "tie"]): 100})
        match dice.randrange(6):
            case 0:
                baccarat.do(player, "cancel-wagers", deal_id=deal_id)
            case 1:
                baccarat.deal(f"2S 9H 3D {dice.choice('TJQK')}C")
                baccarat.do(dealer, "new-shoe")
            case 2:
                baccarat.do(manager, "void", reason="A card fell")
        if step == 10:
            audience.admit(meera)
        if dice.random() < 0.6:
            audience.hear()
    audience.hear()
    assert [audience.pictures[one].balance for one in (asha, meera)] == [
        asha.balance,
        meera.balance,
    ]


def test_rummy_pictures_stay_whole_and_show_no_other_hand(rummy, asha, ravi, meera):
    audience = Audience(rummy, asha, ravi, meera)
    rummy.seat(asha, ravi)
    start = audience.pictures[meera].table["version"]
    for _ in range(3):
        audience.hear()
        rummy.pass_turn()
    audience.hear()
    for person, picture in audience.pictures.items():
        assert picture.events == rummy.events(person)[start:]
    assert audience.pictures[meera].table["state"]["hand"] == []


@pytest.mark.parametrize("seed", [1, 2])
def test_rummy_pictures_stay_whole_through_any_play(new_rummy, asha, ravi, meera, manager, seed):
    dice, table = Random(seed), new_rummy(seats=3)
    audience, longest = Audience(table, asha, manager), 0
    table.seat(asha, ravi, meera)
    for step in range(30):
        state = table.seen_by()["state"]
        if not state["turn"] or dice.random() < 0.1:
            if not table.row.deadline:
                break
            table.expire()
        elif state["has_drawn"]:
            card = dice.choice(table.seen_by(table.on_turn)["state"]["hand"])
            table.do(table.on_turn, "declare" if dice.random() < 0.15 else "discard", card=card)
        else:
            takes_open = state["can_draw_open"] and dice.random() < 0.4
            table.do(table.on_turn, "draw", source="open" if takes_open else "closed")
        if step == 9:
            audience.admit(ravi)
        if dice.random() < 0.5:
            audience.hear()
            longest = max(longest, len(audience.pictures[asha].table["state"]["open_deck"]))
    audience.hear()
    assert longest > 2


def test_a_frame_has_the_open_deck_only_when_that_has_changed(rummy, asha, ravi):
    rummy.seat(asha, ravi)
    audience, player = Audience(rummy, asha), rummy.on_turn
    turned_up = rummy.seen_by()["state"]["open_card"]
    card = rummy.draw(player)[0]
    assert b"open_deck" not in audience.hear()[asha]
    rummy.do(player, "discard", card=card)
    audience.hear()
    assert audience.pictures[asha].table["state"]["open_deck"] == [turned_up, card]


def test_a_crowd_that_is_told_only_now_and_then_misses_nothing(
    baccarat, asha, ravi, meera, dealer, new_player
):
    dice, audience = Random(5), Audience(baccarat, asha, ravi, meera, dealer)
    for _ in range(30):
        player, deal_id = dice.choice([asha, ravi]), baccarat.betting_deal()
        if audience.pictures[meera].table["deal_id"] != deal_id:
            audience.hear()
        baccarat.wager(player, tie=100)
        if dice.random() < 0.3:
            baccarat.do(player, "cancel-wagers", deal_id=deal_id)
        newcomer = [new_player()] if dice.random() < 0.2 else []
        for person in newcomer:
            audience.admit(person)
        frames = audience.hear(tell_all=False, only=newcomer)
        assert [person for person, frame in frames.items() if frame] == newcomer
        if dice.random() < 0.3:
            audience.hear()
        elif dice.random() < 0.2:
            baccarat.deal(f"2S 9H 3D {dice.choice('TJQK')}C")
            audience.hear(tell_all=False)  # a result is for everybody
            baccarat.do(dealer, "new-shoe")
    audience.hear()
    for person in (asha, ravi):
        heard = [one for one in audience.pictures[person].events if one["type"] == "wagers_placed"]
        assert len(heard) == len(person.all("me/wagers"))


def test_many_tables_are_read_together_and_a_damaged_one_holds_up_no_other(
    new_baccarat, asha, monkeypatch, caplog
):
    tables = [new_baccarat(name=f"Table {number}") for number in range(4)]
    audiences = [live.Audience(LiveTable(one.id), [Watcher(asha.actor, "INR")]) for one in tables]
    live.advance(audiences)
    for table in tables:
        table.wager(asha, tie=100)
    Table.objects.filter(id=tables[0].id).update(snapshot="{}")
    trips, together = [], sql.together
    monkeypatch.setattr(sql, "together", lambda *q, **how: trips.append(q) or together(*q, **how))

    news = live.advance(audiences).frames
    assert [one.watchers[0] in news for one in audiences] == [False, True, True, True]
    assert len(trips) == 3
    assert f"Table {tables[0].id} cannot be read" in caplog.text
