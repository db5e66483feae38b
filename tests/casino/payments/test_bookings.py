"""Booking breaks, and recording payouts that were made after all."""

import pytest

from casino import days
from casino.cases.models import Case
from casino.evidence.seals.store import seal_waiting_rows
from casino.payments.models import WithdrawalRequest
from casino.payments.statements.bookings import booking, plans
from casino.staff import approvals
from casino.staff.models import Approval
from ledger.models import Transaction
from tests.support.admin_forms import filled_in, send
from tests.support.evidence import assert_sound, bundle, faults, judged
from tests.support.protections import limit

NOTHING = (409, "nothing_to_book")


@pytest.fixture
def mina(upi, new_player, clock):
    person = new_player("mina", balance=0)
    person.deposit = upi.deposit(person, 1000, "pay_1", fee=20)["id"]
    return person


def standing(person):
    return person.wallet()["balance"], person.wallet()["owed"]


def refusal(cashier, one, **more):
    return cashier.refusal(f"breaks/{one.id}/bookings", reason="Why", **more)


def test_a_wrong_fee_and_amount_are_put_right_by_a_transaction_that_names_the_old_one(
    upi, mina, cashier, manager, auditor
):
    [one] = upi.breaks(("pay_1", "deposit", 1100, 35))
    asked = upi.book(one, approved=False)
    assert asked["facts"] == {
        "The player's wallet": "Up 1.00 INR",
        "Fees": "Up 0.15 INR",
        "What UPI owes us": "Up 0.85 INR",
    }
    assert refusal(cashier, one) == (409, "already_asked")
    assert cashier.refusal(f"approvals/{asked['id']}/approve") == (403, "own_request")
    assert standing(mina) == (1000, 0)

    manager.post(f"approvals/{asked['id']}/approve")
    assert standing(mina) == (1100, 0)
    assert (upi.balance_of("clearing"), upi.balance_of("fees")) == (-1065, -35)
    [payment], [closed] = auditor.all("payments"), auditor.all("breaks", open=False)
    [amendment] = payment["amendments"]
    assert [(one["amount"], one["fee"]) for one in (payment, amendment)] == [(1000, 20), (100, 15)]
    assert Transaction.objects.get(id=closed["booked_as"]).reference == mina.deposit
    assert refusal(cashier, one) == (409, "already_booked")
    upi.charge_back("pay_1", 1100)
    assert_sound()


def test_a_deposit_that_was_less_leaves_a_debt_and_recalls_a_payout(upi, mina, cashier):
    approved = upi.withdrawal(mina, 900, "approved")
    upi.book(*upi.breaks(("pay_1", "deposit", 700, 20)))
    assert standing(mina) == (0, 200)
    assert cashier.get(approved)["is_recalled"]
    too_much = {"amount": 701, "reason": "Disputed", **upi.under("pay_1")}
    assert cashier.refusal("chargebacks", **too_much) == (409, "more_than_deposited")
    assert_sound()


def test_an_amendment_counts_towards_a_deposit_limit_and_never_makes_room(
    upi, mina, cashier, clock
):
    day = days.today()
    clock.advance(hours=25)
    limit(mina, "deposit", 100)
    upi.book(*upi.breaks(("pay_1", "deposit", 500, 20), day=day))
    upi.book(*upi.breaks(("pay_1", "deposit", 600, 20), day=day))
    one_more = cashier.refusal(f"players/{mina.id}/deposits", amount=1, currency="INR")
    assert one_more == (409, "deposit_limit_reached")
    assert_sound()


def test_each_kind_of_payment_that_was_never_recorded_is_booked(upi, mina, cashier, auditor):
    firsts = upi.breaks(
        ("a", "deposit", 500, 5),
        ("b", "withdrawal", 2000, 7),
        ("c", "settlement", 300, 1),
        ("d", "funding", 50),
        ("e", "fee", 40),
        ("f", "fee_refund", 10),
    )
    assert refusal(cashier, firsts[0]) == (400, "required")
    assert refusal(cashier, firsts[2], player="mina") == (400, "invalid")
    for one in firsts:
        upi.book(one, **({"player": "MINA"} if one.reference in "ab" else {}))
    again = {"amount": 2000, "currency": "INR", **upi.under("b")}
    assert cashier.post(f"players/{mina.id}/withdrawals", **again)["balance"] == 0
    assert standing(mina) == (0, 500)
    chargeback, reversal, returned = upi.breaks(
        ("a", "chargeback", 400, 15), ("a", "reversal", 300), ("b", "return", 1990, 2)
    )
    assert refusal(cashier, reversal) == (409, "more_than_paid")
    for one in (chargeback, reversal, returned):
        upi.book(one)
    assert standing(mina) == (1390, 0)
    [balance] = auditor.get("providers/upi/balances")["balances"]
    assert (balance["owed"], balance["fees"]) == (1390 - 250 - 80, 80)
    assert_sound()


