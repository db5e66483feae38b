"""Several operators on one site."""

import json
from contextlib import closing
from datetime import timedelta
from uuid import UUID

import pytest
from django.core.management import CommandError

from casino.evidence.history import sequencer
from casino.operators.feed import delivering, posting
from casino.players.models import Player
from casino.tables.stream import grants
from casino.users import integrations, tokens
from games.core.refusals import Rejection
from ledger.models import Account
from tests.support.evidence import bundle, faults, judged
from tests.support.lobby import ApiTier
from tests.support.operators import Site, token_for
from tests.support.people import Person, problem
from tests.support.receiver import Receiver


@pytest.fixture
def acme(manager):
    return Site(manager, "acme", "protect_players")


@pytest.fixture
def bolt(manager):
    return Site(manager, "bolt")


def test_outside_ids_references_and_accounts_are_each_operators_own(acme, bolt, cashier, clock):
    one, other = acme.player("1001", 500), bolt.player("1001", 700)
    assert [row["id"] for row in acme.all("players", external_id="1001")] == [one.id]
    assert [row["amount"] for row in bolt.all("transfers", reference="in-1001")] == [700]
    assert acme.refusal("players", external_id="1001") == (409, "external_id_taken")
    assert {row["operator"] for row in cashier.all("players")} == {"acme", "bolt"}
    assert [row["id"] for row in cashier.all("players", operator="bolt")] == [other.id]
    assert [row["player"] for row in cashier.all("transfers", operator="acme")] == [one.id]
    balances = dict(Account.objects.filter(kind="transfers").values_list("owner", "balance"))
    assert balances == {"acme": -500, "bolt": -700}
    assert (faults(), judged(bundle()).findings) == ([], [])


def test_a_token_cannot_tell_another_operators_code_from_nobodys(acme, bolt):
    for route, method in (("players", "GET"), ("transfers", "GET"), ("players", "POST")):
        more = {"external_id": "7"} if method == "POST" else {}
        known, unknown = (acme.request(method, route, {"operator": code} | more) for code in "ab")
        real = acme.request(method, route, {"operator": "bolt"} | more)
        assert problem(real) == (400, "unknown_operator")
        assert real.content == known.content == unknown.content


def test_the_only_operators_token_keeps_its_other_scopes_until_there_is_a_second(
    administrator, manager, asha
):
    administrator.user.otp_device = object()
    wide = {"scopes": ["operator_site", "read_ledger"], "days": 1, "by": administrator.user}
    old = Person(administrator.user)
    old.token = integrations.issue(name="Site", **wide)[1]
    assert old.get("ledger/accounts") and old.get("tables")
    theirs = Site(manager, "acme").player("1")
    assert [row["id"] for row in old.all("players")] == [asha.id]
    assert problem(old.request("GET", "ledger/accounts")) == (403, "permission_denied")
    assert problem(old.request("GET", f"players/{theirs.id}")) == (404, "not_found")
    for operator, code in ((None, "required"), ("acme", "scope_too_wide")):
        with pytest.raises(Rejection) as refused:
            integrations.issue(name="Other", operator=operator, **wide)
        assert refused.value.code == code


def test_only_a_manager_gives_a_token_and_it_ends_with_their_role(acme, manager, cashier):
    with pytest.raises(CommandError, match="may not manage operators"):
        token_for("acme", cashier)
    with pytest.raises(CommandError, match="No operator has the code"):
        token_for("acne", manager)
    assert tokens.live_user(tokens.digest_of(token_for("acme", manager))).operator == "acme"
    assert [one["state"] for one in manager.all("tokens")] == ["live", "replaced"]
    assert acme.post("players", external_id="1")
    manager.user.groups.clear()
    assert acme.refusal("players", external_id="2") == (403, "permission_denied")


def test_a_code_is_taken_once_and_no_token_adds_an_operator(acme, manager):
    assert manager.refusal("operators", code="ACME", name="Again") == (409, "operator_exists")
    for code in ("a:b", "a_b"):  # which no Beancount account may hold
        assert manager.refusal("operators", code=code, name="Odd") == (400, "invalid")
    assert manager.refusal("operators", code="twin", name="ACME ") == (409, "name_taken")
    assert manager.refusal("operators/acme", name="This site") == (409, "name_taken")
    assert acme.refusal("operators", code="mine", name="Mine") == (403, "permission_denied")
    assert manager.post("operators/acme", name="Acme Ltd")["name"] == "Acme Ltd"


