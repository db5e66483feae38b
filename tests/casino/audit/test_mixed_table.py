"""What an auditor sees of one table with several currencies and operators, and a test account."""

import csv
import io
from types import SimpleNamespace

import openpyxl
import pytest

from casino import days
from casino.evidence.tree import head
from casino.fairness import cusum, watch
from casino.fairness.models import Stray
from casino.tables import execution
from casino.users.models import User
from games.baccarat.commands import CorrectDeal
from tests.support.operators import Site
from tests.support.people import PASSWORD, Person
from tests.support.trading import BANKER_WINS, adjust
from tests.support.wallets import send_outbox

LIMITS = {"min_stake": 100, "max_stake": 10_000}


@pytest.fixture
def world(new_baccarat, hub, asha, manager, cashier):
    table = new_baccarat(currencies=dict.fromkeys(("USD", "JPY", "FUN"), LIMITS))
    made = manager.post("players/test-accounts", username="tess", password=PASSWORD, reason="Why")
    tess = Person(User.objects.get(pk=made["id"]))
    adjust(tess, 50_000, "To test with", by=cashier, approver=manager)
    asha.post("me/play-money")
    tom = hub.player(table, "tom", currency="USD")
    yui = Site(manager, "acme").player("yui", currency="JPY")

    def stake():
        for person, currency, stakes in [
            (asha, "INR", {"banker": 1000}),
            (tess, "INR", {"player": 900}),
            (asha, "FUN", {"banker": 9000}),
            (tom, "USD", {"banker": 2000}),
            (yui, "JPY", {"player": 300}),
        ]:
            table.do(person, "wagers", currency=currency, **table.slip(**stakes))

    return SimpleNamespace(table=table, stake=stake, tom=tom, tess=tess)


def test_a_sample_a_past_state_and_the_files_keep_each_currency_apart(
    world, asha, auditor, manager, dealer, as_owner
):
    table = world.table
    world.stake()
    then = {one: table.seen_by(one) for one in (asha, world.tom, auditor)}
    deal_id = table.deal("9S 2H KC 3D")
    correction = CorrectDeal(tuple(BANKER_WINS.split()), deal_id, "Misread", dealer.id)
    execution.execute(table.id, correction, actor=manager.actor)
    send_outbox()
    for reader, seen in then.items():
        assert reader.get(table.route, version=seen["version"])["state"] == seen["state"]

    today, checkpoint = str(days.today()), str(head.covering_everything())
    asked = {"first_day": today, "last_day": today, "checkpoint": checkpoint, "seed": "1"}
    [deal] = auditor.get("evidence/sample", **asked)["deals"]
    assert (deal["verdict"], deal["findings"]) == ("sound", [])
    assert [
        (one["wager"]["currency"], one["posted"], one["is_test"]) for one in deal["wagers"]
    ] == [
        ("INR", 950, False),
        ("INR", -900, True),
        ("FUN", 8550, False),
        ("USD", 1900, False),
        ("JPY", -300, False),
    ]
    file = b"".join(auditor.request("GET", "evidence/sample/xlsx", asked).streaming_content)
    rows = list(openpyxl.load_workbook(io.BytesIO(file))["Deals"].values)[1:]
    assert [row[9:14] for row in rows] == [
        (1, "FUN", 90, 175.5, 85.5),
        (2, "INR", 19, 19.5, 0.5),
        (1, "JPY", 300, 0, -300),
        (1, "USD", 20, 39, 19),
    ]
    assert sum(row[14] for row in rows) == len(deal["transactions"])

    file = b"".join(auditor.request("GET", "reports/wagers/csv").streaming_content)
    wagers = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    assert {(one["Operator"], one["Currency"], one["Stake"], one["Paid"]) for one in wagers} == {
        ("operator", "INR", "10.00", "19.50"),
        ("operator", "INR", "9.00", "0.00"),
        ("operator", "FUN", "90.00", "175.50"),
        ("hub", "USD", "20.00", "39.00"),
        ("acme", "JPY", "300", "0"),
    }

    stakes = f"SELECT id FROM ledger_account WHERE code = 'stakes:{table.id}:JPY'"
    as_owner(f"UPDATE ledger_entry SET balance_after = 7 WHERE account_id = ({stakes})")
    [deal] = auditor.get("evidence/sample", **asked)["deals"]
    assert "holds 7 JPY" in str([one for one in deal["findings"] if one["check"] == "in_play"])


def test_the_odds_are_watched_in_each_currency_and_no_test_account_hides_a_win(world, monkeypatch):
    monkeypatch.setattr(cusum, "RESULTS_PER_FALSE_ALARM", 2)
    for _ in range(6):
        world.stake()
        world.table.deal(BANKER_WINS)
    watch.catch_up()
    strays = Stray.objects.exclude(currency="")
    assert {one.currency: one.observed / one.deals for one in strays} == {
        "INR": 950,
        "FUN": 8550,
        "USD": 1900,
        "JPY": -300,
    }
