"""The manual's lists of scopes and of reports' filters are those of the code."""

import re

from casino.books.reports.catalogue import REPORTS
from casino.users.scopes import SCOPES, within_reach_of
from tests.support.people import staff
from tests.support.servers import CHECKOUT


def rows_under(page, heading):
    table = (CHECKOUT / "docs" / page).read_text().partition(heading)[2].partition("\n\n")[0]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


def names(cell):
    return re.findall("`(.*?)`", cell)


def test_every_scope_is_listed_with_the_role_that_its_issuer_needs(db):
    reach = {role: within_reach_of(staff(role).user) for role in ("manager", "cashier", "dealer")}
    words = {"manager": "", "cashier": "a cashier", "dealer": "a dealer"}
    needed = {
        scope: next((words[role] for role in reach if scope in reach[role]), "an administrator")
        for scope in SCOPES
    }
    rows = rows_under("access.md", "| Scope | Lets")
    assert {scope: role for scopes, _, role in rows for scope in names(scopes)} == needed


def test_every_report_is_listed_with_its_filters():
    rows = rows_under("auditors.md", "| Name | A row is")
    rows += rows_under("flat-files.md", "| Name | A row is")
    listed = {slug: set(names(row[2])) for row in rows for slug in names(row[0])}
    in_time = {"first_day", "last_day", "until"}
    assert {slug: taken - REPORTS.keys() for slug, taken in listed.items()} == {
        slug: set(report.takes) - in_time for slug, report in REPORTS.items()
    }