@pytest.mark.parametrize("paid", [600, 590])
def test_a_payout_that_was_marked_failed_is_taken_from_the_wallet_again(
    upi, mina, cashier, auditor, paid
):
    route = upi.withdrawal(mina, 600, "sent")
    cashier.post(f"{route}/failed", reason="No answer")
    upi.withdrawal(mina, 500)
    upi.book(*upi.breaks(("out_1", "withdrawal", paid, 5)))
    assert (cashier.get(route)["status"], standing(mina)) == ("paid", (0, paid - 500))
    cashier.post(f"{route}/returned", reason="Closed")
    assert standing(mina) == (500, 0)
    assert_sound()
    assert len(auditor.get("feed", types="withdrawal.paid")["results"]) == 1


def test_a_payout_that_is_only_sent_here_is_paid_from_its_hold(upi, mina, cashier):
    route = upi.withdrawal(mina, 600, "sent")
    assert refusal(cashier, *upi.breaks(("out_1", "withdrawal", 590))) == NOTHING
    upi.book(*upi.breaks(("out_1", "withdrawal", 600, 5)))
    assert (cashier.get(route)["status"], standing(mina)) == ("paid", (400, 0))
    assert_sound()


@pytest.mark.parametrize("from_a_statement", [True, False])
def test_a_withdrawal_that_a_chargeback_rejected_can_have_been_paid(
    upi, mina, cashier, manager, from_a_statement
):
    never_approved, route = upi.withdrawal(mina, 100), upi.withdrawal(mina, 600, "approved")
    [line] = upi.breaks(("out_9", "withdrawal", 600))
    assert refusal(cashier, line, player="mina") == NOTHING  # it would be paid twice
    upi.charge_back("pay_1", 1000)
    paid = {"reason": "It had left", **upi.under("out_9")}
    assert cashier.refusal(f"{never_approved}/paid-late", **paid) == (409, "wrong_status")
    both = [
        upi.book(line, approved=False, player="mina"),
        cashier.post(f"{route}/paid-late", **paid),
    ]
    first, second = (f"approvals/{one['id']}/approve" for one in both[:: from_a_statement or -1])
    manager.post(first)
    assert manager.refusal(second)[0] == 409
    assert (cashier.get(route)["status"], standing(mina)) == ("paid", (0, 600))
    assert_sound()


def test_a_payout_booked_for_a_held_player_is_told_to_managers_and_screened(
    upi, mina, manager, admin_as, settings
):
    settings.CASINO_LARGE_SUM = {"INR": 900}
    manager.post(f"players/{mina.id}/suspend", reason="Checks")
    upi.book(*upi.breaks(("out_9", "withdrawal", 900)), player=mina.id)
    assert "who may not be paid" in admin_as(manager).get("/admin/").text
    assert Case.objects.get().kind == "laundering"
    assert_sound()


def test_a_booked_payout_counts_once_towards_the_second_persons_threshold(
    upi, mina, cashier, settings
):
    settings.CASINO_LARGE_WITHDRAWAL = {"INR": 700}
    cashier.post(f"{upi.withdrawal(mina, 600, 'sent')}/failed", reason="No answer")
    upi.book(*upi.breaks(("out_1", "withdrawal", 600)))
    desk = f"players/{mina.id}/withdrawals"
    assert cashier.refusal(desk, amount=101, currency="INR") == (409, "second_person_required")
    cashier.post(desk, amount=100, currency="INR")


