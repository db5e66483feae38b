import pytest
from django.urls import reverse

from casino.players.adjustments import request_adjustment
from casino.staff import approvals

INBOX = "/admin/staff/approval/"


@pytest.fixture
def ask(asha):
    def asked(person, amount):
        approval = request_adjustment(
            player=asha.user.player, amount=amount, currency="INR", reason="Slip", by=person.user
        )
        return reverse("admin:staff_approval_change", args=[approval.id])

    return asked


def test_the_inbox_shows_waiting_requests_first_and_only_to_those_concerned(
    ask, admin_as, cashier, manager, dealer, auditor
):
    decided, waiting = ask(cashier, 100), ask(cashier, 200)
    admin_as(manager).post(decided, {"decision": "approve"})
    for person in (cashier, manager, auditor):
        listed = admin_as(person).get(INBOX).text
        assert listed.index(waiting) < listed.index(decided)
    assert "asha" not in admin_as(dealer).get(INBOX).text
    assert admin_as(dealer).get(waiting).status_code == 404


def test_a_decision_that_is_refused_says_why_and_leaves_the_request_pending(
    ask, admin_as, administrator, manager, auditor
):
    url = ask(administrator, -200_000)
    for person, decision, why in [
        (administrator, "approve", "so somebody else must decide it.</p>"),
        (auditor, "approve", "Your role does not allow this."),
        (manager, "reject", "Give a reason."),
        (manager, "approve", "The wallet holds 1,000.00 INR"),
    ]:
        assert why in admin_as(person).post(url, {"decision": decision}).text
    assert approvals.pending().count() == 1


def test_whoever_decides_second_is_told_who_was_first(
    ask, admin_as, asha, cashier, manager, second_manager
):
    url = ask(cashier, 100)
    admin_as(manager).post(url, {"decision": "approve"})
    late = admin_as(second_manager).post(url, {"decision": "approve"})
    assert "already approved by manager" in late.text
    assert asha.net == 100
