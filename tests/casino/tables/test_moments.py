"""A table as it was: the same as its readers saw then, and nothing that they may not see today."""

import json
import re
from copy import copy
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from casino.adminkit.references import page_url
from casino.tables import execution, moments
from casino.tables.models import Keyframe, Table
from casino.tables.path.vault import DatabaseVault
from casino.tables.registry import game_named
from casino.tables.storage import event_store, keyframes
from casino.tables.tasks import make_keyframes
from casino.users import tokens
from games.baccarat.commands import CorrectDeal
from games.rummy.state import Deal
from tests.support.pages import Seen
from tests.support.people import problem

CARD = re.compile(r'"([2-9TJQKA][SHDC]|JK)"')


@pytest.fixture(autouse=True)
def _close_keyframes(monkeypatch):
    monkeypatch.setattr(keyframes, "EVERY_EVENTS", 4)


@pytest.fixture
def program(manager):
    """An integration token that oversees tables."""
    program = copy(manager)
    _, program.token = tokens.mint(manager.user, timedelta(days=1), scopes=["run_tables"])
    return program


class Diary:
    """What each reader saw of a table, after each command."""

    def __init__(self, table, *readers):
        self.table, self.readers, self.seen = table, readers, []

    def note(self):
        self.seen += [(reader, self.table.seen_by(reader)) for reader in self.readers]
        self.table.clock.advance(seconds=1)

    def assert_remembered(self):
        for reader, then in self.seen:
            at_time = reader.get(self.table.route, at=then["server_time"])
            at_time.pop("hands", None)
            assert at_time == then


def cards_in(answer):
    return set(CARD.findall(json.dumps(answer)))


def test_baccarat_is_as_each_reader_saw_it(baccarat, asha, ravi, manager, dealer):
    diary = Diary(baccarat, asha, manager)
    [tie] = baccarat.wager(asha, tie=200)["state"]["wagers"]
    diary.note()
    baccarat.wager(ravi, player=300)
    baccarat.wager(asha, banker=1000)
    diary.note()
    baccarat.do(asha, "cancel-wager", wager_id=tie["id"])
    baccarat.do(manager, "pause", reason="A spill")
    diary.note()
    baccarat.do(manager, "resume")
    deal = baccarat.deal("2H 9S 3C KD")
    diary.note()
    correction = CorrectDeal(("9S", "2H", "KD", "3C"), deal, "Misread", dealer.id)
    execution.execute(baccarat.id, correction, actor=manager.actor)
    baccarat.do(manager, "rename", name="Salon")
    baccarat.do(manager, "rules", tie_pays=7)
    diary.note()

    diary.assert_remembered()
    first = diary.seen[0][1]
    assert first["state"]["wagers"] == [tie]
    assert asha.get(baccarat.route, version=first["version"]) == first


def test_an_automatic_shoe_can_be_seen_at_every_version_without_its_secret(
    new_baccarat, asha, manager
):
    table = new_baccarat(dealing="automatic", pause_seconds=0)
    table.wager(asha, banker=1000)
    table.expire()
    events, secret = table.events(asha), DatabaseVault().secret
    for event in events:
        then = asha.get(table.route, version=event["version"])
        assert (then["version"], then["server_time"]) == (event["version"], event["at"])
        assert cards_in(then) <= cards_in(events[: event["version"]])
        assert secret(table.seen_by()["state"]["shoe"]["commitment"]) not in str(then)
    assert asha.get(table.route, version=1)["next_commitment"] == ""


