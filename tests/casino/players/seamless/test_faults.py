"""A wallet that misbehaves. Both sides must agree afterwards, to the unit."""

import asyncio
import gc
import threading
from unittest.mock import patch

import pytest
from django.db import connection

from casino.players.seamless import debits, hub88, outbox
from casino.players.seamless.models import Movement
from casino.runtime.outbound import addresses
from casino.runtime.outbound.endpoint import Endpoint, NoAnswer
from casino.tables import execution
from games.baccarat.commands import CloseBetting
from tests.support.evidence import faults
from tests.support.served import post_together
from tests.support.servers import wait_until
from tests.support.wallets import assert_settled, correct, send_outbox

BANKER_WINS = "2S 9H 3D KC"
UNSURE = ["lose_call", "lose_answer", "other_currency", "other_request", "no_status"]
REFUSING = ["bad_signature", "bad_currency", "bad_amount", "RS_ERROR_UNKNOWN"]


def refused(table, person):
    return table.refusal(person, "wagers", **table.slip(banker=1000))[1]


def test_a_bet_that_fails_stakes_nothing_and_is_rolled_back(hub, sam, baccarat, clock):
    for fault in UNSURE + REFUSING:
        hub.misbehave("bet", fault)
        assert refused(baccarat, sam) == "wallet_unavailable", fault
    assert (sam.in_play, hub.balance("sam"), faults()) == (0, 96_000, [])
    assert_settled(clock)
    assert (hub.balance("sam"), hub.wallet.heard["rollback"]) == (100_000, len(UNSURE + REFUSING))


@pytest.mark.parametrize(
    ("status", "code"),
    [
        ("RS_ERROR_NOT_ENOUGH_MONEY", "insufficient_funds"),
        ("RS_ERROR_LIMIT_REACHED", "operator_limit_reached"),
    ],
)
def test_a_declined_bet_is_not_rolled_back(hub, sam, baccarat, clock, status, code):
    hub.misbehave("bet", status)
    assert refused(baccarat, sam) == code
    assert_settled(clock)
    assert (hub.wallet.heard["rollback"], hub.balance("sam")) == (0, 100_000)


@pytest.mark.parametrize("call", ["win", "rollback"])
def test_what_returns_is_sent_until_accepted_and_paid_once(
    hub, sam, baccarat, manager, clock, call
):
    baccarat.wager(sam, banker=1000)
    if call == "win":
        baccarat.deal(BANKER_WINS)
    else:
        baccarat.do(manager, "void", reason="A card fell")
    for tries, fault in enumerate(["bad_signature", "RS_ERROR_UNKNOWN", *UNSURE], 1):
        hub.misbehave(call, fault)
        send_outbox()
        assert Movement.objects.get(state="waiting").attempts == tries
        clock.advance(minutes=2)
    assert faults() == []
    assert_settled(clock)
    assert hub.balance("sam") == (100_950 if call == "win" else 100_000)


def test_calls_that_arrive_twice_count_once(hub, sam, baccarat, clock):
    for call in ("bet", "win", "rollback"):
        hub.misbehave(call, "repeat", times=2)
    [wager] = baccarat.wager(sam, tie=300)["state"]["wagers"]
    baccarat.do(sam, "cancel-wagers", deal_id=baccarat.betting_deal(), wager_ids=[wager["id"]])
    baccarat.wager(sam, banker=1000)
    baccarat.deal(BANKER_WINS)
    assert_settled(clock)
    assert hub.balance("sam") == 100_950


def test_an_expired_token_stops_stakes_and_not_wins(hub, sam, baccarat, clock):
    baccarat.wager(sam, banker=1000)
    hub.wallet.books.expired |= hub.wallet.books.tokens.keys()
    assert refused(baccarat, sam) == "operator_session_ended"
    baccarat.deal(BANKER_WINS)
    assert_settled(clock)
    assert hub.balance("sam") == 100_950
    hub.launch(baccarat, "sam")
    baccarat.wager(sam, banker=1000)


