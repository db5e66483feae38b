"""An app may post kinds that we have no name for, as docs/formats.md shows."""

import pytest

from casino.books.reports.files import beancount_file
from games.core import books
from ledger import journal
from ledger.models import CauseType
from ledger.postings import AccountName, Posting, transfer
from tests.support.people import problem

PROMOTIONS = AccountName("promotion_fund", "spring", "INR", may_overdraw=True)


@pytest.fixture(autouse=True)
def bonus(asha, manager):
    legs = transfer(PROMOTIONS, books.wallet(asha.id, "INR"), 500, "loyalty_bonus")
    cause = journal.Cause(CauseType.PERSON, manager.user.pk)
    [id] = journal.post([(cause, Posting("bonus:1", "bonus", legs))])
    return id


def test_the_ledgers_routes_list_them(auditor, bonus):
    [listed] = [one for one in auditor.all("ledger/transactions") if one["kind"] == "bonus"]
    assert auditor.get(f"ledger/transactions/{bonus}") == listed
    assert [one["kind"] for one in listed["entries"]] == ["loyalty_bonus"] * 2
    balances = {one["kind"]: one["balance"] for one in auditor.all("ledger/accounts")}
    assert balances["promotion_fund"] == -500


def test_a_players_statement_lists_them(asha):
    line = asha.all("me/statement")[0]
    assert (line["transaction_kind"], line["kind"]) == ("bonus", "loyalty_bonus")


def test_the_general_journal_names_them(auditor):
    rows = auditor.all("reports/general-journal")
    assert [
        (one["description"], one["account"], one["account_name"], one["amount"])
        for one in rows
        if one["entry_kind"] == "loyalty_bonus"
    ] == [
        ("Loyalty bonus", "Equity:Unclassified:PromotionFund", "Promotion fund", -500),
        ("Loyalty bonus", "Liabilities:Wallet", "Players' wallets", 500),
    ]


def test_the_beancount_file_has_them():
    text = b"".join(beancount_file.chunks()).decode()
    assert "  Equity:Unclassified:PromotionFund:SPRING:INR 5.00 INR ; loyalty_bonus\n" in text


def test_each_line_of_the_general_journal_leads_to_its_entries(auditor, client):
    client.force_login(auditor.user)
    rows = auditor.all("reports/general-journal")
    for row in (one for one in rows if one["entry_kind"] == "loyalty_bonus"):
        [link] = set(row["links"].values())
        assert [one["amount"] for one in auditor.all(link)] == [row["amount"]]
        page = client.get(f"/admin/reports/journal/?{link.partition('?')[2]}")
        assert (page.status_code, "Loyalty bonus" in page.text) == (200, True)


@pytest.mark.parametrize(
    ("route", "name", "kind", "count"),
    [
        ("ledger/accounts", "kind", "promotion_fund", 1),
        ("ledger/transactions", "kind", "bonus", 1),
        ("reports/journal", "entry_kind", "loyalty_bonus", 2),
        ("reports/journal", "account_kind", "promotion_fund", 1),
    ],
)
def test_a_filter_takes_them_and_refuses_a_misspelling(auditor, route, name, kind, count):
    assert len(auditor.all(route, **{name: kind})) == count
    assert problem(auditor.request("GET", route, {name: kind[:-1]})) == (400, "invalid_choice")
