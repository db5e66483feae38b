"""What ends by itself, with the clocks moved and no row edited."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.urls import reverse

from casino.users.tasks import forget_expired
from ledger import clock
from tests.support.access import admin_login, is_in


@pytest.fixture
def wait(monkeypatch):
    def pass_time(**duration):
        traveller.shift(timedelta(**duration))
        forget_expired()

    with time_machine.travel(datetime.now(UTC), tick=False) as traveller:
        monkeypatch.setattr(clock, "now", lambda: datetime.now(UTC))
        yield pass_time


def test_a_staff_session_ends_after_twelve_hours_however_busy(cashier, wait):
    client = admin_login("cashier")[0]
    wait(hours=6)
    assert client.get("/admin/").status_code == 200
    wait(hours=6, seconds=-1)
    assert is_in(client)
    wait(seconds=2)
    assert not is_in(client)
    assert is_in(admin_login("cashier")[0])


def test_a_lock_out_of_the_admin_ends_and_is_no_longer_listed(cashier, manager, admin_as, wait):
    def listed():
        return "cashier" in admin_as(manager).get(reverse("admin:lockouts")).text

    for _ in range(5):
        admin_login("cashier", "wrong")
    wait(minutes=15, seconds=-1)
    assert (listed(), is_in(admin_login("cashier")[0])) == (True, False)
    wait(seconds=2)
    assert (listed(), is_in(admin_login("cashier")[0])) == (False, True)


def test_a_loosened_deposit_limit_and_a_time_out_both_end_at_the_cash_desk(
    new_player, cashier, clock
):
    asha = new_player(balance=0)
    limit = {"kind": "deposit", "period": "month", "currency": "INR"}
    deposit = {"route": f"players/{asha.id}/deposits", "amount": 5000, "currency": "INR"}
    asha.post("me/limits", **limit, amount=1000)
    asha.post("me/exclusion", kind="time_out", days=1)
    clock.advance(hours=1)
    asha.post("me/limits", **limit, amount=5000)
    clock.advance(hours=23, seconds=-1)
    assert cashier.refusal(**deposit) == (409, "player_excluded")
    clock.advance(hours=1)
    assert cashier.refusal(**deposit) == (409, "deposit_limit_reached")
    clock.advance(seconds=1)
    assert cashier.post(**deposit)["balance"] == 5000