def test_an_exclusion_follows_a_person_and_names_no_other_site(acme, bolt, manager, clock):
    here = acme.player("1", email="meera@example.com")
    there, namesake = bolt.player("2", email="Meera@example.com"), bolt.player("1")
    acme.post(f"players/{here.id}/exclusion", kind="time_out", days=7, reason="Asked at Acme")
    record = bolt.get(f"players/{there.id}")
    assert record["exclusion"]["shared"] is False
    assert bolt.get(f"players/{namesake.id}")["exclusion"] is None
    export = b"".join(there.request("GET", "me/export").streaming_content).decode()
    told = json.dumps([record, bolt.feed(), there.get("me")]) + export
    assert "player.excluded" in told
    assert not [word for word in (here.id, "acme", "Acme", '"shared":true') if word in told]
    third = Site(manager, "cove")
    assert third.refusal("players", external_id="9", email="meera@example.com")[1] == (
        "player_excluded"
    )
    assert third.post("players", external_id="1")["exclusion"] is None
    assert faults() == []


def test_a_table_or_a_tier_is_kept_to_chosen_operators(acme, bolt, manager, baccarat, clock):
    guest, stranger = acme.player("1"), bolt.player("1")
    baccarat.wager(stranger, banker=100)
    assert baccarat.refusal(manager, "operators", operators=["acne"]) == (400, "unknown_operator")
    assert baccarat.do(manager, "operators", operators=["Acme"])["operators"] == ["acme"]
    tier = manager.post("rummy/tiers", name="Low", currency="INR", operators=["acme"])["id"]
    slip = baccarat.slip(banker=100)
    assert baccarat.refusal(stranger, "wagers", **slip) == (409, "table_reserved")
    assert stranger.refusal("rummy/queue", tier_id=tier) == (409, "table_reserved")
    assert bolt.refusal(f"players/{stranger.id}/sessions", table_id=baccarat.id)[0] == 400
    assert baccarat.do(guest, "wagers", **slip) and guest.post("rummy/queue", tier_id=tier)
    for route, more in (("tables", {}), ("tables", {"view": "lobby"}), ("rummy/tiers", {})):
        assert (len(guest.all(route, **more)), stranger.all(route, **more)) == (1, [])
    assert [len(site.get("me/operator")["games"]) for site in (acme, bolt)] == [2, 0]
    seen = [baccarat.seen_by(stranger), baccarat.events(stranger), guest.all("rummy/tiers")]
    assert "acme" not in json.dumps(seen)
    baccarat.deal("2S 9H 3D KC")
    assert stranger.net == 95
    assert "table.deal_settled" in [item["type"] for item in bolt.feed()]
    baccarat.do(manager, "operators", operators=[])
    assert baccarat.wager(stranger, banker=100)
    assert faults() == []


def test_what_is_kept_from_a_player_cannot_be_read_or_seeded_by_its_id(
    acme, bolt, manager, baccarat, clock
):
    guest, rival, stranger = acme.player("1"), acme.player("2"), bolt.player("1")
    baccarat.do(manager, "operators", operators=["acme"])
    baccarat.wager(guest, banker=100)
    deal = baccarat.deal("2S 9H 3D KC")
    lobby = ApiTier(manager, clock, seats=2, deals=1)
    manager.post(f"rummy/tiers/{lobby.id}", operators=["acme"])
    lobby.play(guest, rival)
    [match] = guest.all("me/matches")
    tables = baccarat.route, f"tables/{match['table']}"
    routes = (
        *(f"{table}{part}" for table in tables for part in ("", "/events", "/stream")),
        *(f"{baccarat.route}?version=1", f"deals/{deal}", f"deals/{deal}/events"),
        *(f"matches/{match['id']}", f"rummy/tiers/{lobby.id}"),
    )
    onlooker = acme.player("3")
    for route in routes:
        seen = [one.request("GET", route).status_code for one in (onlooker, manager, stranger)]
        assert seen == [200, 200, 404], route
    assert [len(one.all("tables", tier=lobby.id)) for one in (onlooker, stranger)] == [1, 0]
    assert stranger.request("POST", f"{baccarat.route}/stream-ticket").status_code == 404
    assert baccarat.refusal(stranger, "seed", client_seed="mine") == (409, "table_reserved")
    assert baccarat.refusal(stranger, "cancel-wagers", deal_id=deal) == (409, "table_reserved")
    assert stranger.refusal("rummy/invitations", tier_id=lobby.id) == (409, "table_reserved")
    assert baccarat.do(onlooker, "seed", client_seed="mine")


