from dataclasses import astuple

import pytest

from casino.staff import approvals
from casino.staff.models import Approval, StaffLog
from casino.tables import execution
from casino.tables.admin.links import deal_links
from casino.tables.models import Deal, Event
from games.baccarat.commands import CorrectDeal
from games.core.refusals import Forbidden, Refused
from ledger import journal
from ledger.models import Account
from tests.support.admin_forms import send

BANKER_WINS, PLAYER_WINS, TIE = "2S 9H KD QC", "9S 2H KD QC", "9S 9H KD QC"


@pytest.fixture
def deal_id(baccarat, asha, ravi):
    baccarat.wager(asha, banker=1000)
    baccarat.wager(ravi, player=2000)
    return baccarat.deal(BANKER_WINS)


def correction_url(deal_id, cards):
    return f"/admin/corrections/{deal_id}/?cards={cards}"


@pytest.fixture
def ask(admin_as, deal_id):
    def asked_by(person, cards=PLAYER_WINS):
        return send(admin_as(person), correction_url(deal_id, cards), reason="Swapped two cards")

    return asked_by


def test_the_preview_shows_each_players_change_and_debt_and_moves_nothing(
    admin_as, dealer, cashier, deal_id, asha
):
    cashier.post(f"players/{asha.id}/withdrawals", amount=asha.balance - 500, currency="INR")
    version = Event.objects.count()
    page = admin_as(dealer).get(correction_url(deal_id, PLAYER_WINS))
    effects = [astuple(effect) for effect in page.context["effects"]]
    assert effects == [("ravi", 0, 4000, 0), ("asha", 1950, 0, 1450)]
    assert page.context["house_change"] == -2050
    assert (Event.objects.count(), asha.balance) == (version, 500)


def test_a_deal_is_settled_again_only_once_a_second_person_approves(
    ask, dealer, manager, asha, ravi
):
    ask(dealer)
    assert (asha.net, ravi.net) == (950, -2000)
    approvals.approve(Approval.objects.get().id, by=manager.user)
    assert (asha.net, ravi.net) == (-1000, 2000)
    event = Event.objects.latest("version")
    assert (event.actor, event.payload["requested_by"]) == (manager.user, dealer.id)


def test_not_even_a_superuser_approves_their_own_correction(ask, administrator, asha):
    ask(administrator)
    with pytest.raises(Forbidden):
        approvals.approve(Approval.objects.get().id, by=administrator.user)
    assert asha.net == 950


def test_a_deal_has_one_request_at_a_time(ask, dealer):
    ask(dealer)
    assert "waiting for a decision" in ask(dealer, TIE).context["form"].non_field_errors()[0]
    assert Approval.objects.count() == 1


def test_a_request_is_not_carried_out_on_a_deal_that_has_changed_since(
    ask, dealer, manager, baccarat, deal_id, asha
):
    ask(dealer)
    other = CorrectDeal(tuple(TIE.split()), deal_id, "Seen on camera", dealer.id)
    execution.execute(baccarat.id, other, actor=manager.actor)
    with pytest.raises(Refused, match="corrected after"):
        approvals.approve(Approval.objects.get().id, by=manager.user)
    assert (asha.net, Approval.objects.get().status) == (0, "pending")


@pytest.mark.parametrize(
    ("cards", "problem"), [(BANKER_WINS, "already settled"), ("2S 3H", "takes card 3")]
)
def test_cards_that_could_not_be_settled_cannot_be_asked_for(ask, dealer, cards, problem):
    assert problem in ask(dealer, cards).context["problem"]
    assert not Approval.objects.exists()


def test_the_button_is_offered_only_on_a_settled_deal_that_a_dealer_entered(
    dealer, auditor, baccarat, new_baccarat, deal_id
):
    automatic = new_baccarat(dealing="automatic")
    dealt_by_the_system = automatic.betting_deal()
    automatic.expire()

    def offered(person, deal):
        return bool(deal_links(person.user, Deal.objects.get(id=deal)))

    assert offered(dealer, deal_id)
    assert not offered(auditor, deal_id)
    assert not offered(dealer, baccarat.betting_deal())
    assert not offered(dealer, dealt_by_the_system)


def test_what_a_wallet_cannot_repay_blocks_withdrawals_until_it_is_repaid(
    ask, dealer, manager, cashier, asha
):
    def cash(route, amount):
        body = {"amount": amount, "currency": "INR"}
        return cashier.request("POST", f"players/{asha.id}/{route}", body)

    cash("withdrawals", asha.balance - 500)
    ask(dealer)
    approvals.approve(Approval.objects.get().id, by=manager.user)
    shortfalls = Event.objects.latest("version").payload["shortfalls"]
    assert shortfalls == [{"player": asha.id, "amount": 1450}]
    assert Account.objects.get(kind="receivable", owner=asha.id).balance == -1450
    assert "14.50 INR" in cash("withdrawals", 1).json()["errors"][0]["detail"]
    cash("deposits", 2000)
    assert cash("withdrawals", 550).status_code < 300
    assert asha.balance == 0


def test_the_staff_log_keeps_the_cards_before_and_after_each_correction(
    ask, dealer, manager, deal_id
):
    for cards in (PLAYER_WINS, TIE):
        ask(dealer, cards)
        approvals.approve(approvals.pending().get().id, by=manager.user)
    entries = StaffLog.objects.filter(action="table_correct-deal")
    assert {entry.before["cards"]: entry.after for entry in entries} == {
        BANKER_WINS: {"cards": PLAYER_WINS, "deal": deal_id},
        PLAYER_WINS: {"cards": TIE, "deal": deal_id},
    }


def test_a_correction_locks_all_its_wallets_at_once(ask, dealer, manager, asha, ravi, monkeypatch):
    ask(dealer)
    lock, wallets = journal.lock, []

    def watched(names):
        locked = lock(names)
        wallets.append({name.owner for name in locked if name.kind == "wallet"})
        return locked

    monkeypatch.setattr(journal, "lock", watched)
    approvals.approve(Approval.objects.get().id, by=manager.user)
    assert wallets[0] == {asha.id, ravi.id}
