from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from types import SimpleNamespace
from uuid import UUID

import pytest

from casino.books.reports.tasks import hand_down_pairs
from casino.players.models import Player
from casino.tables.models import Secret, Table
from casino.tables.rummy import grouping, matcher, separations, tasks
from casino.tables.rummy.models import Ticket, Tier
from tests.support.evidence import faults
from tests.support.lobby import Held, statuses


def keep_apart(one, other, manager):
    player, rival = (Player.objects.get(pk=person.id) for person in (one, other))
    return separations.keep_apart(player=player, rival=rival, reason="Kin", by=manager.user)


def test_rivals_and_seats_are_drawn_evenly_and_the_latest_is_left_over():
    now, dice, drawn = datetime.now(UTC), Random(1), Counter()
    party = [Ticket(player_id=UUID(int=n), seats=2, created_at=now) for n in range(5)]
    for _ in range(600):
        first, second = grouping.groups(party, Tier(), set(), now, dice)
        assert party[4] not in first + second
        drawn[tuple(one.player_id.int for one in first)] += 1
    assert set(drawn) == {(0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (3, 0)}
    assert min(drawn.values()) > 70


def test_a_pair_that_staff_name_waits_for_other_rivals(tier, asha, ravi, new_player, manager):
    keep_apart(ravi, asha, manager)
    waiting = tier.queue(asha, ravi)
    matcher.run_once()
    assert statuses(waiting) == ["waiting"] * 2
    waiting += tier.queue(new_player())
    matcher.run_once()
    assert statuses(waiting) == ["matched", "waiting", "matched"]


def test_a_pair_is_kept_apart_while_the_report_flags_it(new_tier, asha, ravi, clock):
    tier = new_tier(deals=6, pause_seconds=0, wait_seconds=86_400)
    table = tier.seat(asha, ravi)
    for _ in range(6):
        table.lose_deal(asha)
    clock.advance(seconds=1)
    hand_down_pairs()
    waiting = tier.queue(asha, ravi)
    matcher.run_once()
    assert statuses(waiting) == ["waiting"] * 2
    # Fixed tables keep them apart too, so the report is read whether or not a tier is open.
    Tier.objects.update(is_open=False)
    clock.advance(days=31)
    hand_down_pairs()
    assert separations.among([UUID(asha.id), UUID(ravi.id)]) == set()


def test_a_short_handed_match_is_played_by_the_rules_for_that_many(new_tier, asha, ravi, clock):
    tier = new_tier(seats=6, deals=1, options={"short_handed_seconds": 20})
    waiting = tier.queue(asha, ravi)
    clock.advance(seconds=19)
    matcher.run_once()
    assert statuses(waiting) == ["waiting"] * 2
    clock.advance(seconds=1)
    matcher.run_once()
    table = asha.get(f"tables/{waiting[0].now['table_id']}")
    assert (table["rules"]["seats"], table["state"]["closed_count"]) == (2, 53 - 26 - 2)
    assert faults() == []


def test_a_short_handed_match_needs_the_tiers_fewest(new_tier, asha, ravi, clock):
    waiting = new_tier(seats=6, options={"short_handed_seconds": 1, "min_seats": 3}).queue(
        asha, ravi
    )
    clock.advance(seconds=5)
    matcher.run_once()
    assert statuses(waiting) == ["waiting"] * 2


def test_a_table_rests_is_used_again_and_retires(tier, asha, ravi, clock):
    first, _ = tier.play(asha, ravi)
    second, _ = tier.play(asha, ravi)
    clock.advance(seconds=30)
    assert tier.seat(asha, ravi).id == first.id != second.id
    clock.advance(minutes=10)
    tasks.tidy_lobby()
    assert (first.row.status, second.row.status, faults()) == ("open", "closed", [])


def test_a_table_whose_secrets_are_lost_is_passed_over(tier, asha, ravi, clock, as_owner):
    broken, _ = tier.play(asha, ravi)
    as_owner(f"UPDATE {Secret._meta.db_table} SET ciphertext = ''")
    clock.advance(seconds=30)
    assert tier.seat(asha, ravi).id not in (broken.id, None)


def test_the_stand_in_takes_only_tickets_that_were_left_waiting(tier, asha, ravi, clock):
    waiting = tier.queue(asha, ravi)
    tasks.stand_in_for_matcher()
    assert statuses(waiting) == ["waiting"] * 2
    clock.advance(seconds=0.3)
    tasks.stand_in_for_matcher()
    assert statuses(waiting) == ["matched"] * 2


@pytest.fixture
def pauses(monkeypatch):
    """The matcher's pauses take no real time. Each does the next thing in `meanwhile`."""
    watch = SimpleNamespace(taken=[], meanwhile=[])

    def sleep(seconds):
        watch.taken.append(seconds)
        if watch.meanwhile:
            watch.meanwhile.pop(0)()

    monkeypatch.setattr(
        tasks, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: sum(watch.taken))
    )
    return watch


