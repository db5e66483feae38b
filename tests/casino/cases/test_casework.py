from datetime import datetime, timedelta
from uuid import uuid4

import pytest
from django.db import DatabaseError, connection, transaction

from casino.cases import complaints
from casino.cases.models import Case
from casino.cases.tasks import open_collusion_cases
from casino.staff import approvals
from ledger import cursors
from tests.support.admin_forms import said, send
from tests.support.evidence import faults
from tests.support.pages import Seen
from tests.support.trading import lose_match

UPHELD = {"outcome": "upheld", "reason": "The film agrees", "answer": "You were right."}


@pytest.fixture
def lost_deal(baccarat, asha):
    baccarat.wager(asha, player=1000)
    return baccarat.deal("2H 9S 3C KD")


def page_of(case, step="change"):
    return f"/admin/cases/case/{case['id']}/{step}/"


def test_a_complaint_opens_on_its_deal_and_upholding_it_starts_a_correction(
    asha, lost_deal, manager, second_manager, auditor, admin_as, clock
):
    made = asha.post("me/complaints", text="<b>I had a nine</b>", deal_id=lost_deal)
    assert (made["status"], made["answer"]) == ("open", None)
    assert datetime.fromisoformat(made["due_at"]) == clock.time + timedelta(days=14)
    office = admin_as(manager)
    page = Seen(office, page_of(made))
    assert "&lt;b&gt;I had a nine" in page.html
    assert page.cards == Seen(office, f"/admin/tables/deal/{lost_deal}/change/").cards != set()

    send(office, page_of(made, "note"), text="Watched the film")
    send(office, page_of(made, "close"), **UPHELD, cards="9s 2h kd 3c")
    approvals.approve(manager.get(f"cases/{made['id']}")["remedy"], by=second_manager.user)
    assert asha.net == 1000
    [mine] = asha.all("me/complaints")
    assert (mine["status"], mine["outcome"], mine["answer"]) == (
        "closed",
        "upheld",
        UPHELD["answer"],
    )
    assert "film" not in str(mine)
    assert "Watched the film" in Seen(admin_as(auditor), page_of(made)).text
    assert faults() == []


def test_upholding_can_ask_for_a_credit_and_a_refused_remedy_leaves_the_case_open(
    asha, manager, second_manager
):
    route = f"cases/{asha.post('me/complaints', text='The site froze')['id']}/close"
    credit = {"amount": 500, "currency": "INR"}
    for wrong, code in [
        ({"outcome": "cleared"}, "wrong_outcome"),
        ({"answer": " "}, "required"),
        ({"reason": " "}, "reason_required"),
        ({"outcome": "declined", "credit": credit}, "invalid_remedy"),
        ({"cards": ["9S", "2H", "KD", "3C"]}, "invalid_remedy"),
        ({"credit": credit | {"currency": "XYZ"}}, "unknown_currency"),
    ]:
        assert manager.refusal(route, **UPHELD | wrong) == (400, code)
    closed = manager.post(route, **UPHELD, credit=credit)
    assert (closed["owner"], asha.net) == (manager.id, 0)
    approvals.approve(closed["remedy"], by=second_manager.user)
    assert asha.net == 500
    assert second_manager.refusal(route, **UPHELD) == (409, "case_closed")


def test_complaints_have_limits_and_hold_no_withdrawal(ravi, lost_deal, cashier, monkeypatch):
    for deal_id in (lost_deal, str(uuid4())):
        assert ravi.refusal("me/complaints", text="Hm", deal_id=deal_id) == (400, "unknown_deal")
    for text in ("", " \n", "x" * 4001, "a\0b"):
        assert ravi.refusal("me/complaints", text=text)[0] == 400
    monkeypatch.setattr(complaints, "MOST_OPEN", 1)
    ravi.post("me/complaints", text="Slow")
    assert ravi.refusal("me/complaints", text="Still slow") == (409, "too_many_complaints")
    asked = ravi.post("me/withdrawal-requests", amount=100, currency="INR")
    assert cashier.post(f"withdrawal-requests/{asked['id']}/approve")["status"] == "approved"


