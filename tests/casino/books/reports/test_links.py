"""Whatever a figure links to adds up to it: every link of every report in the catalogue."""

import pytest

from casino.books.reports.catalogue import REPORTS
from tests.support.pages import Seen
from tests.support.trading import BANKER_WINS, BOTH, TIE, correct, lose_match, taken_by


@pytest.fixture
def busy(trading, tier, upi, new_rummy, manager, clock):
    """With rows for the reports that `trading` leaves empty, and money that one might miscount."""
    asha, ravi = trading.asha, trading.ravi
    upi.deposit(asha, 20_000, "pay_1", fee=100)
    upi.withdrawal(ravi, 300, until="paid", fee=5)
    upi.charge_back("pay_1", 500)
    tier.play(ravi, asha)
    table = new_rummy(deals=1)
    for _ in range(2):
        lose_match(table, ravi, asha)
    lose_match(table, asha, ravi)
    table.seat(ravi)
    table.do(ravi, "leave")
    table.seat(ravi)
    table.do(manager, "close", reason="Early night")
    correct(trading.salon, trading.misread, TIE)
    trading.salon.deal(BANKER_WINS)
    upi.withdrawal(asha, 200)
    tier.queue(ravi)
    clock.advance(seconds=1)
    return trading


def added_up(reader, name, link):
    if "reports/pair-deals" in link:
        deals = reader.all(link)
        return sum(deal["chips"] for deal in deals) if name == "chips" else len(deals)
    total = sum(one["amount"] for one in reader.get(link)["totals"])
    return -total if name == "debit" else total


def test_every_link_of_every_report_adds_up_to_its_figure(busy, auditor):
    linked = [slug for slug, one in REPORTS.items() if any(c.drill for c in one.columns)]
    wrong, followed = {}, set()
    for slug in linked:
        page = auditor.get(f"reports/{slug}", **taken_by(slug, **BOTH, min_deals=1))
        assert page["results"], f"Give `busy` a row for {slug}."
        for row in page["results"][:2] + page["results"][-2:] + page["totals"]:
            for name, link in row["links"].items():
                if (link, row[name]) not in followed:
                    followed.add((link, row[name]))
                    if (found := added_up(auditor, name, link)) != row[name]:
                        wrong[f"{slug} {name} {link}"] = row[name], found
    assert wrong == {}


def test_a_page_opens_what_its_figure_counts(tier, baccarat, asha, ravi, auditor, admin_as):
    baccarat.wager(asha, banker=500)
    baccarat.deal(BANKER_WINS)
    tier.play(ravi, asha)
    client = admin_as(auditor)
    [total] = client.get("/admin/reports/tiers/").context["totals"]
    turnover = next(cell for [cell] in total if cell.url)
    [opened] = client.get(turnover.url).context["page"].totals
    assert (turnover.text, opened["amount"]) == ("20.00", 2000)


def test_a_transaction_links_to_the_request_behind_it(trading, upi, auditor, admin_as):
    withdrawal = upi.withdrawal(trading.ravi, 100).rpartition("/")[2]
    [approval] = auditor.all("approvals")
    for id, page in (
        (approval["id"], "staff/approval"),
        (withdrawal, "payments/withdrawalrequest"),
    ):
        [posted] = auditor.all("ledger/transactions", reference=id)
        seen = Seen(admin_as(auditor), f"/admin/ledger/transaction/{posted['id']}/change/")
        assert f"/admin/{page}/{id}/change/" in seen.links