def test_a_rollback_may_overtake_its_bet(hub, sam, baccarat, clock, monkeypatch):
    monkeypatch.setattr(debits, "ASK_SECONDS", 0.2)
    hub.misbehave("bet", "stall")
    assert refused(baccarat, sam) == "wallet_unavailable"
    send_outbox()
    assert hub.heard() == [("rollback", 0)]
    hub.behave()
    assert_settled(clock)
    assert (hub.balance("sam"), hub.heard()) == (100_000, [("rollback", 0)])


def test_a_wallet_that_forgets_an_early_rollback_is_sent_it_again(
    hub, sam, baccarat, clock, monkeypatch
):
    monkeypatch.setattr(debits, "ASK_SECONDS", 0.2)
    hub.misbehave("bet", "stall")
    hub.misbehave("rollback", "RS_ERROR_TRANSACTION_DOES_NOT_EXIST")
    refused(baccarat, sam)
    send_outbox()
    hub.behave()
    wait_until(lambda: hub.balance("sam") == 99_000, "the late bet")
    assert_settled(clock)
    assert hub.balance("sam") == 100_000


def test_the_rollback_of_a_bet_that_never_came_ends_at_last(hub, sam, baccarat, clock):
    hub.misbehave("bet", "lose_call")
    hub.misbehave("rollback", "RS_ERROR_TRANSACTION_DOES_NOT_EXIST", times=99)
    refused(baccarat, sam)
    clock.advance(seconds=outbox.BET_MAY_ARRIVE_FOR.total_seconds())
    assert_settled(clock)


def meanwhile(monkeypatch, work):
    """Does this once the debit is recorded, and before the wallet is asked."""
    prepare = debits.Debit.prepare.__func__

    def and_then(cls, errands):
        prepare(cls, errands)
        work()

    monkeypatch.setattr(debits.Debit, "prepare", classmethod(and_then))


def test_a_debit_granted_after_betting_has_closed_is_given_back(
    hub, sam, baccarat, dealer, clock, monkeypatch
):
    meanwhile(
        monkeypatch, lambda: execution.execute(baccarat.id, CloseBetting(), actor=dealer.actor)
    )
    assert refused(baccarat, sam) == "betting_closed"
    assert_settled(clock)
    assert hub.heard() == [("bet", 1000), ("rollback", 1000)]


def test_a_debit_that_was_given_up_is_never_staked(hub, sam, baccarat, clock, monkeypatch):
    def give_up():
        Movement.objects.update(due_at=clock.time)
        debits.give_up_overdue()

    meanwhile(monkeypatch, give_up)
    assert refused(baccarat, sam) == "wallet_unavailable"
    assert_settled(clock)
    assert (hub.heard(), sam.in_play) == ([("bet", 1000), ("rollback", 1000)], 0)


def test_a_debit_whose_process_died_is_rolled_back(hub, sam, baccarat, clock, monkeypatch):
    monkeypatch.setattr(debits.Debit, "is_left_over", lambda *_: False)
    hub.misbehave("bet", "lose_answer")
    refused(baccarat, sam)
    assert Movement.objects.get().state == "asking"
    assert_settled(clock)
    assert hub.balance("sam") == 100_000


def test_a_dead_wallet_holds_up_only_its_own_wins(hub, sam, new_seamless, baccarat, clock):
    other = new_seamless("other")
    for person in sam, other.player(baccarat, "pat"):
        baccarat.wager(person, banker=1000)
    hub.misbehave("win", "lose_call", times=99)
    baccarat.deal(BANKER_WINS)
    send_outbox()
    assert (hub.balance("sam"), other.balance("pat"), faults()) == (99_000, 100_950, [])