def test_rummy_shows_hands_only_to_those_who_may_see_them_today(
    new_rummy, asha, ravi, new_player, manager, auditor, dealer, cashier, program, admin_as
):
    table, onlooker = new_rummy(deals=2, pause_seconds=0), new_player("onlooker")
    table.seat(asha, ravi)
    diary = Diary(table, asha, onlooker)
    diary.note()
    held = {one.id: table.seen_by(one)["state"]["hand"] for one in (asha, ravi)}
    ended = table.row.version
    table.lose_deal(asha)
    table.draw(table.on_turn)
    diary.note()
    running = table.row.version

    diary.assert_remembered()
    for reader in asha, ravi, manager, auditor, dealer, program:
        assert reader.get(table.route, version=ended)["hands"] == held
    for reader in onlooker, cashier:
        assert "hands" not in reader.get(table.route, version=ended)
    for reader in asha, ravi, onlooker, manager, auditor, dealer, cashier, program:
        events = table.events(reader)
        # Each version for two of them, and the deal that is still running for all.
        for event in events if reader in (ravi, onlooker) else events[-2:]:
            then = reader.get(table.route, version=event["version"])
            deal = then["deal_id"]
            shown = [one for one in events if deal and one["data"].get("deal_id") == deal]
            cut_cards = [one["data"].get("cut_card") for one in events]
            assert cards_in(then) <= cards_in([shown, cut_cards])
        assert "hands" not in then

    page, client = page_url(Table, table.id), admin_as(auditor)
    assert Seen(client, page, version=ended).whole.count("playing-card") == 26 + 3
    assert Seen(client, page, version=running).whole.count("playing-card") == 3
    assert Keyframe.objects.count() == running // 4
    assert not any(b"hands" in bytes(one.state) for one in Keyframe.objects.all())


def test_the_moment_between_a_declaration_and_its_score_may_have_no_open_deck():
    ids = dict.fromkeys(("match_id", "id", "commitment", "turn", "declared_by"), "x")
    deal = Deal(
        **ids,
        **{"number": 1, "tiebreaker": False, "cut_card": "2S", "wild_rank": "2", "hands": ()},
        **{"open_deck": (), "closed_count": 9, "anything_discarded": True},
    )
    assert not deal.can_draw_open


def test_an_erased_player_has_no_name_in_the_past(
    new_rummy, asha, ravi, cashier, manager, auditor, admin_as, monkeypatch
):
    cashier.post(f"players/{asha.id}/profile", display_name="Ashley")
    monkeypatch.setattr("games.rummy.play.seating.anonymous_name", lambda player: "old-login")
    table = new_rummy(deals=1)
    table.seat(asha, ravi)
    versions = table.row.version, table.lose_deal(ravi)["version"]
    assert "Ashley" in str(ravi.get(table.route, version=versions[0]))
    cashier.post(f"players/{asha.id}/withdrawals", amount=asha.balance, currency="INR")
    manager.post(f"players/{asha.id}/close", reason="She asked")
    table.clock.advance(days=6 * 366)
    manager.post(f"players/{asha.id}/erase", reason="She asked")
    for version in versions:
        shown = [one.get(table.route, version=version) for one in (ravi, auditor)]
        shown.append(Seen(admin_as(auditor), page_url(Table, table.id), version=version).text)
        assert not re.search("Ashley|asha|old-login", str(shown))


def test_a_moment_that_never_was_is_refused(baccarat, asha, clock, admin_as, manager):
    last, made = baccarat.row.version, baccarat.row.created_at
    for asked, answer in [
        ({"version": last + 1}, (404, "no_such_moment")),
        ({"at": (made - timedelta(microseconds=1)).isoformat()}, (404, "no_such_moment")),
        ({"version": 1, "at": made.isoformat()}, (400, "invalid")),
    ]:
        assert problem(asha.request("GET", baccarat.route, asked)) == answer
        Seen(admin_as(manager), page_url(Table, baccarat.id), answer=400, **asked)
    for asked in {"version": 0}, {"version": "x"}, {"at": "2026-03-01T10:00:00"}:
        assert problem(asha.request("GET", baccarat.route, asked))[0] == 400
    assert asha.get(baccarat.route, at="9999-01-01T00:00:00Z") == baccarat.seen_by(asha)


def test_the_page_reads_a_time_in_the_gaming_days_zone(baccarat, asha, admin_as, manager, settings):
    settings.CASINO_DAY_TIME_ZONE = "Asia/Kolkata"
    version, at = baccarat.row.version, baccarat.clock.time + timedelta(hours=5, minutes=31)
    baccarat.clock.advance(minutes=2)
    baccarat.wager(asha, banker=1000)
    seen = Seen(admin_as(manager), page_url(Table, baccarat.id), at=f"{at:%Y-%m-%dT%H:%M}")
    assert f"Version {version} of {baccarat.row.version}" in seen.text


