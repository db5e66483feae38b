"""Giving up a debt."""

import pytest

from casino.players.models import Player
from casino.players.privacy import erasure
from ledger.models import Account, Entry
from tests.support.admin_forms import send
from tests.support.evidence import assert_sound


@pytest.fixture
def debtor(upi, new_player):
    """Owes 1,000."""
    person = new_player("mina", balance=0)
    upi.deposit(person, 1000, "pay_1")
    upi.withdrawal(person, 1000, "paid")
    upi.charge_back("pay_1", 1000)
    return person


def terms(amount):
    return {"amount": amount, "currency": "INR", "reason": "Untraceable"}


def test_a_debt_is_written_off_in_one_transaction_that_the_wallet_has_no_part_in(
    debtor, manager, second_manager, auditor
):
    approve = (
        f"approvals/{manager.post(f'players/{debtor.id}/write-offs', **terms(600))['id']}/approve"
    )
    assert manager.refusal(approve) == (403, "own_request")
    before = Entry.objects.count()
    second_manager.post(approve)
    posted = Entry.objects.order_by("id")[before:].values_list("account__kind", "amount")
    assert list(posted) == [("write_offs", -600), ("receivable", 600)]
    assert debtor.wallet()["owed"] == 400
    [row] = auditor.all("reports/interventions")
    names = ("kind", "player", "to_players", "requested_by", "approved_by")
    assert [row[name] for name in names] == ["write_off", "mina", 600, "manager", "second-manager"]
    assert [one["amount"] for one in auditor.all(row["links"]["to_players"])] == [600]
    assert_sound()


def test_no_more_is_written_off_than_is_owed_when_it_is_approved(
    debtor, upi, manager, second_manager
):
    route = f"players/{debtor.id}/write-offs"
    assert manager.refusal(route, **terms(1001)) == (409, "more_than_owed")
    asked = manager.post(route, **terms(1000))
    upi.deposit(debtor, 1, "pay_2")
    assert second_manager.refusal(f"approvals/{asked['id']}/approve") == (409, "more_than_owed")
    assert not Account.objects.filter(kind="write_offs")


def test_the_debt_of_an_erased_player_can_be_written_off(
    upi, new_player, manager, second_manager, admin_as, settings
):
    settings.CASINO_RETAIN_DAYS, gone = 0, new_player(balance=0)
    deposit = upi.deposit(gone, 1000, "pay_1")
    upi.withdrawal(gone, 1000, "paid")
    manager.post(f"players/{gone.id}/close", reason="Asked")
    erasure.erase(player=Player.objects.get(pk=gone.id), reason="Asked", by=manager.user)
    upi.cashier.post(f"payments/{deposit['id']}/charge-back", amount=1000, reason="Disputed")
    browser, page = admin_as(manager), f"/admin/players/player/{gone.id}"
    assert f"{page}/write-off/" in browser.get(f"{page}/change/").text
    send(browser, f"{page}/write-off/", **terms("10.00"))
    second_manager.post(
        f"approvals/{second_manager.all('approvals', status='pending')[0]['id']}/approve"
    )
    assert Account.objects.get(kind="receivable").balance == 0
    assert_sound()


@pytest.mark.parametrize("how", ["reversed", "returned", "amended"])
def test_money_that_comes_back_reverses_a_write_off_made_since_it_left(
    debtor, upi, cashier, manager, second_manager, auditor, how
):
    asked = manager.post(f"players/{debtor.id}/write-offs", **terms(700))
    second_manager.post(f"approvals/{asked['id']}/approve")
    upi.deposit(debtor, 350, "pay_2")
    later = upi.withdrawal(debtor, 50, "paid")
    cashier.post(f"{later}/returned", reason="Closed")
    assert debtor.wallet()["balance"] == 50

    paid = {one["kind"]: one for one in auditor.all("payments") if one["amount"] == 1000}
    if how == "reversed":
        cashier.post(f"chargebacks/{paid['chargeback']['id']}/reverse")
    elif how == "returned":
        upi.book(*upi.breaks(("out_1", "return", 1000)))
    else:
        upi.book(*upi.breaks(("pay_1", "chargeback", 600)))
    balance, lost = (50, 300) if how == "amended" else (350, 0)
    assert (debtor.wallet()["balance"], debtor.wallet()["owed"]) == (balance, 0)
    assert Account.objects.get(kind="write_offs").balance == -lost
    rows = auditor.all("reports/interventions")
    linked = [one["amount"] for row in rows for one in auditor.all(row["links"]["to_players"])]
    assert [row["to_players"] for row in rows] == linked == [lost - 700, 700]
    assert_sound()
