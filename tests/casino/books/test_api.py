import pytest

from tests.support.people import problem


def kinds(rows):
    return sorted(row["kind"] for row in rows)


def test_transactions_come_with_their_entries_and_can_be_filtered(trading, auditor):
    def listed(**filters):
        return auditor.all("ledger/transactions", **filters)

    lost, won = listed(deal=trading.misread, player=trading.asha.id, kind="settlement")
    assert [entry["amount"] for entry in won["entries"]] == [-1000, 1000, -1000, 1000, -50, 50]
    assert [entry["kind"] for entry in lost["entries"]] == ["stake_lost"] * 2
    assert (won["table_id"], won["deal_id"]) == (trading.salon.id, trading.misread)
    assert auditor.get(f"ledger/transactions/{won['id']}") == won

    assert kinds(listed(match=trading.match)) == [*["chips"] * 3, "settlement", "stake", "stake"]
    assert kinds(listed(match=trading.match, player=trading.ravi.id)) == ["chips", "chips", "stake"]
    assert kinds(listed(player=trading.kenji.id)) == ["deposit", "settlement", "stake"]
    minute = {"since": "2025-03-10T12:01:00Z", "until": "2025-03-10T12:02:00Z"}
    assert kinds(listed(table=trading.salon.id, **minute)) == ["settlement", "stake"]
    assert listed(limit=7) == listed(limit=200)


def test_accounts_can_be_filtered(trading, auditor):
    def listed(**filters):
        return auditor.all("ledger/accounts", **filters)

    assert sum(account["balance"] for account in listed(currency="inr")) == 0
    assert kinds(listed(player=trading.asha.id)) == [*["chip_stack"] * 2, "receivable", "wallet"]
    assert kinds(listed(table=trading.rummy.id, currency="INR")) == [
        "rake",
        "stakes",
        *["wallet"] * 2,
    ]
    assert kinds(listed(match=trading.match, currency="CHIPS")) == [
        "chip_bank",
        *["chip_stack"] * 2,
    ]
    assert [one["balance"] for one in listed(deal=trading.misread, kind="house")] == [-900]
    assert listed(since="2025-03-11T00:00:00Z", currency="JPY") == []


def test_only_those_who_may_read_the_ledger_get_it(asha, dealer, cashier):
    routes = ["accounts", "transactions", "trial-balance", "beancount"]
    for route in [*(f"ledger/{one}" for one in routes), "reports/tables", "reports/journal/csv"]:
        for person in (asha, dealer, cashier):
            assert problem(person.request("GET", route)) == (403, "permission_denied")


@pytest.mark.parametrize(
    ("route", "filters", "attr"),
    [
        ("tables", {"first_day": "2025-02-30"}, "first_day"),
        ("tables", {"last_day": "9999-12-31"}, "last_day"),
        ("tables", {"first_day": "2025-03-02", "last_day": "2025-03-01"}, "last_day"),
        ("tables", {"currency": "rupees"}, "currency"),
        ("tables", {"game": "poker"}, "game"),
        ("trial-balance", {"until": "0001-01-01T00:00:00+05:00"}, "until"),
        ("journal", {"player": "o'neil"}, "player"),
        ("journal/csv", {"pay_table": "a\0"}, "pay_table"),
        ("journal", {"account": "9" * 30}, "account"),
        ("journal", {"figure": "profit"}, "figure"),
        ("journal", {"cursor": "WzFd"}, "cursor"),
        ("journal", {"cursor": "é"}, "cursor"),
        ("journal", {"limit": "0"}, "limit"),
        ("statement/xlsx", {}, "account"),
        ("pair-deals/csv", {}, "player"),
    ],
)
def test_a_bad_filter_is_named(route, filters, attr, auditor):
    response = auditor.request("GET", f"reports/{route}", filters)
    assert (response.status_code, response.json()["errors"][0]["attr"]) == (400, attr)