def test_a_payment_that_never_happened_is_taken_back_unless_a_statement_lists_it(
    upi, mina, cashier
):
    upi.settle(900, "typed_wrongly")
    found = upi.statement(("po_1", "settlement", 90)).breaks.filter(trouble="missing_there")
    deposit, settlement = found.order_by("reference")
    upi.statement(("pay_1", "deposit", 1000, 20), first_day=days.today() - days.ONE_DAY)
    assert refusal(cashier, deposit)[0] == 409
    upi.book(settlement)
    assert (upi.balance_of("clearing"), standing(mina)) == (-980, (1000, 0))
    assert_sound()


def test_no_amendment_leaves_more_undone_than_was_paid(upi, mina, cashier):
    upi.charge_back("pay_1", 1000)
    chargeback, deposit = upi.breaks(("pay_1", "deposit", 900, 20), ("pay_1", "chargeback", 900))
    assert refusal(cashier, deposit) == (409, "more_than_paid")
    upi.book(chargeback)
    upi.book(deposit)
    assert standing(mina) == (0, 0)
    assert_sound()


@pytest.mark.parametrize(
    ("line", "again", "balance"),
    [
        (("pay_1", "deposit", 1100, 20), ("pay_1", "deposit", 1100, 20), 1100),
        (("pay_2", "deposit", 500), ("pay_2", "deposit", 500), 1500),
        (("pay_1", "chargeback", 300), ("pay_1", "chargeback", 300), 700),
        (("pay_1", "chargeback", 300), ("pay_1", "chargeback", 310), 700),
    ],
)
def test_a_line_that_two_statements_list_differently_is_booked_once(
    upi, mina, cashier, manager, clock, line, again, balance
):
    first_day, [daily] = days.today(), upi.breaks(line)
    clock.advance(days=1)
    [monthly] = upi.breaks(again, first_day=first_day)
    assert monthly != daily
    one, other = (upi.book(each, approved=False, player="mina") for each in (daily, monthly))
    manager.post(f"approvals/{one['id']}/approve")
    assert manager.refusal(f"approvals/{other['id']}/approve") == NOTHING
    assert standing(mina) == (balance, 0)


def test_a_statement_matches_once_its_breaks_are_booked_however_much_later(
    upi, mina, cashier, clock
):
    cashier.post(f"{upi.withdrawal(mina, 100, 'sent')}/failed", reason="No answer")
    lines = [("pay_1", "deposit", 900), ("pay_1", "chargeback", 50, 5), ("pay_2", "deposit", 70)]
    lines += [("out_1", "withdrawal", 100), ("out_2", "withdrawal", 30), ("s", "settlement", 60)]
    day, found = days.today(), upi.breaks(*lines)
    clock.advance(days=20)
    for one in found:
        upi.book(one, **({} if one.kind == "settlement" else {"player": "mina"}))
    again = upi.statement(*lines, day=day)
    assert (again.matches.count(), again.breaks.open().count()) == (6, 0)
    assert not upi.statement().breaks.exists()
    assert standing(mina) == (790, 0)


def test_a_settlement_that_was_recorded_under_the_banks_reference_is_not_booked(upi, cashier):
    [one] = upi.breaks(("po_1", "settlement", 900))
    upi.settle(900, "NEFT 17")
    assert refusal(cashier, one) == NOTHING


def test_a_break_goes_with_its_statement_even_while_its_booking_waits(upi, mina, cashier, manager):
    [one] = upi.breaks(("pay_1", "deposit", 1100))
    asked = upi.book(one, approved=False)
    cashier.post(f"statements/{one.first_seen_in_id}/withdraw", reason="Another site's")
    assert manager.refusal(f"approvals/{asked['id']}/approve") == (409, "break_not_open")


def test_two_like_chargebacks_in_one_statement_are_two(upi, mina):
    for one in upi.breaks(("pay_1", "chargeback", 300), ("pay_1", "chargeback", 300)):
        upi.book(one)
    assert standing(mina) == (400, 0)


def test_an_approval_posts_nothing_but_what_was_asked_for(upi, mina, manager):
    first = upi.book(*upi.breaks(("pay_1", "deposit", 1100, 20)), approved=False)
    upi.book(*upi.breaks(("pay_1", "deposit", 1050, 20)))
    assert manager.refusal(f"approvals/{first['id']}/approve") == (409, "books_changed")


