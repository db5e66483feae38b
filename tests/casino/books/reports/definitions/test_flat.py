"""Deals, wagers and the staff log as flat files, and the manual's day of work on them."""

import contextlib
import csv
import io
import re
from copy import copy
from datetime import timedelta
from decimal import Decimal
from hashlib import sha256

import duckdb
import pytest

from casino import days
from casino.books.reports.catalogue import SECTIONS
from casino.staff.models import StaffLog
from casino.users import tokens
from casino.users.models import User
from tests.support.evidence import give_the_deal_to_player
from tests.support.people import PASSWORD, Person, problem
from tests.support.servers import CHECKOUT
from tests.support.trading import adjust

MANUAL = (CHECKOUT / "docs" / "flat-files.md").read_text()


def file_of(reader, slug, **filters):
    return b"".join(reader.request("GET", f"reports/{slug}/csv", filters or None).streaming_content)


def rows_of(reader, slug, **filters):
    return list(csv.DictReader(io.StringIO(file_of(reader, slug, **filters).decode("utf-8-sig"))))


@pytest.fixture
def day(played, asha, ravi, manager):
    """With a correction, a void, a wager that is still open, and a setting that is a list."""
    give_the_deal_to_player(played, manager)
    played.baccarat.wager(ravi, tie=200)
    played.baccarat.do(manager, "void", reason="A card fell")
    played.baccarat.do(manager, "rules", side_bets=["either_pair", "perfect_pair"])
    played.baccarat.wager(asha, player=700)
    return played


def test_a_deal_and_a_wager_are_each_one_row_of_plain_values(day, auditor, asha, ravi):
    deals, wagers = rows_of(auditor, "deals"), rows_of(auditor, "wagers")
    assert {one["Deal"] for one in deals} == {one["id"] for one in auditor.all("deals")}
    assert {one["Wager"] for one in wagers} == {one["id"] for one in auditor.all("wagers")}
    for report in SECTIONS["Flat files"]:
        cells = [cell for row in rows_of(auditor, report.slug) for cell in row.values()]
        assert not [cell for cell in cells if cell.startswith(("{", "["))]
        assert auditor.all(f"reports/{report.slug}", limit=7) == auditor.all(
            f"reports/{report.slug}"
        )

    [deal] = (one for one in deals if one["Deal"] == day.deal)
    due = {"Player cards": "9S KC", "Banker total": "5", "Winning hand": "player"}
    assert deal.items() >= (due | {"Corrections": "1", "Player pair": "no"}).items()
    assert {one["Void reason"] for one in deals} == {"", "A card fell"}
    assert [one["Winner id"] for one in rows_of(auditor, "deals", game="rummy")] == [ravi.id] * 2
    assert len(rows_of(auditor, "deals", player="asha")) == 4
    shown = {
        (one["Spot"], one["Status"], one["Stake"], one["Paid"])
        for one in rows_of(auditor, "wagers", player=asha.id)
    }
    assert shown == {
        ("banker", "lost", "10.00", "0.00"),
        ("seat", "lost", "10.00", "0.00"),
        ("player", "open", "7.00", ""),
    }
    yesterday = dict.fromkeys(("first_day", "last_day"), days.today() - days.ONE_DAY)
    for slug in "deals", "wagers":
        assert auditor.all(f"reports/{slug}", **yesterday) == []


