import pytest

from games.baccarat.events import Bet, DealSettled, WagersPlaced
from games.baccarat.game import BACCARAT
from games.baccarat.views import OwnWager
from games.core import codec
from games.core.actors import SPECTATOR
from games.core.commands import Void
from tests.games.baccarat.baccarat_table import BANKER_WINS, PLAYER_WINS
from tests.support.memory import AUDITOR, MANAGER


def seen_by(viewer, events):
    return [BACCARAT.redact(event, viewer, True) for event in events]


@pytest.fixture
def ravis_wagers(table, asha, ravi):
    """Puts both players in every kind of event that holds wagers."""
    table.wager(asha, banker=1000)
    wagers = table.wager(ravi, banker=500, tie=100)
    table.cancel(ravi, wagers[1])
    deal_id = table.deal(BANKER_WINS)
    table.player("ravi", -table.balance(ravi))
    assert table.correct(deal_id, PLAYER_WINS).shortfalls
    table.player("ravi")
    table.open_betting()
    table.wager(asha, tie=100)
    wagers += table.wager(ravi, tie=100)
    table.send(MANAGER, Void("A card fell"))
    return wagers


def test_a_view_has_the_callers_wagers_and_everyones_totals(table, asha, ravi):
    (wager_id,) = table.wager(asha, banker=1000)
    table.wager(ravi, banker=500, tie=100)
    view = table.view(asha)
    assert view.wagers == (OwnWager(wager_id, "banker", 1000),)
    assert view.totals == dict.fromkeys(view.totals, 0) | {"banker": 1500, "tie": 100}
    assert (len(view.totals), table.view(SPECTATOR).wagers) == (5, ())
    assert table.legal_actions(asha) == ["seed", "wagers", "cancel-wager", "cancel-wagers"]

    deal_id = table.deal(BANKER_WINS)
    view = table.view(asha)
    assert (view.wagers, sum(view.totals.values())) == ((), 0)
    assert (view.last_result.winner, view.last_result_deal_id) == ("banker", deal_id)


def test_the_snapshot_holds_no_wagers(table, asha):
    (wager_id,) = table.wager(asha, banker=1000)
    snapshot = codec.encode_state(table.state)
    assert wager_id not in snapshot
    assert "asha" not in snapshot


def test_nobody_learns_whose_the_other_wagers_are(table, asha, ravis_wagers):
    for viewer in (asha, SPECTATOR):
        seen = seen_by(viewer, table.events)
        text = codec.canonical(seen).decode()
        assert [private for private in ("ravi", *ravis_wagers) if private in text] == []
        assert list(map(type, seen)) == list(map(type, table.events))
        for event in seen:
            stored = codec.canonical(event)
            assert codec.decode_event(BACCARAT, event.type_name(), 1, stored) == event


def test_a_player_sees_their_own_wagers_and_the_size_of_others(table, asha, ravis_wagers):
    own, other, *_ = seen_by(asha, table.all(WagersPlaced))
    assert own == table.all(WagersPlaced)[0]
    assert other.wagers == (Bet(None, None, "banker", 500), Bet(None, None, "tie", 100))
    (settled,) = seen_by(asha, table.all(DealSettled))
    assert [(payout.player, payout.paid) for payout in settled.payouts] == [("asha", 1950)]


def test_those_who_oversee_see_everything(table, ravis_wagers):
    assert seen_by(AUDITOR, table.events) == table.events


def test_a_view_says_why_the_last_deal_was_void_until_another_is_settled(table, asha):
    settled = table.deal(BANKER_WINS)
    table.open_betting()
    table.send(MANAGER, Void("A card fell"))
    view = table.view(asha)
    assert (view.void_reason, view.last_result_deal_id) == ("A card fell", settled)
    table.deal(PLAYER_WINS)
    assert table.view(asha).void_reason is None