def test_the_worker_keeps_any_replay_short(played, asha, monkeypatch, settings):
    assert settings.CELERY_BEAT_SCHEDULE["make-keyframes"]["task"] == make_keyframes.name
    while keyframes.catch_up():
        pass
    table, read, page = played.rummy, [], event_store.page
    kept = Keyframe.objects.filter(table=table.id).values_list("version", flat=True)
    assert sorted(kept) == list(range(4, table.row.version + 1, 4))
    monkeypatch.setattr(
        event_store,
        "page",
        lambda id, after, limit: read.append(after) or page(id, after=after, limit=limit),
    )
    asha.get(table.route, version=15)
    assert min(read) == 12
    read.clear()
    assert (keyframes.catch_up(), read) == (False, [])


def test_a_request_does_only_its_share_of_a_log_that_has_no_keyframes(
    played, asha, auditor, admin_as, monkeypatch
):
    monkeypatch.setattr(moments, "MOST_REPLAY_SECONDS", -1)
    table, asked = played.rummy, {"version": 15}
    assert problem(asha.request("GET", table.route, asked)) == (409, "past_not_ready")
    page = Seen(admin_as(auditor), page_url(Table, table.id), answer=400, **asked)
    assert "ready up to version 8" in page.text
    assert asha.get(table.route, **asked)["version"] == 15


def test_a_backlog_keeps_no_table_waiting_that_is_nearly_up_to_date(played, monkeypatch):
    monkeypatch.setattr(keyframes, "CATCH_UP_SECONDS", -1)
    longest = Table.objects.latest("version")
    last_due = longest.version // 4 * 4
    keyframes.state_at(game_named(longest.game), longest.id, last_due - 4)
    others = Table.objects.exclude(id=longest.id)
    assert all(keyframes.backlog([one.id]) > keyframes.backlog([longest.id]) for one in others)
    assert keyframes.catch_up()
    assert keyframes.backlog([longest.id]) == longest.version - last_due


def test_a_keyframe_that_was_tampered_with_is_made_again(played, asha):
    route, kept = played.rummy.route, Keyframe.objects.filter(table=played.rummy.id)
    true = asha.get(route, version=12)
    kept.filter(version=12).update(state=kept.get(version=4).state)
    kept.filter(version=8).update(state=b"{}")
    assert asha.get(route, version=12) == true
    assert kept.get(version=12).state != kept.get(version=4).state


def test_a_damaged_table_holds_up_no_others_keyframes(played, as_owner):
    as_owner("UPDATE tables_event SET payload = '{}' WHERE table_id = %s", played.baccarat.id)
    while keyframes.catch_up():
        pass
    kept = {str(one) for one in Keyframe.objects.values_list("table", flat=True)}
    assert kept == {played.shoe.id, played.rummy.id}


@pytest.mark.browser
@pytest.mark.django_db(transaction=True)
def test_an_auditor_steps_and_scrubs(abandoned_deal, page_as, auditor):
    page, table = page_as(auditor), abandoned_deal.table
    dealt = table.events.get(type="hands_dealt").version
    page.goto(page_url(Table, table.id))
    page.get_by_role("link", name="Previous").click()
    caption = page.locator("#moment [role=status]")
    expect(caption).to_contain_text(f"Version {table.version - 1} of {table.version}")
    page.get_by_role("slider").fill(str(dealt))
    expect(caption).to_contain_text("Hands dealt")
    expect(page.locator(".held .playing-card")).to_have_count(26)
    page.get_by_role("link", name="Next").click()
    expect(caption).to_contain_text(f"Version {dealt + 1} of")
    page.reload()
    expect(page.get_by_label("Version")).to_have_value(str(dealt + 1))
    page.route("**/change/*", lambda route: route.abort())
    page.get_by_role("link", name="First").click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
