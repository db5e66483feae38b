from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from casino import days
from casino.jobs import running
from tests.support.files import send_file
from tests.support.people import accepted, problem

UPLOADS = "statements/uploads"
HEADER = "reference,type,amount,currency,date\n"


@pytest.fixture
def send(manager, cashier, asha):
    manager.post("providers", code="acme", name="Acme")
    paid = {"provider": "acme", "provider_reference": "p1"}
    cashier.post(f"players/{asha.id}/deposits", amount=5000, currency="INR", **paid)
    today = days.today()
    period = {"provider": "acme", "first_day": today, "last_day": today}
    return lambda text, **more: send_file(cashier, UPLOADS, text.format(today), **period | more)


def read(cashier, response):
    sent = accepted(response)
    assert sent["status"] == "reading"
    running.run_queued_jobs()
    return cashier.get(f"{UPLOADS}/{sent['id']}")


def test_a_program_says_what_a_word_means_and_is_not_asked_again(send, cashier, auditor):
    text = HEADER + "p1,Capture,50,INR,{}\n"
    faulty = read(cashier, send(text, slip_days=2))
    assert (faulty["status"], faulty["file"]["words"]["types"]) == ("faulty", {"Capture": ""})
    choices = f"{UPLOADS}/{faulty['id']}/choices"
    done = read(cashier, cashier.request("POST", choices, {"types": {"Capture": "deposit"}}))
    assert cashier.refusal(choices) == (409, "statement_moved_on")
    [statement] = auditor.all("statements", provider="acme")
    assert statement == auditor.get(f"statements/{done['statement']}")
    assert (statement["match_count"], statement["break_count"]) == (1, 0)
    [match] = auditor.all(f"statements/{done['statement']}/matches")
    assert (match["reference"], match["amount"]) == ("p1", 5000)
    assert read(cashier, send(text))["statement"] == done["statement"]
    afresh = read(cashier, send(text, afresh="true"))
    assert afresh["status"] == "faulty"
    assert cashier.request("POST", f"{UPLOADS}/{afresh['id']}/discard").status_code == 204
    assert [one["status"] for one in cashier.all(UPLOADS)] == ["reconciled"] * 2


def test_a_program_lists_breaks_and_explains_them(send, cashier, auditor):
    statement = read(cashier, send(HEADER + "x,deposit,7,INR,{}\n"))["statement"]
    found = {one["trouble"]: one["id"] for one in auditor.all("breaks", statement=statement)}
    assert found.keys() == {"missing_here", "missing_there"}
    explain, ours = f"statements/{statement}/explain", [found["missing_there"]]
    assert cashier.refusal(explain, reason="Why") == (409, "break_not_open")
    assert cashier.refusal(explain, reason="Why", breaks=ours, all_open=True) == (400, "invalid")
    strange = [*ours, str(uuid4())]
    assert cashier.refusal(explain, reason="Why", breaks=strange) == (400, "unknown_break")
    assert cashier.post(explain, reason="Settles on Monday", breaks=ours) == {"explained": 1}
    [closed] = auditor.all("breaks", open="false")
    assert (closed["explanation"], closed["closed_by"]) == ("Settles on Monday", cashier.id)
    assert cashier.post(explain, reason="A test payment", all_open=True) == {"explained": 1}
    assert auditor.all("breaks", open="true") == []


def test_a_field_that_is_sent_as_a_file_is_refused_in_plain_words(send):
    [error] = send(HEADER, provider=SimpleUploadedFile("acme.txt", b"acme")).json()["errors"]
    assert (error["attr"], error["detail"]) == ("provider", "provider must be text, not a file.")


def test_an_upload_needs_a_known_provider_and_a_period(send, cashier):
    assert problem(send(HEADER, provider="other")) == (400, "unknown_provider")
    assert problem(send(HEADER, last_day="2020-01-01")) == (400, "invalid_period")
    assert problem(send(HEADER, slip_days=31)) == (400, "max_value")
    assert cashier.all(UPLOADS) == []


def test_a_program_describes_a_file_that_replaces_another(send, cashier):
    text = HEADER + "p1,deposit,5000,INR,{}\n"
    old = read(cashier, send(text))["statement"]
    assert problem(send(text, replaces=str(uuid4()))) == (400, "unknown_statement")
    waiting = read(cashier, send(text, review="true", replaces=old))
    assert (waiting["status"], len(cashier.all("breaks"))) == ("waiting", 1)
    choices = f"{UPLOADS}/{waiting['id']}/choices"
    assert cashier.refusal(choices, units="paise")[0] == 400
    new = read(cashier, cashier.request("POST", choices, {"units": "minor"}))["statement"]
    assert (cashier.get(f"statements/{old}")["replaced_by"], cashier.all("breaks")) == (new, [])
    assert problem(send(text, replaces=old)) == (409, "statement_withdrawn")
    assert problem(send(text, last_day=days.today() + days.ONE_DAY)) == (400, "invalid_period")
