"""A filter that names nothing is refused, so that a slip cannot pass for an empty list."""

import pytest

from tests.support.people import problem


@pytest.mark.parametrize(
    ("who", "route", "name"),
    [
        ("auditor", "payments", "provider"),
        ("auditor", "statements", "provider"),
        ("auditor", "breaks", "provider"),
        ("auditor", "ledger/accounts", "currency"),
        ("auditor", "reports/journal", "currency"),
        ("asha", "tables", "currency"),
        ("asha", "me/statement", "currency"),
        ("asha", "tables", "game"),
        ("auditor", "players", "operator"),
        ("cashier", "transfers", "operator"),
        ("auditor", "movements", "operator"),
    ],
)
def test_an_unknown_code_is_refused(request, db, who, route, name):
    answer = request.getfixturevalue(who).request("GET", route, {name: "typo"})
    assert problem(answer) == (400, f"unknown_{name}")


@pytest.mark.parametrize("route", ["tables", "me/statement"])
def test_a_currency_that_nobody_has_used_gives_an_empty_list(asha, route):
    assert asha.all(route, currency="jpy") == []
