import csv
import io
from datetime import UTC, date, datetime
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission

from casino.books.reports.catalogue import REPORTS
from casino.jobs import running
from casino.operations.mail import reports
from casino.users import staffing
from tests.support.admin_forms import send
from tests.support.mail import words_of
from tests.support.people import problem

pytestmark = pytest.mark.slow

ADDRESS = "auditor@example.com"


@pytest.fixture
def reader(auditor, smtp):
    auditor.post("me/mail", email=ADDRESS)
    return auditor


@pytest.fixture
def morning(clock):
    def of(*day):
        clock.time = datetime(*day, 0, 10, tzinfo=UTC)
        for _ in range(2):
            reports.send_due()
            running.run_queued_jobs()
            reports.send_due()

    return of


def ask(person, clock, report="games", every="day", **more):
    clock.time = datetime(2025, 3, 10, 12, tzinfo=UTC)  # a Monday
    return person.post("me/mail/reports", report=report, every=every, **more)


def text_of(file):
    content = file.get_content()
    if not file.get_filename().endswith(".xlsx"):
        return content.decode("utf-8-sig")
    with ZipFile(io.BytesIO(content)) as book:
        return " ".join(book.read(name).decode() for name in book.namelist())


def test_the_morning_brings_the_file_that_a_download_gives(trading, reader, smtp, clock, morning):
    ask(reader, clock, format="csv")
    morning(2025, 3, 10)
    assert smtp.messages == []
    morning(2025, 3, 11)
    [[file]] = [one.iter_attachments() for one in smtp.messages]
    download = reader.request("GET", "reports/games/csv?first_day=2025-03-10&last_day=2025-03-10")
    assert file.get_filename() == "games_2025-03-10.csv"
    assert file.get_content() == b"".join(download.streaming_content)
    assert len(list(csv.reader(text_of(file).splitlines()))) > 2


@pytest.mark.parametrize(("slug", "private"), [("deals", "Void reason"), ("wagers", "Player")])
def test_a_mailed_flat_file_lacks_only_what_could_name_a_player(
    trading, reader, smtp, clock, morning, slug, private
):
    ask(reader, clock, slug, format="csv")
    morning(2025, 3, 11)
    [[file]] = [one.iter_attachments() for one in smtp.messages]
    download = reader.request("GET", f"reports/{slug}/csv?first_day=2025-03-10&last_day=2025-03-10")
    whole = b"".join(download.streaming_content).decode("utf-8-sig")
    due = list(csv.DictReader(whole.splitlines()))
    for row in due:
        del row[private]
    assert due
    assert list(csv.DictReader(text_of(file).splitlines())) == due


def test_each_period_is_mailed_once(reader, smtp, clock, morning):
    for every in ("week", "month", "week"):
        ask(reader, clock, every=every)
    for day in ((3, 16), (3, 17), (3, 18), (3, 24), (4, 1)):
        morning(2025, *day)
    assert sorted(one.split(", ")[1] for one in smtp.subjects()) == [
        "2025-03-01 to 2025-03-31",
        "2025-03-10 to 2025-03-16",
        "2025-03-17 to 2025-03-23",
        "2025-03-24 to 2025-03-30",
    ]
    assert reports.period_of(date(2024, 2, 29), "month") == (date(2024, 2, 1), date(2024, 2, 29))


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_no_mailed_report_names_a_player_or_tells_of_a_suspicion(
    trading, reader, smtp, clock, morning, manager, extension
):
    trading.salon.do(manager, "rename", name="Salon of asha", reason="Hers")
    needed = {"statement": {"player": "asha", "currency": "INR"}}
    needed["pair-deals"] = {"player": "asha", "rival": "ravi"}
    for slug in REPORTS:
        ask(reader, clock, slug, "week", format=extension, filters=needed.get(slug, {}))
    morning(2025, 3, 17)
    files = [file for one in smtp.messages for file in one.iter_attachments()]
    assert len(smtp.messages) == len(REPORTS)
    attached = {file.get_filename().partition("_")[0] for file in files}
    assert REPORTS.keys() - attached == {"chip-dumping", "pair-deals", "staff-log"}
    said = " ".join([*map(words_of, smtp.messages), *map(text_of, files)]).lower()
    private = ("asha", "ravi", "kenji", "goodwill", "dumping", "pair-deals", "of a pair")
    assert [word for word in private if word in said] == []
    assert trading.asha.id in said
    assert "salon of player " in said


def test_a_file_that_is_made_is_not_sent_to_one_who_has_lost_the_right(
    reader, administrator, smtp, clock, morning
):
    ask(reader, clock)
    smtp.answer = lambda message: "451 Not now"
    morning(2025, 3, 11)
    assert "451" in reader.get("me/mail")["problem"]
    smtp.answer = lambda message: None
    staffing.set_roles(user=reader.user, roles=["cashier"], by=administrator.user, reason="Moved")
    clock.advance(minutes=1)
    reports.send_due()
    morning(2025, 3, 12)
    assert (smtp.messages, reader.get("me/mail")["problem"]) == ([], None)


def test_mail_asks_for_all_that_a_download_does(reader, smtp, clock, morning):
    ask(reader, clock, "deals")
    reader.user.groups.get().permissions.remove(Permission.objects.get(codename="view_deal"))
    morning(2025, 3, 11)
    assert smtp.messages == []
    refused = reader.request("POST", "me/mail/reports", {"report": "deals", "every": "week"})
    assert problem(refused) == (403, "permission_denied")


def test_the_days_of_an_outage_are_sent_after_it_but_not_for_ever(reader, smtp, clock, morning):
    ask(reader, clock)
    for _ in range(8):
        morning(2025, 3, 21)
    days = [one.split(", ")[1] for one in smtp.subjects()]
    assert days == [f"2025-03-{day}" for day in range(14, 21)]


def test_a_file_that_the_server_finds_too_large_is_linked(reader, smtp, clock, morning):
    ask(reader, clock)
    smtp.answer = lambda message: "552 Too large" if message.is_multipart() else None
    morning(2025, 3, 11)
    clock.advance(minutes=1)
    reports.send_due()
    [message] = smtp.messages
    assert f"/admin/jobs/{reader.all('jobs')[0]['id']}/" in words_of(message)


def test_filters_are_checked_when_it_is_asked_for(reader):
    for report, filters, code in [
        ("statement", {}, "required"),
        ("games", {"first_day": "2025-03-10"}, "unknown_field"),
    ]:
        refused = reader.refusal("me/mail/reports", report=report, every="day", filters=filters)
        assert refused == (400, code)


def test_it_is_asked_for_from_the_reports_page_and_stopped(reader, admin_as, asha):
    browser = admin_as(reader)
    shown = browser.get("/admin/reports/player-days/?player=asha&first_day=2025-03-10").text
    assert '"/admin/reports/player-days/mail/?player=asha"' in shown
    send(browser, "/admin/reports/player-days/mail/?player=asha", every="week", format="csv")
    [mailing] = reader.get("me/mail")["reports"]
    assert (mailing["every"], mailing["filters"]) == ("week", {"player": asha.id})
    assert "Players by day, player asha" in browser.get("/admin/access/mail/").text
    send(browser, f"/admin/access/mail/reports/{mailing['id']}/stop/")
    assert reader.get("me/mail")["reports"] == []