def test_the_staff_log_has_a_route_and_a_row_for_each_value(day, auditor, manager, asha, clock):
    since = clock.time + timedelta(seconds=1)
    clock.advance(seconds=2)
    manager.post(f"players/{asha.id}/suspend", reason="A private matter")

    [entry] = auditor.all("staff-log", since=since.isoformat())
    assert (entry["actor"], entry["subject_id"]) == (manager.id, asha.id)
    assert (entry["reason"], entry["after"]["suspended"]) == ("A private matter", True)
    for actor in manager.id, manager.user.username:
        assert auditor.all("staff-log", action="player_suspended", actor=actor) == [entry]
    assert auditor.all("staff-log", action="player_suspended", actor=auditor.id) == []
    assert entry not in auditor.all("staff-log", until=since.isoformat())
    assert problem(auditor.request("GET", "staff-log", {"actor": "nobody"})) == (
        400,
        "unknown_actor",
    )

    rows = rows_of(auditor, "staff-log")
    today = auditor.all("staff-log", since=days.start_of(days.today()).isoformat(), limit=3)
    assert {one["Entry id"] for one in rows} == {one["id"] for one in today}
    [row] = rows_of(auditor, "staff-log", action="Player suspended", actor=manager.user.username)
    due = {"Reason": "A private matter", "Field": "suspended", "Before": "false", "After": "true"}
    assert row.items() >= due.items()
    changes = rows_of(auditor, "staff-log", action="table_rules")
    assert {one["Field"]: one["After"] for one in changes}["side_bets.2"] == "perfect_pair"


def test_the_staff_log_gives_no_digest_from_which_to_guess_a_date_of_birth(auditor, cashier, asha):
    cashier.post(f"players/{asha.id}/profile", date_of_birth="1990-01-31", reason="Passport")
    digest = sha256(b"1990-01-31").hexdigest()[:24]
    assert digest in StaffLog.objects.get(action="player_changed").after["identity"]
    for given in auditor.all("staff-log"), rows_of(auditor, "staff-log"):
        assert "date_of_birth" in str(given)
        assert digest not in str(given)


def test_a_token_for_the_ledger_gets_no_cards_and_no_staff_log(auditor):
    def program(*scopes):
        person = copy(auditor)
        _, person.token = tokens.mint(auditor.user, timedelta(days=1), scopes=list(scopes))
        return person

    ledger, whole = program("read_ledger"), program("read_ledger", "audit", "read_staff_log")
    for report in SECTIONS["Flat files"]:
        for route in f"reports/{report.slug}", f"reports/{report.slug}/csv":
            statuses = [one.request("GET", route).status_code for one in (ledger, whole)]
            assert statuses == [403, 200]
        assert ledger.refusal("reports/files", report=report.slug, format="csv")[0] == 403


def test_the_manuals_day_of_work_in_duckdb(day, auditor, manager, cashier, tmp_path, as_owner):
    def work():
        for slug in re.search("for report in (.*); do", MANUAL)[1].split():
            (tmp_path / f"{slug}.csv").write_bytes(file_of(auditor, slug))
        with contextlib.chdir(tmp_path), duckdb.connect() as database:
            blocks = re.findall("```sql\n(.*?)```", MANUAL, re.S)
            return [database.execute(block).fetchall() for block in blocks][1:]

    made = manager.post("players/test-accounts", username="tess", password=PASSWORD, reason="Why")
    tess = Person(User.objects.get(pk=made["id"]))
    adjust(tess, 500, "To test with", by=cashier, approver=manager)
    day.baccarat.wager(tess, banker=500)
    day.baccarat.deal("2S 9H 3D KC")
    marked = [one["Player"] for one in rows_of(auditor, "wagers") if one["Test account"] == "yes"]
    assert marked == ["tess"]
    taken, unpaid, missettled, acts = work()
    report = auditor.all("reports/games")
    assert sorted(
        (game, turnover * 100, revenue * 100) for game, _, turnover, revenue in taken
    ) == (sorted((one["game"], one["turnover"], one["gross_revenue"]) for one in report))
    assert (unpaid, missettled) == ([], [])
    assert (manager.user.username, "table_void", 1) in acts

    as_owner("UPDATE tables_wager SET payout = 1950, status = 'won' WHERE deal_id = %s", day.deal)
    _, [(_, paid, posted)], [(_, *wrong)], _ = work()
    assert (paid, posted, wrong) == (Decimal("19.5"), 0, ["banker", "won", "player"])