def test_a_debt_that_was_paid_unheard_is_not_dropped_when_we_cannot_call(
    hub, sam, baccarat, manager, clock, monkeypatch
):
    baccarat.wager(sam, banker=1000)
    deal = baccarat.deal(BANKER_WINS)
    send_outbox()
    correct(manager, baccarat, deal, "9S 2H KC 3D")
    hub.misbehave("bet", "lose_answer")
    send_outbox()
    with monkeypatch.context() as patch:
        patch.setattr(hub88, "MOST_AT_ONCE", 0)
        clock.advance(minutes=2)
        send_outbox()
    assert_settled(clock)
    assert (hub.balance("sam"), sam.wallet()["owed"]) == (99_000, 0)


def test_the_id_under_which_wins_are_sent_cannot_be_changed(sam, cashier):
    refusal = cashier.refusal(f"players/{sam.id}/profile", external_id="pat")
    assert refusal == (409, "seamless_wallet")


def test_a_request_that_waits_for_a_wallet_counts_once_towards_the_rate_limit(
    hub, sam, baccarat, settings
):
    slip, settings.CASINO_PLAYER_REQUESTS_PER_MINUTE = baccarat.slip(banker=1000), 2
    wagers = [(sam, f"{baccarat.route}/wagers", slip)]
    assert (sam.balance, post_together(wagers)[0].status_code) == (100_000, 200)
    assert (post_together(wagers)[0].status_code, hub.wallet.heard["bet"]) == (429, 1)


def test_a_name_server_that_stalls_for_one_wallet_holds_up_no_other(hub, monkeypatch):
    released, permitted = threading.Event(), addresses.permitted_addresses

    def stalling(url):
        if url.path == "/stalled":
            released.wait()
        return permitted(url)

    async def call_both():
        stalled, sound = Endpoint(f"{hub.url}/stalled"), Endpoint(hub.url)
        try:
            for _ in range(40):
                with pytest.raises(NoAnswer):
                    await stalled.post(b"", {}, seconds=0.001)
            return await sound.post(b"", {}, seconds=10, below="user/balance")
        finally:
            released.set()
            await sound.close()

    monkeypatch.setattr(addresses, "permitted_addresses", stalling)
    assert asyncio.run(call_both()).status == 200


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ("DELETE FROM seamless_movement WHERE kind = 'win'", "outbox"),
        ("UPDATE seamless_movement SET state = 'done' WHERE kind = 'win'", "movements come to"),
        ("UPDATE seamless_movement SET state = 'in_play' WHERE kind = 'bet'", "is in play"),
        ("UPDATE seamless_movement SET state = 'given_up' WHERE kind = 'bet'", "no rollback"),
    ],
)
def test_the_audit_counts_the_outbox(sam, baccarat, change, finding):
    baccarat.wager(sam, banker=1000)
    baccarat.deal(BANKER_WINS)
    connection.cursor().execute(change)
    assert [one for one in faults() if finding in one.detail]


def test_a_wager_that_is_tried_without_the_lock_meets_the_same_rules(hub, sam, asha, baccarat):
    def wagers(*slips):
        sent = [(who, f"{baccarat.route}/wagers", baccarat.slip(**slip)) for who, slip in slips]
        return [answer.status_code for answer in post_together(sent)]

    assert wagers((sam, {"banker": 1000})) == [200]
    with patch.object(execution, "find_debits", wraps=execution.find_debits) as tried:
        slips = (sam, {"banker": 150}), (asha, {"player": 500}), (sam, {"banker": 200})
        assert [status == 200 for status in wagers(*slips)] == [False, True, True]
    assert {order.actor.id for call in tried.call_args_list for order in call.args[1]} == {sam.id}
    assert (hub.wallet.heard["bet"], sam.balance, asha.net) == (2, 98_800, -500)


def test_a_wager_leaves_nothing_for_the_collector_which_stops_every_thread(sam, asha, baccarat):
    slips = (sam, 100), (sam, 100), (asha, 100)
    sent = [(who, f"{baccarat.route}/wagers", baccarat.slip(banker=stake)) for who, stake in slips]
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        assert [post_together([one])[0].status_code for one in sent] == [200] * 3
        gc.collect()
        left = {type(one).__name__ for one in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert left & {"Order", "Debit", "User", "QueuedRequest"} == set()