def test_a_break_is_booked_from_its_page_even_after_it_was_explained(
    upi, mina, cashier, manager, auditor, admin_as
):
    [one] = upi.breaks(("pay_2", "deposit", 500))
    cashier.post(f"statements/{one.first_seen_in_id}/explain", reason="Asked them", all_open=True)
    page, browser = f"/admin/statements/breaks/{one.id}/", admin_as(cashier)
    assert page in browser.get(f"/admin/statements/{one.first_seen_in_id}/").text
    assert "There is no player" in send(browser, page, reason="Hers", player="nina").text
    assert "waits for a second person" in send(browser, page, reason="Hers", player="mina").text
    asked = f"/admin/staff/approval/{Approval.objects.get().id}/change/"
    assert "It was explained earlier" in admin_as(manager).get(asked).text
    send(admin_as(manager), asked, decision="approve")
    assert "Booked." in admin_as(auditor).get(page).text
    assert standing(mina) == (1500, 0)


def test_the_audit_and_verify_name_a_faulty_booking(upi, mina, manager, monkeypatch, as_owner):
    [one] = upi.breaks(("pay_1", "chargeback", 100))
    upi.book(one)
    monkeypatch.setattr(plans, "_refuse_finished", lambda one: None)
    one.refresh_from_db()
    as_owner("UPDATE statements_break SET amount = 150")
    asked = upi.book(one, approved=False)
    as_owner("UPDATE statements_break SET amount = 170")
    monkeypatch.setattr(booking, "_refuse_another_plan", lambda *arguments: None)
    approvals.approve(asked["id"], by=manager.user)
    as_owner("UPDATE payments_amendment SET amount = 50")

    seal_waiting_rows()
    for findings in (judged(bundle()).findings, faults()):
        told = " ".join(finding.detail for finding in findings)
        assert "was booked more than once" in told
        assert "what was carried out is not what was approved" in told
    assert "Its amendment is gone, or is not as the staff log has it" in told


def test_a_deposit_under_a_mistyped_reference_is_not_booked_again(upi, mina, cashier):
    [line] = upi.breaks(("pay_l", "deposit", 1000, 20))
    assert refusal(cashier, line, player="mina") == NOTHING
    asked = upi.book(line.first_seen_in.breaks.get(trouble="missing_there"))
    assert asked["summary"] == "Amend a deposit of 10.00 INR for mina through UPI"
    upi.book(line, player="mina")
    assert standing(mina) == (1000, 0)


def test_a_like_deposit_that_is_listed_or_came_later_is_another(upi, mina, clock):
    [line] = upi.breaks(("pay_1", "deposit", 1000, 20), ("pay_2", "deposit", 1000))
    clock.advance(days=3)
    upi.deposit(mina, 1000, "pay_3")
    upi.book(line, player="mina")
    assert standing(mina) == (3000, 0)


@pytest.mark.parametrize("ending", ["sent", "paid", "paid-late"])
def test_a_payout_under_another_reference_is_not_booked_again(
    upi, mina, cashier, manager, clock, ending
):
    route = upi.withdrawal(mina, 600, "sent")
    [line] = upi.breaks(("UTR 7", "withdrawal", 600))
    clock.advance(days=5)
    if ending == "paid":
        cashier.post(f"{route}/paid")
    elif ending == "paid-late":
        cashier.post(f"{route}/failed", reason="No answer")
        asked = cashier.post(f"{route}/paid-late", reason="It had left", **upi.under("out_1"))
        manager.post(f"approvals/{asked['id']}/approve")
    assert refusal(cashier, line, player="mina") == NOTHING
    assert standing(mina) == (400, 0)


def test_a_payout_that_was_booked_under_another_reference_is_not_paid_late(
    upi, mina, cashier, manager
):
    route, late = upi.withdrawal(mina, 600, "sent"), {"reason": "Left", **upi.under("out_1")}
    cashier.post(f"{route}/failed", reason="No answer")
    asked = f"approvals/{cashier.post(f'{route}/paid-late', **late)['id']}"
    upi.book(*upi.breaks(("UTR 7", "withdrawal", 600)), player="mina")
    assert manager.refusal(f"{asked}/approve") == (409, "already_booked")
    cashier.post(f"{asked}/withdraw")
    assert cashier.refusal(f"{route}/paid-late", **late) == (409, "already_booked")
    assert standing(mina) == (400, 0)


