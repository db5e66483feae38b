from types import SimpleNamespace

import pytest
from django.test import Client

from casino.players.models import Player
from casino.tables.api import lobby_view


@pytest.fixture(autouse=True)
def second(monkeypatch):
    lobby_view._page_of.cache_clear()
    now = [0]
    monkeypatch.setattr(lobby_view, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return now


def look(person, query="", **headers):
    headers["Authorization"] = f"Bearer {person.token}"
    return Client().get(f"/api/v1/tables?view=lobby{query}", headers=headers)


def test_it_is_the_same_for_everybody_and_agrees_with_each_table(
    baccarat, rummy, asha, ravi, manager
):
    Player.objects.filter(pk=asha.id).update(display_name="Ash")
    baccarat.deal("2S 9H 3D KC")
    baccarat.wager(asha, tie=100)
    rummy.seat(asha, ravi)
    assert len({look(person).content for person in (asha, ravi, manager)}) == 1

    listed = {one["id"]: one for one in look(asha).json()["results"]}
    for table in (baccarat, rummy):
        slim, whole = listed[table.id], table.seen_by(ravi)
        assert slim | {"state": None} == {name: whole[name] for name in slim} | {"state": None}
        assert [slim["state"][name] for name in ("phase", "rules")] == [
            whole["state"][name] for name in ("phase", "rules")
        ]
    assert listed[baccarat.id]["state"]["big_road"] == [[0, 0, "banker", 0]]
    assert listed[rummy.id]["state"]["seats"][0] == {"player": asha.id, "name": "Ash"}


def test_its_etag_outlasts_a_wager_and_not_a_deal(baccarat, asha):
    baccarat.betting_deal()
    known = {"If-None-Match": look(asha)["ETag"]}
    baccarat.wager(asha, tie=100)
    unchanged = look(asha, **known)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    baccarat.deal("2S 9H 3D KC")
    assert look(asha, **known).status_code == 200


def test_a_crowd_shares_a_page_for_a_second(baccarat, asha, manager, second):
    for _ in range(3):
        look(asha)
    baccarat.do(manager, "pause")
    assert look(asha).json()["results"][0]["status"] == "open"
    assert look(asha, "&status=open").json()["results"] == []
    second[0] += 1
    assert look(asha).json()["results"][0]["status"] == "paused"


def test_it_is_filtered_and_paged_as_the_whole_list_is(baccarat, rummy, asha):
    assert [one["id"] for one in asha.all("tables", view="lobby", game="rummy")] == [rummy.id]
    assert [one["id"] for one in asha.all("tables", view="lobby", limit=1)] == [
        baccarat.id,
        rummy.id,
    ]
    assert Client().get("/api/v1/tables?view=lobby").status_code == 401