def test_the_queue_has_the_overdue_first_and_a_case_takes_an_owner_and_links(
    asha, ravi, lost_deal, manager, second_manager, cashier, admin_as, clock
):
    late, later = (one.post("me/complaints", text="Slow") for one in (asha, ravi))
    office, owner = admin_as(manager), second_manager.id
    send(office, page_of(later, "assign"), owner=owner, due=(clock.time + timedelta(1)).date())
    assert send(office, page_of(late, "assign"), owner=cashier.id).context["form"].errors
    paid = cashier.post(f"players/{asha.id}/deposits", amount=777, currency="INR")["id"]
    for record in (paid, lost_deal, paid):
        assert said(send(office, page_of(late, "link"), record=record)) == "It is linked."
    assert send(office, page_of(later, "link"), record=paid).context["form"].errors
    assert "Deposit 7.77 INR" in Seen(office, page_of(late)).text

    clock.advance(days=3)
    queue = Seen(admin_as(manager), "/admin/cases/case/")
    assert [(str(row.id), row.owner) for row in queue.rows] == [
        (later["id"], second_manager.user),
        (late["id"], None),
    ]
    assert queue.text.count("Overdue") == 1
    assert len(Seen(admin_as(manager), "/admin/cases/case/", q=late["id"][-8:]).rows) == 1


def test_a_case_is_not_cleared_over_facts_that_came_after_it_was_read(
    new_player, manager, admin_as
):
    mina, office = new_player(balance=10**9), admin_as(manager)
    mina.post("me/withdrawal-requests", amount=100, currency="INR")
    [case] = manager.all("cases")
    [close] = [url for url in Seen(office, page_of(case)).links if "/close/" in url]
    mina.post("me/withdrawal-requests", amount=10**8, currency="INR")
    refused = send(office, close, outcome="cleared", reason="Small")
    assert "Read it again" in str(refused.context["form"].errors)


def test_a_flagged_pair_gets_one_case_and_another_only_for_later_deals(
    new_rummy, asha, ravi, manager, cashier, admin_as, clock
):
    table = new_rummy(deals=1)

    def dump(matches):
        for _ in range(matches):
            clock.advance(seconds=1)
            lose_match(table, ravi, asha)
        open_collusion_cases()
        open_collusion_cases()
        return manager.all("cases", kind="collusion", status="open", player=asha.id)

    [case] = dump(6)
    assert (case["player"], case["rival"], len(case["deals"])) == (ravi.id, asha.id, 6)
    assert "lost 6 and won 0, and gave 480 chips" in Seen(admin_as(manager), page_of(case)).text
    asked = asha.post("me/withdrawal-requests", amount=100, currency="INR")
    assert cashier.refusal(f"withdrawal-requests/{asked['id']}/approve") == (409, "case_open")

    manager.post(f"cases/{case['id']}/close", outcome="cleared", reason="A beginner")
    assert dump(1) == []
    [again] = dump(5)
    assert len(set(again["deals"]) - set(case["deals"])) == 6