def test_an_open_stream_ends_when_its_table_is_kept_from_the_listener(
    acme, bolt, manager, baccarat, new_baccarat, clock
):
    guest, rival = acme.player("1"), acme.player("2")
    regular, stranger = bolt.player("1"), bolt.player("2")
    baccarat.wager(regular, banker=100)
    lobby = ApiTier(manager, clock, seats=2, deals=1)
    lobby.play(guest, regular)
    of_tier = guest.all("me/matches")[0]["table"]
    listening = {
        grants.Grant(subject, who.actor, tokens.digest_of(who.token), table)
        for who in (guest, rival, regular, stranger, manager)
        for table in (baccarat.id, of_tier, new_baccarat().id)
        for subject in (grants.Subject.EVENTS, grants.Subject.LIVE_VIEW)
    } | {grants.Grant(grants.Subject.PLAYER, stranger.actor, tokens.digest_of(stranger.token))}
    assert grants.lapsed(listening) == set()
    baccarat.do(manager, "operators", operators=["acme"])
    manager.post(f"rummy/tiers/{lobby.id}", operators=["acme"])
    ended = sorted((one.viewer.id, one.table_id) for one in grants.lapsed(listening))
    assert ended == sorted([(stranger.id, baccarat.id), (stranger.id, of_tier)] * 2)


@pytest.fixture
def mixed_play(acme, bolt, manager, baccarat, clock):
    ours, theirs, third = acme.player("1"), bolt.player("1"), bolt.player("2")
    baccarat.wager(ours, banker=1000)
    baccarat.wager(theirs, banker=3000, tie=700)
    baccarat.deal("2S 9H 3D KC")
    lobby = ApiTier(manager, clock, seats=2, deals=1)
    lobby.play(ours, theirs)
    lobby.play(third, theirs)
    return ours, theirs, third


def ids_of(*people):
    wagers = [one["id"] for person in people for one in person.all("me/wagers")]
    return [*(text for one in people for text in (one.id, f"Player {one.id[-8:]}")), *wagers]


def test_the_feed_has_all_of_an_operators_own_and_nothing_of_anothers(mixed_play, acme, manager):
    ours, *theirs = mixed_play
    feed = acme.feed()
    assert [id for id in [*ids_of(*theirs), "bolt"] if id in json.dumps(feed)] == []
    entries = [
        e for one in feed if one["type"] == "transaction.posted" for e in one["data"]["entries"]
    ]
    wallet = [one for one in entries if one["account"] == f"wallet:{ours.id}:INR"]
    assert [one["number"] for one in wallet] == list(range(1, len(wallet) + 1))
    assert wallet[-1]["balance_after"] == ours.balance
    assert not [one for one in entries if one["account"].startswith(("house", "stakes", "rake"))]
    [settled] = [one["data"]["event"] for one in feed if one["type"] == "table.deal_settled"]
    assert [(one["player"], one["amount"]) for one in settled["payouts"]] == [(ours.id, 1000)]
    matches = {one["data"]["event"].get("match_id") for one in feed if "event" in one["data"]}
    assert matches - {None} == {one["id"] for one in ours.all("me/matches")}
    assert theirs[0].id in json.dumps(manager.get("feed", limit=1000))


def test_an_export_masks_another_operators_rival(mixed_play, administrator):
    ours, *theirs = mixed_play
    site = Site(administrator, "acme", "export_players", is_new=False)
    text = b"".join(site.request("GET", f"players/{ours.id}/export").streaming_content).decode()
    assert len(json.loads(text)["deals"][-1]["players"]) == 2
    assert [id for id in ids_of(*theirs) if id in text] == []


