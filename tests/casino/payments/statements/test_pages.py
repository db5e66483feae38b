import pytest

from casino import days
from casino.jobs import running
from casino.jobs.models import Upload
from casino.payments.models import Provider
from casino.payments.statements.models import Break
from tests.support.admin_forms import said, send
from tests.support.files import upload
from tests.support.pages import Seen


@pytest.fixture
def hand_in(manager, cashier, asha, admin_as):
    manager.post("providers", code="acme", name="Acme")
    paid = {"provider": "acme", "provider_reference": "p1"}
    cashier.post(f"players/{asha.id}/deposits", amount=5000, currency="INR", **paid)
    today, client = days.today(), admin_as(cashier)
    period = {"provider": Provider.objects.get().id, "first_day": today, "last_day": today}
    url = "/admin/statements/add/"
    return lambda text, **more: upload(client, url, text.format(today), **period, **more)


def test_columns_and_types_are_mapped_on_a_page_and_not_asked_for_again(hand_in, admin_as, cashier):
    client, text = admin_as(cashier), "Txn,type,amount,currency,date\np1,Capture,50,INR,{}\n"
    page = hand_in(text)
    assert "No column is called reference" in Seen(client, page).text
    for choice in ({"column_0": "reference"}, {"type_0": "deposit"}):
        send(client, f"{page}choices/", **choice)
        running.run_queued_jobs()
    result = client.get(page)["Location"]
    assert "Everything matches" in Seen(client, result).text
    assert "p1 Deposit asha 50.00 INR" in Seen(client, result, matches="").text
    assert client.get(hand_in(text))["Location"] == result
    assert {bytes(one.content) for one in Upload.objects.all()} == {b""}
    assert "No column is called reference" in Seen(client, hand_in(text, afresh=True)).text


def test_a_status_and_an_unknown_column_are_settled_on_the_form(hand_in, admin_as, cashier):
    client = admin_as(cashier)
    page = hand_in("reference,type,amount,currency,date,status,Net\np1,deposit,50,INR,{},Nein,49\n")
    told = Seen(client, page).text
    assert "under “Columns”" in told and "under “Statuses”" in told and "--" not in told
    send(client, f"{page}choices/", column_6="ignore", status_0="failed")
    running.run_queued_jobs()
    assert "Its status is failed there" in Seen(client, client.get(page)["Location"]).text


def test_a_break_is_on_the_home_page_until_it_is_explained(hand_in, admin_as, cashier, auditor):
    client = admin_as(cashier)
    page = hand_in("reference,type,amount,currency,date\n<b>x,deposit,7,INR,{}\n")
    result = client.get(page)["Location"]
    assert "2 breaks to book or explain" in Seen(admin_as(auditor), "/admin/").text
    assert "&lt;b&gt;x" in Seen(client, result).html
    assert b"Choose at least one" in send(client, result, reason="Why").content
    ours = {"break": Break.objects.get(reference="p1").id}
    assert said(send(client, result, reason="Settles on Monday", **ours)) == "Explained 1 break."
    assert "1 break to book or explain" in Seen(client, "/admin/").text
    send(client, result, reason="A test payment", all="")
    assert "to book or explain" not in Seen(client, "/admin/").text
    assert "Settles on Monday" in Seen(client, result).text
    assert "A test payment" in Seen(admin_as(auditor), "/admin/staff/stafflog/").text


def test_a_file_in_minor_units_is_described_first_and_then_remembered(hand_in, admin_as, cashier):
    client, text = admin_as(cashier), "reference,amount,currency,type,date\np1,5000,INR,payment,{}"
    page = hand_in(text, review=True)
    assert "The file can be read" in Seen(client, page).text
    send(client, f"{page}choices/", units="minor")
    running.run_queued_jobs()
    result = client.get(page)["Location"]
    assert "Everything matches" in Seen(client, result).text
    assert client.get(hand_in(text))["Location"] == result


def test_a_wrong_file_is_replaced_and_its_replacement_withdrawn(hand_in, admin_as, cashier):
    client, header = admin_as(cashier), "reference,type,amount,currency,date,balance\n"
    wrong = client.get(hand_in(header + "x,deposit,7,INR,{},7"))["Location"]
    assert "No line matches" in Seen(client, wrong).text
    form = f"/admin/statements/add/?replaces={wrong.split('/')[-2]}"
    page = upload(client, form, f"{header}p1,deposit,50,INR,{days.today()},50")
    right = client.get(page)["Location"]
    assert "Closing balance 50.00 INR" in Seen(client, right).text
    assert "Replaced by export.csv" in Seen(client, wrong).text
    assert "to book or explain" not in Seen(client, "/admin/").text
    assert said(send(client, f"{right}withdraw/", reason="A test")).startswith("Withdrew")
    listed = Seen(client, "/admin/statements/").text
    assert "Withdrawn" in listed and "Replaced" in listed