def test_notes_and_closed_cases_cannot_be_edited_and_the_audit_sees_the_owner_try(
    asha, manager, as_owner
):
    case = asha.post("me/complaints", text="Slow")["id"]
    manager.post(f"cases/{case}/close", **UPHELD)
    [note] = manager.post(f"cases/{case}/notes", text="Told the vendor")["notes"]
    assert (note["author"], note["text"]) == (manager.id, "Told the vendor")
    for statement in (
        "UPDATE staff_stafflog SET after = '{}' WHERE action = 'case_note_added'",
        "DELETE FROM staff_stafflog WHERE action = 'case_note_added'",
        "UPDATE cases_case SET status = 'open'",
        "DELETE FROM cases_case",
    ):
        with pytest.raises(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    as_owner("UPDATE cases_case SET outcome = 'declined'")
    assert [f"Case {case} is gone" in one.detail for one in faults()] == [True]


def test_erasure_waits_for_an_open_case_and_then_takes_its_texts(new_player, manager, settings):
    settings.CASINO_RETAIN_DAYS = 0
    mina = new_player(balance=0)
    case = mina.post("me/complaints", text="I live in Zanzibar")["id"]
    manager.post(f"cases/{case}/notes", text="Rang Zanzibar")
    manager.post(f"players/{mina.id}/close", reason="Asked")
    assert manager.refusal(f"players/{mina.id}/erase", reason="Asked") == (409, "case_open")
    texts = dict.fromkeys(("reason", "answer"), "Zanzibar is far")
    manager.post(f"cases/{case}/close", outcome="declined", **texts)
    manager.post(f"players/{mina.id}/erase", reason="Asked")

    assert Case.objects.get().text == "(erased)"
    for table in connection.introspection.table_names():
        assert not cursors.fetch(f"SELECT FROM {table} t WHERE t::text LIKE '%Zanzibar%'"), table
    assert faults() == []


def test_an_answer_waits_for_its_remedy_and_is_given_again_if_that_is_dropped(
    asha, manager, second_manager, admin_as
):
    case = asha.post("me/complaints", text="The site froze")
    route, office = f"cases/{case['id']}/close", admin_as(manager)
    credit = {"amount": 500, "currency": "INR"}
    for drop, by in (approvals.reject, second_manager), (approvals.withdraw, manager):
        remedy = manager.post(route, **UPHELD, credit=credit)["remedy"]
        assert manager.refusal(route, **UPHELD) == (409, "case_closed")
        assert asha.all("me/complaints") == [case]
        assert "Remedy waits" in Seen(office, "/admin/cases/case/").text
        drop(remedy, by=by.user, comment="Too much")
        assert asha.all("me/complaints") == [case]
        assert b"were right" not in b"".join(asha.request("GET", "me/export").streaming_content)
        assert manager.get(f"cases/{case['id']}")["needs_new_answer"]
        assert "Answer it again" in Seen(office, "/admin/").text
        links = {url.partition("?")[0] for url in Seen(office, page_of(case)).links}
        assert page_of(case, "close") in links

    send(office, page_of(case, "close"), outcome="declined", reason="No proof", answer="Sorry.")
    [mine] = asha.all("me/complaints")
    assert (mine["status"], mine["outcome"], mine["answer"]) == ("closed", "declined", "Sorry.")
    assert manager.refusal(route, **UPHELD) == (409, "case_closed")
    assert (list(Case.objects.live()), asha.net, faults()) == ([], 0, [])


def test_a_program_assigns_a_case_and_links_a_deal(asha, lost_deal, manager, cashier, clock):
    route = f"cases/{asha.post('me/complaints', text='Slow')['id']}"
    [owner] = [one["id"] for one in manager.all("cases/owners")]
    past, next_day = (str((clock.time + timedelta(days)).date()) for days in (-2, 1))
    assert manager.refusal(f"{route}/assign", owner=cashier.id) == (400, "invalid")
    assert manager.refusal(f"{route}/assign", owner=owner, due=past) == (400, "invalid")
    case = manager.post(f"{route}/assign", owner=owner, due=next_day)
    assert (case["owner"], case["due_at"][:10]) == (manager.id, next_day)
    assert manager.post(f"{route}/link", record=lost_deal)["deals"] == [lost_deal]


@pytest.mark.parametrize(
    ("remedy", "kind"),
    [({"amount": "2.50", "currency": "INR"}, "adjustment"), ({"cards": "9s2hkd3c"}, "correction")],
)
def test_the_closing_form_asks_for_either_remedy(remedy, kind, asha, lost_deal, manager, admin_as):
    case = asha.post("me/complaints", text="Misread", deal_id=lost_deal)
    upheld = {"outcome": "upheld", "reason": "Video", "answer": "Sorry"}
    send(admin_as(manager), page_of(case, "close"), **upheld, **remedy)
    [asked] = manager.all("approvals")
    assert asked["kind"] == kind
    assert asked["terms"].get("amount") == (250 if "amount" in remedy else None)


def test_a_program_asks_for_a_correction(lost_deal, dealer, manager, asha):
    route, cards = f"deals/{lost_deal}/corrections", ["9S", "2H", "KD", "3C"]
    assert dealer.refusal(route, cards=cards, reason=" ")[0] == 400
    asked, before = dealer.post(route, cards=cards, reason="Misread"), asha.net
    assert dealer.refusal(route, cards=cards, reason="Misread") == (409, "already_asked")
    manager.post(f"approvals/{asked['id']}/approve")
    assert asha.net > before


def test_each_remedys_request_links_to_its_case(asha, manager, second_manager, admin_as):
    case = asha.post("me/complaints", text="Slow")["id"]
    terms = {"outcome": "upheld", "reason": "So it was", "answer": "We refund you"}
    for amount in (500, 300):
        manager.post(f"cases/{case}/close", credit={"amount": amount, "currency": "INR"}, **terms)
        asked = approvals.pending().get().id
        page = Seen(admin_as(second_manager), f"/admin/staff/approval/{asked}/change/")
        assert f"/admin/cases/case/{case}/change/" in page.links
        second_manager.post(f"approvals/{asked}/reject", comment="Too much")
