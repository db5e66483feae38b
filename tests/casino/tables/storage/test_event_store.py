"""The log as its readers get it."""

import hashlib
import json

from casino.tables.models import Event, Secret
from casino.tables.path.vault import DatabaseVault
from casino.tables.registry import game_named
from casino.tables.storage import event_store
from games.core.shuffle import commitment_to


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def test_an_auditor_can_recompute_the_chain_from_the_api_alone(baccarat, asha, auditor, manager):
    baccarat.do(asha, "seed", client_seed='naïve "seed"\n\u2028😀')
    baccarat.wager(asha, banker=1000)
    baccarat.deal("9S 9H KD QC")
    previous = "0" * 64
    for version, event in enumerate(baccarat.events(auditor), start=1):
        digest = hashlib.sha256(bytes.fromhex(event["salt"]) + canonical(event["data"])).hexdigest()
        link = {name: event[name] for name in ("id", "type", "schema_version", "actor")}
        link |= {"table": baccarat.id, "version": version, "digest": digest, "previous": previous}
        link["at"] = event["at"] if "." in event["at"] else event["at"].replace("Z", ".000000Z")
        previous = hashlib.sha256(canonical(link)).hexdigest()
        assert previous == event["hash"]
    assert previous == baccarat.row.head


def test_only_auditors_get_actors_and_hashes(baccarat, asha, manager):
    for person in (asha, manager):
        assert set(baccarat.events(person)[0]) == {"version", "type", "at", "data"}


def test_a_withheld_payload_comes_without_its_salt_until_the_deal_ends(rummy, asha, ravi, auditor):
    def dealt():
        return next(event for event in rummy.events(auditor) if event["type"] == "hands_dealt")

    rummy.seat(asha, ravi)
    assert (dealt()["salt"], dealt()["data"]["hands"]) == (None, [])
    rummy.lose_deal(ravi)
    assert dealt()["salt"]
    assert len(dealt()["data"]["hands"]) == 2


def test_an_ended_deal_is_shown_to_its_players_and_staff_but_not_to_onlookers(
    rummy, asha, ravi, manager, new_player
):
    commitment = rummy.seen_by(asha)["next_commitment"]
    rummy.seat(asha, ravi)
    route = f"deals/{rummy.seen_by()['deal_id']}"
    assert (manager.get(route)["cards"], manager.get(route)["proof"]["secret"]) == (None, None)
    rummy.lose_deal(ravi)
    for person in (asha, manager):
        deal = person.get(route)
        assert len(deal["cards"]["hands"]) == 2
        assert commitment_to(deal["proof"]["secret"]) == commitment
    seen = new_player().get(route)
    assert (seen["cards"], seen["proof"]["secret"]) == (None, None)
    assert seen["result"]["winner"] == asha.id


def test_a_live_secret_is_nowhere_in_the_database_in_the_clear(new_baccarat):
    table = new_baccarat(dealing="automatic")
    secret = DatabaseVault().secret(table.seen_by()["state"]["shoe"]["commitment"])
    stored = [table.row.snapshot, *map(str, Event.objects.values_list("payload"))]
    stored += [bytes(row.ciphertext).hex() for row in Secret.objects.all()]
    assert secret not in "".join(stored)


def test_events_are_paged_with_no_version_missing(rummy, asha, ravi):
    rummy.seat(asha, ravi)
    events = asha.all(f"{rummy.route}/events", after=2, limit=3)
    assert [event["version"] for event in events] == list(range(3, rummy.row.version + 1))


def test_a_deals_events_are_its_own_part_of_the_tables(rummy, asha, ravi):
    rummy.seat(asha, ravi)
    first = rummy.seen_by()["deal_id"]
    rummy.lose_deal(asha)
    rummy.expire()
    rummy.pass_turn()
    for deal in (first, rummy.seen_by()["deal_id"]):
        own = [one for one in rummy.events(ravi) if one["data"].get("deal_id") == deal]
        assert own[0]["type"] == "hands_dealt"
        assert ravi.all(f"deals/{deal}/events", limit=2) == own
        assert ravi.get(f"deals/{deal}/events", limit=len(own))["next"] is None
    assert ravi.request("GET", f"deals/{rummy.id}/events").status_code == 404


def test_the_snapshot_equals_a_replay_of_the_log(rummy, asha, ravi, manager):
    rummy.seat(asha, ravi)
    rummy.pass_turn()
    rummy.expire()
    rummy.do(manager, "pause")
    *_, (_, last) = event_store.replay(game_named("rummy"), rummy.id)
    assert last.after == rummy.row.state


def test_the_snapshot_does_not_grow_with_the_wagers(baccarat, new_player):
    baccarat.wager(new_player(), player=1000)
    size = len(baccarat.row.snapshot)
    for _ in range(5):
        baccarat.wager(new_player(), player=1000)
    assert len(baccarat.row.snapshot) == size
