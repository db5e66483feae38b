from functools import partial

import pytest
from django.db import IntegrityError, transaction

from casino.staff import approvals
from casino.staff.models import Approval, StaffLog
from casino.tables import execution
from casino.tables.actors import actor_for
from games.core.commands import Pause
from games.core.refusals import Forbidden, Malformed, Refused
from tests.support.races import at_once


@pytest.fixture
def carried_out():
    return []


@pytest.fixture
def ask(monkeypatch, carried_out):
    def asked(person, carry_out=carried_out.append, **options):
        kind = approvals.Kind("refit", "Refit", "tables.manage_table", carry_out, **options)
        monkeypatch.setitem(approvals.KINDS, kind.name, kind)
        about = {"subject_type": "floor", "subject_id": "floor", "summary": "New felt"}
        return approvals.request(kind, **about, facts={}, payload={}, reason="Worn", by=person.user)

    return asked


def test_approving_twice_acts_once_and_each_step_is_logged(ask, dealer, manager, carried_out):
    approval = ask(dealer)
    for _ in range(2):
        approvals.approve(approval.id, by=manager.user, comment="Agreed")
    assert carried_out == [approval]
    assert set(
        StaffLog.objects.filter(subject_id="floor").values_list("action", "actor", "reason")
    ) == {
        ("refit_requested", dealer.user.pk, "Worn"),
        ("refit_approved", manager.user.pk, "Agreed"),
    }


@pytest.mark.django_db(transaction=True)
def test_approving_at_once_acts_once(ask, dealer, manager, second_manager, carried_out):
    approval = ask(dealer)

    def approve(person):
        try:
            return approvals.approve(approval.id, by=person.user).status
        except Refused as refused:
            return refused.code

    outcomes = at_once([partial(approve, person) for person in (manager, second_manager) * 3])
    assert sorted(outcomes) == ["already_decided"] * 3 + ["approved"] * 3
    assert carried_out == [approval]


def test_nobody_approves_their_own_not_even_a_superuser(ask, administrator, clock, carried_out):
    approval = ask(administrator)
    with pytest.raises(Forbidden, match="somebody else"):
        approvals.approve(approval.id, by=administrator.user)
    with pytest.raises(IntegrityError, match="nobody_approves_their_own"), transaction.atomic():
        Approval.objects.update(
            status="approved", decided_by=administrator.user, decided_at=clock.time
        )
    assert not carried_out


def test_deciding_needs_the_permission_of_the_kind(ask, dealer, cashier):
    approval = ask(dealer)
    for decide in (approvals.approve, approvals.reject, approvals.withdraw):
        with pytest.raises(Forbidden):
            decide(approval.id, by=cashier.user, comment="Mine now")


def test_a_rejection_needs_a_reason_and_is_final_like_a_withdrawal(
    ask, dealer, manager, carried_out
):
    rejected, withdrawn = ask(dealer), ask(dealer)
    with pytest.raises(Malformed):
        approvals.reject(rejected.id, by=manager.user, comment=" ")
    approvals.reject(rejected.id, by=manager.user, comment="Too dear")
    approvals.withdraw(withdrawn.id, by=dealer.user)
    for approval, how in [(rejected, "rejected by manager"), (withdrawn, "withdrawn by dealer")]:
        with pytest.raises(Refused, match=how):
            approvals.approve(approval.id, by=manager.user)
    assert not carried_out


def test_the_database_keeps_what_was_asked_and_what_was_decided(ask, dealer, manager):
    waiting, decided = ask(dealer), ask(dealer)
    approvals.approve(decided.id, by=manager.user)
    rows = Approval.objects.filter
    for edit in (
        partial(rows(id=waiting.id).update, payload={"amount": 1}),
        partial(rows(id=waiting.id).update, requested_by=manager.user),
        partial(rows(id=waiting.id).update, status="approved"),
        partial(rows(id=decided.id).update, status="pending", decided_by=None, decided_at=None),
        rows(id=decided.id).delete,
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            edit()


def test_an_approval_may_command_a_table_whose_deadline_has_passed(
    ask, dealer, manager, baccarat, clock
):
    def pause(approval):
        execution.execute(baccarat.id, Pause(), actor=actor_for(approval.decided_by))

    approval = ask(dealer, pause)
    baccarat.betting_deal()
    clock.reach(baccarat.row.deadline)
    assert approvals.approve(approval.id, by=manager.user).status == "approved"
    assert baccarat.row.status == "paused"
    assert StaffLog.objects.filter(action="refit_approved").count() == 1
