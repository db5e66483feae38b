"""Requests that arrive together, each on a connection of its own."""

from collections import Counter
from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import IntegrityError, OperationalError

from casino.payments import chargebacks, providers, withdrawals
from casino.payments.statements import breaks
from casino.payments.statements.bookings import booking
from casino.staff import approvals
from games.core.refusals import Rejection
from ledger import sql
from ledger.failures import Failure, failure_of
from tests.support.races import at_once
from tests.support.servers import PATIENCE_SECONDS

pytestmark = pytest.mark.django_db(transaction=True)

WITH_AND_WITHOUT = pytest.mark.parametrize("locked", [True, False], ids=["locked", "control"])


@pytest.fixture
def race(monkeypatch, locked):
    """Each call, having made its check, waits for the other to make it too, if it can."""

    def run(module, check, *calls):
        checked, original = Barrier(len(calls)), getattr(module, check)

        def check_then_wait(*arguments):
            answer = original(*arguments)
            with suppress(BrokenBarrierError):
                checked.wait(0.3 if locked else PATIENCE_SECONDS)
            return answer

        monkeypatch.setattr(module, check, check_then_wait)
        judge = outcome if locked else outcome_without_locks
        return Counter(at_once([partial(judge, call) for call in calls]))

    if not locked:
        monkeypatch.setattr(withdrawals, "lock_player", lambda player: player)
        monkeypatch.setattr(providers, "take_turn", lambda *arguments: None)
    return run


def outcome(call):
    try:
        call()
    except Rejection as rejection:
        return rejection.code
    except IntegrityError:
        return "stopped by the database"
    return "done"


def outcome_without_locks(call):
    """With nothing to order them, two calls may take their rows in opposite orders."""
    try:
        return outcome(call)
    except OperationalError as error:
        assert failure_of(error) is Failure.COLLISION
        return "stopped by the database"


def id_in(route):
    return route.rpartition("/")[2]


@WITH_AND_WITHOUT
def test_a_reference_sent_twice_at_once_is_credited_once(race, locked, upi, asha):
    deposit = partial(upi.deposit, asha, 500, "pay_1")
    outcomes = race(providers, "refuse_used", deposit, deposit)
    assert outcomes == ({"done": 2} if locked else {"done": 1, "stopped by the database": 1})
    assert asha.net == 500


@WITH_AND_WITHOUT
def test_two_chargebacks_at_once_do_not_pass_the_deposit(race, locked, upi, asha, cashier):
    upi.deposit(asha, 500, "pay_1")

    def charge_back():
        deposit = chargebacks.find_deposit("upi", "pay_1")
        chargebacks.charge_back(deposit.id, amount=300, reason="Disputed", by=cashier.user)

    outcomes = race(chargebacks, "left_of", charge_back, charge_back)
    assert outcomes == ({"done": 1, "more_than_deposited": 1} if locked else {"done": 2})
    assert asha.net == (200 if locked else -100)


@WITH_AND_WITHOUT
def test_a_withdrawal_is_cancelled_or_approved_and_never_both(race, locked, upi, asha, cashier):
    id = id_in(upi.withdrawal(asha, 500))
    cancel = partial(withdrawals.cancel, id, player=asha.user.player)
    approve = partial(withdrawals.approve, id, by=cashier.user)
    outcomes = race(withdrawals, "_is_due", cancel, approve)
    assert outcomes == ({"done": 1, "wrong_status": 1} if locked else {"done": 2})


@WITH_AND_WITHOUT
def test_a_withdrawal_is_paid_or_given_back_and_never_both(race, locked, upi, asha, cashier):
    id = id_in(upi.withdrawal(asha, 500, "sent"))
    upi.withdrawal(asha, 500)  # so that the held account could bear both
    pay = partial(withdrawals.mark_paid, id, by=cashier.user)
    fail = partial(withdrawals.mark_failed, id, reason="No such account", by=cashier.user)
    outcomes = race(withdrawals, "_is_due", pay, fail)
    assert outcomes == {"done": 1, "wrong_status" if locked else "stopped by the database": 1}
    assert asha.wallet()["held"] == 500


def test_a_chargeback_lands_while_a_second_person_approves_and_the_player_cancels(
    upi, new_player, cashier, manager
):
    mina = new_player(balance=0)
    upi.deposit(mina, 2_000_000, "pay_1")
    route = upi.withdrawal(mina, 2_000_000, "approved")
    second = partial(approvals.approve, approvals.pending().get().id, by=manager.user)
    cancel = partial(withdrawals.cancel, id_in(route), player=mina.user.player)
    calls = [partial(upi.charge_back, "pay_1", 2_000_000), second, partial(sql.atomically, cancel)]
    assert at_once([partial(outcome, call) for call in calls])[0] == "done"
    assert cashier.get(route)["status"] in ("rejected", "cancelled")
    assert [mina.wallet()[part] for part in ("balance", "held", "owed")] == [0, 0, 0]
    assert not approvals.pending().exists()


@WITH_AND_WITHOUT
def test_a_chargeback_that_two_statements_list_is_booked_once(
    upi, asha, manager, second_manager, locked, race, monkeypatch
):
    upi.deposit(asha, 1000, "pay_1")
    asked = [
        upi.book(*upi.breaks(("pay_1", "chargeback", 300, fee)), approved=False) for fee in (0, 15)
    ]
    if not locked:
        monkeypatch.setattr(breaks, "take_turn", lambda provider: None)
    calls = (
        partial(approvals.approve, one["id"], by=person.user)
        for one, person in zip(asked, (manager, second_manager), strict=True)
    )
    race(booking, "_admitted", *calls)
    assert asha.net == (700 if locked else 400)