def test_an_operators_webhook_gets_its_feed(mixed_play, acme, bolt, manager, settings):
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    with Receiver() as receiver, closing(posting.WebhookClient(receiver.url)) as client:
        hook = acme.post("webhooks", url=receiver.url)
        sequencer.place_waiting_rows()
        acme.post(f"webhooks/{hook['id']}/replay")
        while delivering.deliver_some(UUID(hook["id"]), client):
            pass
        sent = {one["place"]: one for one in receiver.verified(hook["secret"])}
    assert [sent[place] for place in sorted(sent)] == acme.feed()
    assert bolt.all("webhooks") == []
    assert bolt.refusal(f"webhooks/{hook['id']}/rotate") == (404, "not_found")
    alerts = {"url": receiver.url, "types": ["alert.*"], "operator": "acme"}
    assert manager.refusal("webhooks", **alerts) == (400, "invalid")
    assert [acme.request("POST", "webhooks", {"url": receiver.url}).status_code for _ in "123"] == [
        *(201, 201, 409)
    ]


def test_a_webhook_from_before_the_second_operator_is_sent_nothing_of_it(manager, settings, clock):
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    with Receiver() as receiver, closing(posting.WebhookClient(receiver.url)) as client:
        early = manager.post("webhooks", url=receiver.url)
        manager.post("webhooks", url=receiver.url, types=["alert.*"])
        theirs = Site(manager, "acme").player("1")
        manager.post("webhooks", url=receiver.url)
        Site(manager, "bolt")
        ours = Site(manager, "operator", is_new=False).player("1")
        sequencer.place_waiting_rows()
        while delivering.deliver_some(UUID(early["id"]), client):
            pass
        sent = json.dumps(receiver.verified(early["secret"]))
    assert (ours.id in sent, theirs.id in sent) == (True, False)
    assert [one["operator"] for one in manager.all("webhooks")] == [None, None, "operator"]
    assert faults() == []


def test_a_token_that_takes_over_a_name_gets_none_of_its_answers(acme, bolt, manager):
    answers = []
    for code in ("acme", "bolt"):
        terms = {"name": "Site", "scopes": ["operator_site"], "operator_id": code}
        acme.token = tokens.mint(manager.user, timedelta(days=1), **terms)[1]
        answers.append(acme.request("POST", "players", {"external_id": "1"}, key="same").json())
    assert [one["operator"] for one in answers] == ["acme", "bolt"]


def test_the_audit_notices_a_player_who_changed_operator(acme, bolt, clock):
    Player.objects.filter(pk=acme.player("1", 0).id).update(operator="bolt")
    assert [one.detail for one in faults()] == ["Their operator is bolt, but the log has acme."]


def test_revenue_by_operator_shares_the_rake_and_ties_to_the_ledger(
    acme, bolt, manager, auditor, baccarat, new_rummy
):
    ours, theirs, third = acme.player("1"), bolt.player("1"), bolt.player("2")
    baccarat.wager(ours, banker=1000)
    baccarat.wager(theirs, player=3000)
    baccarat.deal("2S 9H 3D KC")
    table = new_rummy(seats=3, deals=1, entry_fee=1001, rake_bp=1000)
    table.seat(ours, theirs, third)
    table.lose_deal(theirs)
    table.lose_deal(third)
    acme.transfer(ours, "home", "out", amount=500)
    one, other = auditor.get("reports/operators")["results"]
    assert (one["operator"], one["turnover"], one["transfers"]) == ("acme", 2001, 99_500)
    assert (one["rake"], other["rake"], other["turnover"]) == (100, 200, 5002)
    assert (one["gross_revenue"], other["gross_revenue"]) == (-950 + 100, 3000 + 200)
    games = auditor.get("reports/games")["results"]
    for name in ("turnover", "payouts", "commission", "rake", "gross_revenue"):
        assert one[name] + other[name] == sum(row[name] for row in games)
    assert auditor.get("reports/operators", operator="Bolt")["results"] == [other]
    for report in ("liability", "player-days", "wagers"):
        rows = json.dumps(auditor.get(f"reports/{report}", operator="acme")["results"])
        assert ours.id in rows and theirs.id not in rows
