import json
from functools import partial

import pytest

from casino.players.adjustments import request_adjustment
from casino.players.models import Player
from casino.staff import approvals, sealed_requests
from casino.staff.models import Approval
from games.core.refusals import Refused
from ledger import private_texts
from tests.support.admin_forms import send
from tests.support.evidence import bundle, faults, judged

RAISED = json.dumps({"amount": 9_000_000, "currency": "INR"})


@pytest.fixture
def ask(asha, cashier):
    def asked(amount=1000, currency="INR"):
        player = Player.objects.get(pk=asha.id)
        about = {"amount": amount, "currency": currency, "reason": "Goodwill"}
        return request_adjustment(player=player, by=cashier.user, **about)

    return asked


@pytest.fixture
def first_release(monkeypatch):
    """0.1.0 logged no terms, and approved whatever the request held."""

    def did(act):
        with monkeypatch.context() as patch:
            patch.setattr(sealed_requests, "copy_of", lambda approval: {})
            patch.setattr(private_texts, "keep", lambda text, about: text)
            patch.setattr(approvals, "flaw", lambda approval: None)
            return act()

    return did


def bundle_faults():
    return judged(bundle()).findings


def test_a_request_changed_in_any_part_is_refused_and_faulted(
    ask, as_owner, undone, manager, dealer, asha, ravi, admin_as
):
    approval = ask()
    assert (faults(), bundle_faults()) == ([], [])
    for column, value in {
        "payload": RAISED,
        "subject_id": ravi.id,
        "subject_type": "table",
        "kind": "correction",
        "summary": "Credit 0.01 INR to asha",
        "facts": '[["Add to the wallet", "0.01 INR"]]',
        "reason": "The owner said so",
        "requested_by_id": dealer.id,
    }.items():
        with undone():
            as_owner(f"UPDATE staff_approval SET {column} = %s", value)
            page = admin_as(manager).get(f"/admin/staff/approval/{approval.id}/change/").text
            assert "cannot be approved" in page
            assert 'value="approve"' not in page
            with pytest.raises(Refused, match="changed in the database"):
                approvals.approve(approval.id, by=manager.user)
            checks = [one.check for one in faults() + bundle_faults() if one.check != "people"]
            assert checks == ["staff_log"] * 2, column
    assert (asha.net, ravi.net) == (0, 0)


def test_a_rejected_request_cannot_be_made_pending_again(ask, as_owner, manager):
    approval = ask()
    approvals.reject(approval.id, by=manager.user, comment="No")
    as_owner(
        "UPDATE staff_approval SET status = 'pending', decided_by_id = NULL, decided_at = NULL"
    )
    with pytest.raises(Refused, match="in its decision"):
        approvals.approve(approval.id, by=manager.user)


def test_a_removed_request_is_faulted(ask, as_owner):
    ask()
    as_owner("DELETE FROM staff_approval")
    assert "is gone" in faults()[0].detail


@pytest.mark.parametrize(
    ("old", "fault"), [(False, "approved is not what was asked"), (True, "out is not what was app")]
)
def test_a_change_that_was_carried_out_and_then_hidden_is_faulted(
    old, fault, ask, as_owner, first_release, manager, monkeypatch
):
    approval = first_release(ask) if old else ask()
    as_owner("UPDATE staff_approval SET payload = %s", RAISED)
    if old:
        first_release(lambda: approvals.approve(approval.id, by=manager.user))
    else:
        monkeypatch.setattr(approvals, "flaw", lambda approval: None)
        approvals.approve(approval.id, by=manager.user)
    as_owner("UPDATE staff_approval SET payload = %s", json.dumps(approval.payload))
    assert [fault in one.detail for one in faults() + bundle_faults()] == [True, True]


def test_the_first_releases_adjustments_raise_no_alarm_and_can_still_be_approved(
    ask, first_release, manager, asha
):
    for amount, currency in [(12_345_678, "INR"), (-5, "INR"), (1500, "JPY"), (1250, "KWD")]:
        decided, waiting = (first_release(partial(ask, amount, currency)) for _ in range(2))
        first_release(partial(approvals.approve, decided.id, by=manager.user))
        approvals.approve(waiting.id, by=manager.user)
    assert asha.net == 2 * (12_345_678 - 5)
    assert (faults(), bundle_faults()) == ([], [])


def test_the_first_releases_pending_adjustment_is_held_to_its_summary(
    ask, first_release, as_owner, manager
):
    approval = first_release(ask)
    as_owner("UPDATE staff_approval SET payload = %s", RAISED)
    with pytest.raises(Refused, match="in its terms"):
        approvals.approve(approval.id, by=manager.user)


def test_the_first_releases_pending_correction_is_asked_for_again(
    first_release, baccarat, dealer, manager, admin_as
):
    url = f"/admin/corrections/{baccarat.deal('2S 9H KD QC')}/?cards=9S2HKDQC"
    first_release(partial(send, admin_as(dealer), url, reason="Misread"))
    old = Approval.objects.get()
    with pytest.raises(Refused, match="ask again"):
        approvals.approve(old.id, by=manager.user)
    approvals.reject(old.id, by=manager.user, comment="Ask again")
    send(admin_as(dealer), url, reason="Misread")
    approvals.approve(approvals.pending().get().id, by=manager.user)
    assert (faults(), bundle_faults()) == ([], [])
