"""`casino demo --seed`: the deals that the manual promises, which no other site can have."""

import re
from contextlib import closing

import pytest

from casino.demo import floor, seeding
from casino.runtime.errors import CannotStart
from casino.tables.path import vault
from tests.support.card_room import CardRoom
from tests.support.servers import CHECKOUT, Server, wait_until

LISTED = re.findall(
    r"^\| (\d+) \| ([^|]+) \| ([^|.]+)", (CHECKOUT / "docs/kit.md").read_text(), re.MULTILINE
)
FRIENDS = next(table for table in floor.TABLES if table.name == "Play a friend")


@pytest.fixture
def seed(db, monkeypatch):
    monkeypatch.setattr(vault, "source", vault.source)

    def start(number):
        seeding.use(number)
        seeding.mark_database(number)

    return start


@pytest.fixture
def listed(seed):
    """Takes the seed that the manual lists for that, and returns its table's name."""

    def start(what):
        [(number, name)] = [(number, name) for number, name, gives in LISTED if gives == what]
        seed(int(number))
        return name

    return start


def first_deal(table):
    deal_id = table.seen_by()["deal_id"]
    table.expire()
    return table.manager.get(f"deals/{deal_id}")


def test_the_manual_lists_only_seeds_that_are_tested():
    assert len(LISTED) == 4


def test_the_seed_for_a_tie(listed, new_baccarat):
    assert (
        first_deal(new_baccarat(name=listed("A tie"), dealing="automatic"))["result"]["winner"]
        == "tie"
    )


def test_the_seed_for_a_pair(listed, new_baccarat):
    deal = first_deal(new_baccarat(name=listed("A pair"), dealing="automatic"))
    assert deal["cards"]["player"] == ["8H", "8C"]


def test_the_seed_for_a_hand_one_draw_from_declaring(listed, new_rummy, asha, ravi):
    table = new_rummy(name=listed("A hand one draw from declaring"), **FRIENDS.rules)
    table.seat(asha, ravi)
    table.draw(asha)
    won = table.do(asha, "declare", card="8S")["state"]["last_deal"]
    assert (won["winner"], won["ending"]) == (asha.id, "declared")


def test_the_seed_for_a_tiebreaker(listed, new_rummy, asha, ravi):
    table = new_rummy(name=listed("A tiebreaker"), **FRIENDS.rules)
    table.seat(asha, ravi)
    table.lose_deal(table.on_turn)
    table.expire()
    assert table.lose_deal(table.on_turn)["state"]["phase"] == "before_tiebreaker"


def test_cards_follow_from_the_seed_and_the_name_and_are_never_dealt_twice(
    seed, new_baccarat, undone
):
    def commitments(number, *names):
        with undone():
            seed(number)
            tables = [new_baccarat(name=name, dealing="automatic") for name in names]
            return [table.seen_by()["state"]["shoe"]["commitment"] for table in tables]

    one, other, namesake = commitments(5, "One", "Other", "One")
    assert commitments(5, "Other", "One") == [other, one]
    assert len({one, other, namesake, *commitments(6, "One")}) == 4


def test_no_other_process_can_deal_a_seeded_shuffle(seed, new_rummy):
    seed(1)
    waiting = new_rummy().row.state.commitments
    assert all(map(vault.DatabaseVault().secret_if_readable, waiting))
    vault.source = vault.SecretSource()
    assert not any(map(vault.DatabaseVault().secret_if_readable, waiting))


def test_a_demo_keeps_the_seed_that_it_began_with(seed):
    seeding.refuse_to_serve_otherwise()
    seed(1)
    seeding.refuse_to_serve_otherwise()
    seeding.use(2)
    with pytest.raises(CannotStart, match="casino demo --seed 1"):
        seeding.refuse_to_serve_otherwise()


def test_a_demo_that_began_without_a_seed_cannot_be_given_one(rummy, seed):
    with pytest.raises(CannotStart, match="began without --seed"):
        seed(1)


@pytest.mark.slow
def test_a_seeded_demo_deals_as_listed_passes_its_audit_and_cannot_become_a_site():
    with Server("demo", "--no-bots", "--seed", "22") as server:
        room = CardRoom(server.demo)
        with closing(room.http):
            table = room.table("baccarat", name="Baccarat", betting_seconds=5)
            deal_id = room.dealer.get(table)["deal_id"]
            cards = wait_until(lambda: room.dealer.get(f"deals/{deal_id}")["cards"], "the deal")
        assert cards["player"] == ["8H", "8C"]
        server.stop()
        assert server.run("audit").returncode == 0
        refused = server.run("serve", "--port", str(server.port))
        assert refused.returncode == 1
        assert "whose cards can be foreseen" in refused.stderr
