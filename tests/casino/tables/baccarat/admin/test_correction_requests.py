import json
from dataclasses import astuple
from functools import partial
from importlib import import_module
from time import sleep

import pytest

from casino import days
from casino.staff import approvals
from casino.staff.models import Approval, StaffLog
from casino.tables import execution
from casino.tables.admin.links import deal_links
from casino.tables.models import Deal, Event, Wager
from games.baccarat.commands import CorrectDeal
from games.core.refusals import Forbidden, Refused
from ledger import journal, sql
from ledger.models import Account
from tests.support.admin_forms import filled_in, said, send
from tests.support.evidence import faults
from tests.support.races import at_once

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
    [(_, effects, _, house_change)] = page.context["effect_tables"]
    assert [*map(astuple, effects)] == [("ravi", "INR", 0, 4000, 0), ("asha", "INR", 1950, 0, 1450)]
    assert house_change == -2050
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


def approval_url():
    return f"/admin/staff/approval/{approvals.pending().get().id}/change/"


def test_cards_edited_after_the_preview_are_previewed_before_they_are_filed(
    admin_as, dealer, deal_id
):
    desk, url = admin_as(dealer), correction_url(deal_id, PLAYER_WINS)
    again = send(desk, url, cards=TIE, reason="Misread")
    assert "nothing was asked for yet" in again.text
    assert (again.context["correction"].result.winner, Approval.objects.count()) == ("tie", 0)
    desk.post(url, filled_in(again, preview=""))
    assert not Approval.objects.exists()
    desk.post(url, filled_in(again))
    assert Approval.objects.values_list("payload__cards", "reason").get() == (
        TIE.split(),
        "Misread",
    )


@pytest.mark.django_db(transaction=True)
def test_of_requests_made_at_one_instant_one_is_filed(ask, dealer, manager, monkeypatch):
    request = approvals.request
    monkeypatch.setattr(approvals, "request", lambda *a, **k: sleep(0.2) or request(*a, **k))
    at_once([partial(ask, dealer), partial(ask, manager, TIE)])
    assert Approval.objects.count() == 1


def test_the_approver_sees_the_present_shortfall_and_is_told_of_the_debt_made(
    ask, dealer, manager, cashier, asha, admin_as
):
    ask(dealer)
    desk, url = admin_as(manager), approval_url()
    assert "owing" not in desk.get(url).text
    cashier.post(f"players/{asha.id}/withdrawals", amount=asha.balance - 500, currency="INR")
    page = desk.get(url)
    assert "approving leaves asha owing 14.50 INR" in page.text
    assert "<td>ravi</td>" in page.text
    cashier.post(f"players/{asha.id}/withdrawals", amount=100, currency="INR")
    done = desk.post(url, filled_in(page, decision="approve"), follow=True)
    assert "This left asha owing 15.50 INR" in said(done)
    cashier.post(f"players/{asha.id}/deposits", amount=5000, currency="INR")
    assert "This left asha owing 15.50 INR" in desk.get(url).text


def test_the_approver_is_told_when_the_deal_has_changed(
    ask, dealer, manager, baccarat, deal_id, admin_as
):
    ask(dealer)
    other = CorrectDeal(tuple(TIE.split()), deal_id, "Seen on camera", dealer.id)
    execution.execute(baccarat.id, other, actor=manager.actor)
    assert (
        "cannot be approved. The deal was corrected" in admin_as(manager).get(approval_url()).text
    )


@pytest.mark.parametrize(("cards", "repaid", "balance"), [(BANKER_WINS, 1450, 500), (TIE, 1000, 0)])
def test_a_correction_in_the_players_favour_repays_their_debt_first(
    cards, repaid, balance, ask, dealer, manager, cashier, baccarat, asha, ravi
):
    cashier.post(f"players/{asha.id}/withdrawals", amount=asha.balance - 500, currency="INR")
    for asked in (PLAYER_WINS, cards):
        ask(dealer, asked)
        approvals.approve(approvals.pending().get().id, by=manager.user)
    assert (asha.balance, asha.wallet()["owed"]) == (balance, 1450 - repaid)
    assert '"amount": ' + str(repaid) in json.dumps(baccarat.events(asha)[-1])
    assert asha.id not in json.dumps(baccarat.events(ravi)[-1])
    assert faults() == []


@pytest.fixture
def corrected_next_day(ask, dealer, manager, clock):
    """Returns when the deal was first settled."""
    settled_at = clock.time
    clock.advance(days=1)
    ask(dealer)
    approvals.approve(Approval.objects.get().id, by=manager.user)
    return settled_at


def times():
    return {Deal.objects.get().ended_at, *Wager.objects.values_list("closed_at", flat=True)}


def test_a_corrected_deal_and_its_wagers_keep_their_times(corrected_next_day):
    assert times() == {corrected_next_day}
    assert faults() == []


def test_the_migration_restores_the_times_that_the_first_release_overwrote(
    corrected_next_day, clock
):
    Deal.objects.update(ended_at=clock.time)
    Wager.objects.update(closed_at=clock.time)
    assert len(faults()) == 3
    sql.run(import_module("casino.tables.migrations.0006_settlement_times").RESTORE_TIMES)
    assert (times(), faults()) == ({corrected_next_day}, [])


def test_a_correction_on_a_later_gaming_day_is_reported_on_that_day(
    corrected_next_day, auditor, clock, admin_as
):
    def report(slug, moment, *columns):
        day = str(days.day_of(moment))
        rows = auditor.all(f"reports/{slug}", first_day=day, last_day=day)
        return [tuple(row[name] for name in columns) for row in rows]

    revenue = ("turnover", "payouts", "commission", "gross_revenue")
    assert report("tables", corrected_next_day, *revenue) == [(3000, 2000, 50, 1050)]
    assert report("tables", clock.time, *revenue) == [(0, 2000, -50, -2050)]
    assert report("interventions", corrected_next_day, "kind") == []
    assert report("interventions", clock.time, "to_players", "approved_by") == [(2050, "manager")]
    assert report("player-days", clock.time, "player", "net_result") == [
        ("asha", -1950),
        ("ravi", 4000),
    ]
    for moment, count in [(corrected_next_day, 2), (clock.time, 0)]:
        listed = admin_as(auditor).get("/admin/tables/wager/", {"day": days.day_of(moment)})
        assert len(listed.context["cl"].result_list) == count


@pytest.mark.browser
@pytest.mark.django_db(transaction=True)
def test_a_dealer_asks_by_keyboard_and_escape_leads_back(page_as, dealer, baccarat, deal_id):
    page, console = page_as(dealer), f"/admin/dealer/{baccarat.id}/"
    page.goto(correction_url(deal_id, ""))
    page.locator("#cards").press("Escape")
    page.wait_for_url(f"**{console}")
    page.goto(correction_url(deal_id, PLAYER_WINS))
    page.fill("#cards", TIE)
    page.fill("[name=reason]", "Misread")
    page.keyboard.press("Enter")
    page.get_by_text("nothing was asked for yet").wait_for()
    page.locator("[name=reason]").press("Enter")
    page.get_by_text("Withdraw the request").wait_for()
    assert Approval.objects.get().payload["cards"] == TIE.split()
    page.wait_for_load_state()
    page.keyboard.press("Escape")
    page.wait_for_url(f"**{console}")
