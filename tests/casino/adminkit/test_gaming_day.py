"""Admin pages go by the gaming day and its zone."""

from datetime import UTC, date, datetime

import pytest

from casino.adminkit.references import list_url, page_url
from casino.staff.models import StaffLog
from casino.tables.models import Deal, Event, Wager
from ledger.models import Entry, Transaction
from tests.support.pages import Seen


@pytest.fixture(autouse=True)
def _kolkata_from_six(settings):
    settings.CASINO_DAY_TIME_ZONE, settings.CASINO_DAY_START_HOUR = "Asia/Kolkata", 6


def logged_at(*time):
    at = datetime(2025, 3, *time, tzinfo=UTC)
    return StaffLog.objects.create(
        at=at, action="x", subject_type="floor", after={"ends_at": at.isoformat()}
    )


def test_a_day_runs_from_the_starting_hour_in_the_zone(admin_as, auditor):
    _, first, last, after = (
        logged_at(*time) for time in [(10, 0, 29, 59), (10, 0, 30), (11, 0, 29, 59), (11, 0, 30)]
    )
    client, url = admin_as(auditor), list_url(StaffLog)
    assert Seen(client, url, day="2025-03-10").rows == [last, first]
    assert Seen(client, url, since="2025-03-10", q="x").rows == [after, last, first]


def test_a_time_is_shown_in_the_zone_and_says_so(admin_as, auditor):
    client, entry = admin_as(auditor), logged_at(10, 20, 0)
    listed = Seen(client, list_url(StaffLog)).text
    assert "When (Asia/Kolkata)" in listed
    assert "2025-03-11 01:30:00" in listed
    assert "Ends at: 2025-03-11 01:30 Asia/Kolkata" in listed
    assert "2025-03-11 01:30:00 Asia/Kolkata" in Seen(client, page_url(StaffLog, entry.id)).text


def test_no_page_of_play_or_of_the_ledger_speaks_utc(corrected_deal, admin_as, auditor):
    client = admin_as(auditor)
    for model in (Deal, Wager, Event, Transaction, Entry):
        for url in (list_url(model), page_url(model, model.objects.first().pk)):
            text = Seen(client, url).text
            assert ("(Asia/Kolkata)" in text, "UTC" in text) == (True, False), url


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_the_ends_of_the_calendar_break_no_list(admin_as, auditor, settings, zone):
    settings.CASINO_DAY_TIME_ZONE, settings.CASINO_DAY_START_HOUR = zone, 12
    for day in (date.min, date(1, 1, 2), date(9999, 12, 29), date(9999, 12, 30)):
        for name in ("day", "at__lt"):
            seen = Seen(admin_as(auditor), list_url(StaffLog), q="x", **{name: day.isoformat()})
            assert seen.rows == []