def test_a_rush_is_seated_without_waiting_for_beat_and_a_quiet_lobby_takes_one_pass(
    tier, asha, ravi, pauses
):
    waiting = tier.queue(asha)
    tasks.match_tickets()
    assert pauses.taken == []

    waiting += tier.queue(ravi)
    pauses.meanwhile = [lambda one=one: waiting.extend(tier.queue(one)) for one in (asha, ravi)]
    tasks.match_tickets()
    assert statuses(waiting) == ["matched"] * 4
    assert len(pauses.taken) == 2 + 4  # four empty passes after the last match end it


def test_an_endless_rush_lets_the_worker_stop_within_seconds(pauses, monkeypatch):
    monkeypatch.setattr(matcher, "run_once", lambda older_than: len(pauses.taken) < 1000)
    tasks.match_tickets()
    assert sum(pauses.taken) == pytest.approx(5, abs=0.1)


def test_one_thread_of_a_worker_matches_at_a_time(tier, asha, ravi, pauses):
    waiting, seen = tier.queue(asha, ravi), []

    def second_task():
        waiting.extend(tier.queue(asha, ravi))
        tasks.match_tickets()
        seen.extend(statuses(waiting[2:]))

    pauses.meanwhile = [second_task]
    tasks.match_tickets()
    assert (seen, statuses(waiting)) == (["waiting"] * 2, ["matched"] * 4)


def test_a_rematch_seats_the_same_players_and_no_stranger(tier, asha, ravi, new_player, clock):
    _, rematch = tier.play(asha, ravi)
    stranger = new_player()
    assert stranger.refusal(rematch) == (403, "permission_denied")
    waiting = [Held(asha, asha.post(rematch)), *tier.queue(stranger)]
    assert asha.post(rematch)["id"] == waiting[0].id
    matcher.run_once()
    clock.advance(seconds=14.9)
    waiting.append(Held(ravi, ravi.post(rematch)))
    clock.advance(seconds=0.2)
    matcher.run_once()
    assert (statuses(waiting), faults()) == (["matched", "waiting", "matched"], [])


def test_a_rematch_costs_nothing_unless_all_accept_in_15_seconds(tier, asha, ravi, clock):
    _, rematch = tier.play(asha, ravi)
    ticket = Held(asha, asha.post(rematch))
    clock.advance(seconds=15)
    assert ravi.refusal(rematch) == (409, "rematch_over")
    matcher.run_once()
    assert (ticket.status, asha.net, asha.in_play) == ("expired", -1000, 0)


def test_there_is_no_rematch_during_play_or_for_a_pair_kept_apart(tier, asha, ravi, manager):
    table = tier.seat(asha, ravi)
    rematch = f"matches/{table.seen_by()['match_id']}/rematch"
    assert asha.refusal(rematch) == (409, "match_running")
    table.lose_deal(asha)
    keep_apart(asha, ravi, manager)
    assert asha.refusal(rematch) == (409, "match_unavailable")


def test_an_invitation_makes_one_private_match_with_its_host(tier, asha, ravi, new_player):
    code, stranger = asha.post("rummy/invitations", tier_id=tier.id)["code"], new_player()
    assert ravi.get(f"rummy/invitations/{code.lower()}")["tier_id"] == str(tier.id)
    waiting = tier.queue(stranger) + tier.queue(ravi, code=f" {code.lower()} ")
    assert stranger.refusal("rummy/queue", code=code) == (409, "invitation_full")
    waiting += tier.queue(asha, code=code)
    matcher.run_once()
    assert statuses(waiting) == ["waiting", "matched", "matched"]
    assert stranger.refusal("rummy/queue", code=code) == (409, "invitation_used")


def test_an_invitation_needs_a_tier_that_allows_it_and_lasts_an_hour(tier, new_tier, asha, clock):
    public = new_tier(options={"invitations": False})
    assert asha.refusal("rummy/invitations", tier_id=public.id) == (409, "no_invitations")
    code = asha.post("rummy/invitations", tier_id=tier.id)["code"]
    clock.reach(clock.time + timedelta(hours=1))
    assert asha.refusal("rummy/queue", code=code) == (404, "unknown_code")
    assert not Table.objects.exists()
