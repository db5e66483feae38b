"""A win is a payout, and waits while a case holds it. test_doors.py tries each control."""

from casino.cases import casework
from casino.cases.models import CaseKind
from casino.players import screening
from casino.players.models import Player
from casino.players.seamless.models import Movement
from games.core.refusals import Refused
from tests.support.evidence import faults
from tests.support.trading import lose_match
from tests.support.wallets import assert_settled, send_outbox

BANKER_WINS, LAKH = "2S 9H 3D KC", 100_000_00


def suspect(person):
    return casework.open_case(CaseKind.LAUNDERING, Player.objects.get(pk=person.id))


def test_a_held_players_win_waits_for_the_case_and_nobody_elses_does(
    hub, sam, baccarat, manager, clock
):
    case, pat = suspect(sam), hub.player(baccarat, "pat")
    for person in sam, pat:
        baccarat.wager(person, banker=1000)
    baccarat.deal(BANKER_WINS)
    baccarat.wager(sam, banker=500)
    baccarat.do(manager, "void", reason="A card fell")
    send_outbox()
    assert (hub.balance("sam"), hub.balance("pat"), faults()) == (99_000, 100_950, [])
    waiting = Movement.objects.get(state="waiting")
    assert (waiting.attempts, "settle a case" in waiting.outcome) == (0, True)
    assert "settle a case" not in sam.request("GET", "me/export").getvalue().decode()

    manager.post(f"cases/{case.id}/close", outcome="reported", reason="A mule")
    clock.advance(minutes=2)
    send_outbox()
    assert hub.balance("sam") == 99_000
    manager.post(f"cases/{case.id}/release", reason="They consent")
    assert_settled(clock)
    assert hub.balance("sam") == 100_950


def test_held_money_that_is_lost_to_a_seamless_friend_does_not_leave(
    hub, new_player, new_rummy, manager, clock
):
    table = new_rummy(deals=1, entry_fee=2 * LAKH, rake_bp=0)
    mina, friend = new_player(balance=2 * LAKH), hub.player(table, "friend", 2 * LAKH)
    suspect(mina)
    lose_match(table, mina, friend)
    send_outbox()
    [case] = manager.all("cases", player=friend.id)
    assert case["signs"] == ["Held money: 2,00,000.00 INR won from players whom a case holds."]
    assert hub.balance("friend") == 0
    manager.post(f"cases/{case['id']}/close", outcome="cleared", reason="Strangers")
    assert_settled(clock)
    assert hub.balance("friend") == 4 * LAKH


def test_another_apps_screen_holds_wins_too(hub, sam, baccarat, monkeypatch):
    screen = screening.Screen("own", obstacle=lambda player: Refused("sanctioned", "On a list."))
    monkeypatch.setitem(screening.SCREENS, screen.name, screen)
    baccarat.wager(sam, banker=1000)
    baccarat.deal(BANKER_WINS)
    send_outbox()
    assert Movement.objects.get(state="waiting").outcome == "Held here: On a list."


def test_nobody_is_screened_singly_for_somebody_elses_case(hub, sam, asha, baccarat):
    suspect(asha)
    players = set(Player.objects.values_list("pk", flat=True))
    assert screening.suspects(players, "INR") == {asha.user.pk}
