import pytest
from msgspec.structs import replace

from games.core.commands import Close, Pause, Void
from games.core.events import ShuffleRetired
from games.core.records import DealEnded, MatchChanged, WagerClosed
from games.rummy import events
from games.rummy.commands import Draw, DrawSource, Drop, Join
from games.rummy.game import RUMMY
from tests.games.rummy.rigged import READY, WORTH_10, WORTH_25, WORTH_80
from tests.support.memory import MANAGER


def trade_deals(table, *others):
    """Asha and Bela win a deal each, by the same margin."""
    table.start(READY, WORTH_25, *others).declare()
    table.next_deal(WORTH_25, READY, *others, first=1)
    table.declare()
    return table


@pytest.mark.parametrize("deals", [1, 2, 6])
def test_each_player_starts_with_80_chips_per_deal(new_table, deals):
    assert new_table(deals=deals).start().chips() == [80 * deals] * 2


def test_chips_carry_over_and_the_most_chips_win_the_fees_less_the_rake(new_table):
    table = new_table().start(READY, WORTH_25)
    table.declare()
    table.next_deal(WORTH_10, READY, first=1)
    assert table.chips() == [185, 135]
    assert [deal.status for deal in table.seen.match.deals] == ["finished", "running"]
    table.declare()
    assert table.ranks() == [("asha", 175, 1), ("bela", 145, 2)]
    assert (table.nets(), table.ledger[table.books.rake]) == ([800, -1000], 200)
    closed = [(r.status, r.payout) for r in table.records if isinstance(r, WagerClosed)]
    assert closed == [("won", 1800), ("lost", 0)]
    recorded = [r for r in table.records if isinstance(r, MatchChanged)][-1].summary
    assert (recorded.status, recorded.winner, recorded.prize) == ("finished", "asha", 1800)
    assert table.is_settled()
    table.do("chen", Join())
    assert table.seen.last_match == recorded


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_rake_is_rounded_down(new_table, seats):
    table = new_table(seats=seats, deals=1, entry_fee=333, rake_bp=999)
    table.start(READY, *[WORTH_80] * (seats - 1)).declare()
    rake = {2: 66, 3: 99, 4: 133, 5: 166, 6: 199}[seats]
    assert table.nets() == [333 * (seats - 1) - rake, *[-333] * (seats - 1)]
    assert table.ledger[table.books.rake] == rake


def test_a_free_table_moves_chips_and_no_money(new_table):
    table = new_table(deals=1, entry_fee=0).start(READY, WORTH_10)
    assert [wager.amount for wager in table.all_wagers()] == [0, 0]
    table.declare()
    assert {posting.kind for posting in table.postings.values()} == {"chips"}
    assert table.is_settled()


def test_equal_counts_share_a_rank_and_ranks_skip(new_table):
    table = new_table(seats=4, deals=1).start(READY, WORTH_25, WORTH_10, WORTH_10)
    table.declare()
    assert table.ranks() == [("asha", 125, 1), ("chen", 70, 2), ("dev", 70, 2), ("bela", 55, 4)]


def test_160_all_goes_to_a_tiebreaker_that_moves_no_chips(new_table):
    table = trade_deals(new_table())
    assert (table.chips(), table.nets()) == ([160, 160], [-1000, -1000])
    assert (table.seen.phase, table.seen.match.status) == ("before_tiebreaker", "tiebreak")
    assert (table.state.deadline - table.now).seconds == 10
    table.expire()
    assert (
        table.last(events.HandsDealt).commitment == table.last(events.MatchStarted).commitments[2]
    )
    table.declare()
    assert table.ranks() == [("bela", 160, 1), ("asha", 160, 2)]
    assert table.nets() == [-1000, 800]
    # The referee rightly objects to the stacked cards, and to nothing else.
    assert all(fault.endswith("from the secret.") for fault in table.faults())


def test_only_the_tied_play_the_tiebreaker_by_the_rules_for_that_many(new_table, refusal):
    table = trade_deals(new_table(seats=3), WORTH_10)
    table.patch.undo()
    table.expire()
    assert (table.seen.tiebreaker, table.seen.closed_count, table.hand("chen")) == (True, 25, ())
    assert refusal(table, table.seen.turn, Drop()) == "drop_not_allowed"
    assert refusal(table, "chen", Draw(DrawSource.CLOSED)) == "not_in_deal"


def test_the_losers_of_a_three_way_tiebreaker_share_second_place(new_table):
    table = new_table(seats=4, deals=3).start(READY, WORTH_10, WORTH_10, WORTH_10)
    table.declare()
    for winner in (1, 2):
        table.next_deal(*(READY if seat == winner else WORTH_10 for seat in range(4)), first=winner)
        table.declare()
    table.next_deal(READY, WORTH_10, WORTH_25)
    table.move(Drop())
    table.move(Drop())
    assert table.ranks() == [("chen", 250, 1), ("asha", 250, 2), ("bela", 250, 2), ("dev", 210, 4)]
    assert table.nets() == [-1000, -1000, 2600, -1000]


def test_a_match_in_which_nobody_ever_moved_is_void(new_table):
    table = new_table().start()
    while table.state.deadline:
        table.expire()
    assert (table.seen.last_match.void_cause, table.nets()) == ("nobody_moved", [0, 0])
    assert table.is_settled()
    assert not table.faults()


@pytest.mark.parametrize("secret_lost", [False, True])
def test_a_void_returns_every_fee_even_while_paused_or_without_the_secret(new_table, secret_lost):
    table = new_table().start(READY, WORTH_25)
    table.declare()
    table.expire()
    table.draw()
    if secret_lost:
        table.vault.secrets.clear()
    table.send(MANAGER, Pause())
    table.send(MANAGER, Void("Misdeal"))
    assert (table.nets(), table.seen.last_match.status) == ([0, 0], "void")
    assert table.seen.last_match.void_reason == "Misdeal"
    assert [r.status for r in table.records if isinstance(r, DealEnded)] == ["finished", "void"]
    assert (table.last(ShuffleRetired).secret is None) == secret_lost
    assert table.is_settled()
    assert not table.faults()


def test_closing_lets_the_match_finish(new_table):
    table = new_table().start(READY, WORTH_25)
    table.send(MANAGER, Close())
    table.declare()
    assert table.state.status == "closing"
    table.expire()
    table.declare()
    assert (table.state.status, table.state.countdown) == ("closed", None)
    assert table.nets() == [800, -1000]


def test_a_second_prize_for_a_match_has_the_first_ones_key(new_table):
    table = new_table(deals=1).start(READY, WORTH_10)
    table.declare()
    again = replace(table.last(events.MatchFinished), winner="bela", wager_id="other")
    assert {posting.key for posting in RUMMY.postings(again, table.books)} < set(table.postings)


def test_a_started_match_shows_the_commitment_of_each_deal_to_come(new_table):
    table = new_table().start(READY, WORTH_25)
    first, second, _tiebreaker = table.seen.commitments
    assert table.last(events.HandsDealt).commitment == first
    table.declare()
    table.expire()
    assert table.last(events.HandsDealt).commitment == second
