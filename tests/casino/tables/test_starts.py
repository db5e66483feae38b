"""Which software ran: its sealed starts, its files, and its name on a deal's page."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from django.urls import reverse

from casino.adminkit.references import page_url
from casino.audit.checks.runs import run_audit
from casino.runtime import software
from casino.runtime.software import Software
from casino.staff.models import StaffLog
from casino.tables import starts
from casino.tables.models import Deal
from tests.support.pages import Seen
from tests.support.trading import BANKER_WINS

OLD, NEW = Software("1.0", "a" * 64), Software("1.1", "b" * 64)


@pytest.fixture
def run(monkeypatch):
    """One beat of a process of that software, which starts at its first."""
    own = {}

    def beat(which):
        monkeypatch.setattr(software, "running", lambda: which)
        monkeypatch.setattr(starts, "_own_start", own.get(which))
        starts.note_running()
        own[which] = starts._own_start

    return beat


@pytest.fixture
def files(tmp_path, monkeypatch):
    for name in ("casino/a.py", "games/b.py", "ledger/c.sql", "templates/d.html"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(name)
    monkeypatch.setattr(software, "ROOT", tmp_path)
    return tmp_path


def test_a_start_is_sealed_only_if_something_differs(auditor, client, settings):
    settings.CASINO_BARRED_COUNTRIES = frozenset(["IN", "GB", "US", "FR", "CN"])
    starts.enter_in_log()
    starts.enter_in_log()
    settings.CASINO_LEAST_AGE = 21
    starts.enter_in_log()
    settings.CASINO_LARGE_SUM = settings.CASINO_LARGE_SUM | {"JPY": 1}
    starts.enter_in_log()
    third, second, first = auditor.all("staff-log", action="software_started")
    assert [one["after"]["settings"]["CASINO_LEAST_AGE"] for one in (first, second)] == [18, 21]
    assert first["after"]["settings"]["CASINO_BARRED_COUNTRIES"] == ["CN", "FR", "GB", "IN", "US"]
    assert third["before"] == second["after"] != third["after"]
    assert client.get("/api/v1/evidence/software").json().items() < first["after"].items()


def test_an_auditor_can_read_which_setting_changed_and_to_what(auditor, admin_as, settings):
    settings.CASINO_LARGE_WITHDRAWAL = {"USD": 100_000, "JPY": 1000, "KWD": 2500, "EUR": 100_000}
    starts.enter_in_log()
    settings.CASINO_LARGE_WITHDRAWAL |= {"USD": 5_000_000}
    row = starts.enter_in_log()
    was, now = "2.5 in KWD, 1000 in EUR JPY USD", "2.5 in KWD, 1000 in EUR JPY, 50000 in USD"
    reader = admin_as(auditor)
    assert f"CASINO_LARGE_WITHDRAWAL {was} {now}" in Seen(reader, page_url(StaffLog, row.id)).text
    listed = Seen(reader, reverse("admin:staff_stafflog_changelist")).text
    assert f"CASINO_LARGE_WITHDRAWAL: {was} → {now}" in listed


@pytest.mark.django_db(transaction=True)
def test_processes_that_start_at_once_seal_one_row():
    def start(_):
        with closing(connection):
            return starts.enter_in_log().id

    with ThreadPoolExecutor(6) as processes:
        assert len(set(processes.map(start, range(6)))) == starts.sealed().count() == 1


def test_a_deals_page_names_all_that_can_have_dealt_it(baccarat, auditor, admin_as, clock, run):
    def deal_under(*running):
        clock.advance(minutes=1)
        for one in running:
            run(one)
        return baccarat.deal(BANKER_WINS)

    deals = [deal_under(), deal_under(OLD), deal_under(OLD, NEW), deal_under(OLD, NEW)]
    deals.append(deal_under(NEW))
    assert starts.sealed().count() == 2
    pages = [Seen(admin_as(auditor), page_url(Deal, one)).text for one in deals]
    assert "Not recorded" in pages[0]
    assert [[str(one) in page for one in (OLD, NEW)] for page in pages] == [
        [False, False],
        [True, False],
        [True, True],
        [True, True],
        [False, True],
    ]


@pytest.mark.parametrize("name", ["games/b.py", "templates/d.html", "casino/planted.py"])
@pytest.mark.parametrize("serves", [True, False])
def test_the_audit_faults_a_changed_or_added_file(db, files, run, name, serves):
    run(software.installed())
    if not serves:
        starts._own_start = None
    (files / "casino/__pycache__").mkdir()
    (files / "casino/__pycache__/a.pyc").write_text("Compiled")
    assert run_audit(only_new=True).sound
    (files / name).write_text("Changed")
    assert [one["check"] for one in run_audit(only_new=True).findings] == ["software"]


def test_a_release_that_has_not_yet_served_is_only_noted(db, files, run):
    run(OLD)
    starts._own_start = None
    audit = run_audit()
    assert audit.sound
    assert any("has not yet served" in note for note in audit.notes)