def test_a_settlements_fee_is_no_more_than_its_amount(upi, cashier):
    terms = {"amount": 10, "fee": 11, "currency": "INR", "reference": "po_1"}
    assert cashier.refusal("providers/upi/settlements", **terms) == (400, "invalid")
    assert refusal(cashier, *upi.breaks(("po_1", "settlement", 10, 11))) == NOTHING


def test_whoever_books_money_back_to_an_erased_account_is_warned(
    upi, mina, manager, admin_as, settings
):
    settings.CASINO_RETAIN_DAYS = 0
    upi.withdrawal(mina, 1000, "paid")
    [one] = upi.breaks(("out_1", "withdrawal", 900))
    for step in ("close", "erase"):
        manager.post(f"players/{mina.id}/{step}", reason="Asked")
    asked = f"/admin/staff/approval/{upi.book(one, approved=False)['id']}/change/"
    assert "The account is erased" in admin_as(manager).get(asked).text


def test_a_breaks_form_asks_for_nothing_but_what_it_showed(upi, mina, cashier, admin_as):
    [one] = upi.breaks(("pay_1", "deposit", 990, 20))
    page, browser = f"/admin/statements/breaks/{one.id}/", admin_as(cashier)
    opened = filled_in(browser.get(page), reason="As stated")
    upi.book(*upi.breaks(("pay_1", "deposit", 500, 20)))
    answer = browser.post(page, opened).text
    assert "has changed since you opened" in answer
    assert "Up 4.90 INR" in answer
    assert not approvals.pending()


@pytest.mark.parametrize(
    ("paid", "label"),
    [(0, "Not paid after all"), (590, "Paid as 5.90 INR"), (610, "Paid as 6.10 INR")],
)
def test_an_amended_withdrawal_reads_what_was_paid(upi, mina, cashier, admin_as, paid, label):
    route = upi.withdrawal(mina, 600, "paid")
    assert cashier.get(route)["paid_amount"] == 600
    upi.book(*upi.breaks(("out_1", "withdrawal", paid or 600), status="" if paid else "failed"))
    [own], [listed] = mina.all("me/withdrawal-requests"), cashier.all("withdrawal-requests")
    assert (own["paid_amount"], listed["paid_amount"]) == (paid, paid)
    assert standing(mina) == (1000 - paid, 0)
    queue, browser = "/admin/payments/withdrawalrequest/", admin_as(cashier)
    page = f"{queue}{own['id']}/change/"
    for address in (page, f"{queue}?status=any", f"/admin/players/player/{mina.id}/change/"):
        assert label in browser.get(address).text
    assert "Payment amended by" in browser.get(page).text


def test_a_return_that_never_happened_leaves_its_withdrawal_paid(upi, mina, cashier):
    route = upi.withdrawal(mina, 600, "paid")
    assert cashier.post(f"{route}/returned", reason="Closed")["paid_amount"] == 0
    upi.book(*upi.breaks(("out_1", "return", 600), status="failed"))
    assert cashier.get(route)["paid_amount"] == 600
    assert WithdrawalRequest.objects.get().label == "Paid"


def test_a_break_closes_by_itself_once_its_payment_is_recorded(upi, mina, cashier, manager):
    late, sent = (upi.withdrawal(mina, amount, "sent") for amount in (600, 100))
    cashier.post(f"{late}/failed", reason="No answer")
    lines = [("out_1", "withdrawal", 600), ("out_2", "withdrawal", 100), ("s", "funding", 60)]
    lines += [("same", "deposit", 70, 2), ("less", "deposit", 69, 2), ("fee", "deposit", 70, 3)]
    lines += [("twice", "deposit", 70, 2)] * 2 + [("pay_1", "deposit", 1000, 20)]
    statement = upi.statement(*lines)
    asked = cashier.post(f"{late}/paid-late", reason="It had left", **upi.under("out_1"))
    manager.post(f"approvals/{asked['id']}/approve")
    cashier.post(f"{sent}/paid")
    upi.settle(60, "s")  # the other way from its line
    for reference in ("same", "less", "fee", "twice"):
        upi.deposit(mina, 70, reference, fee=2)
    still_open = sorted(one.reference for one in statement.breaks.open())
    assert still_open == ["fee", "less", "s", "twice", "twice"]
    assert refusal(cashier, statement.breaks.get(reference="out_1")) == (409, "break_not_open")
    assert_sound()
