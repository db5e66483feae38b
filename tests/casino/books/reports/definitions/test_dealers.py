from datetime import UTC, datetime

from django.test import Client

from tests.support.people import staff
from tests.support.tables import BaccaratTable
from tests.support.trading import BANKER_WINS, TIE, correct


def test_each_dealers_deals_pace_voids_and_corrections(new_baccarat, manager, dealer, clock):
    clock.time = datetime(2025, 3, 10, 12, tzinfo=UTC)
    table, relief = new_baccarat(), staff("dealer", "relief")

    def deal(*, after, takes, by=dealer):
        clock.advance(seconds=after)
        table.dealer = dealer
        table.betting_deal()
        table.do(dealer, "close-betting")
        clock.advance(seconds=takes)
        table.dealer = by
        return table.deal(BANKER_WINS)

    misread = deal(after=0, takes=30)
    deal(after=60, takes=60)
    deal(after=600, takes=30)
    table.betting_deal()
    table.do(manager, "void", reason="Dropped card")
    deal(after=10, takes=80, by=relief)
    correct(table, misread, TIE)
    correct(table, misread, BANKER_WINS)
    automatic = new_baccarat(dealing="automatic")
    automatic.expire()

    names = ("dealer", "deals", "deals_an_hour", "seconds_a_deal", "voids", "corrected")
    assert [[row[name] for name in names] for row in manager.all("reports/dealers")] == [
        ["dealer", 3, 60, 40, 1, 1],
        ["relief", 1, 40, 80, 0, 0],
    ]
    assert manager.all("reports/dealers", table=automatic.id) == []


def test_staff_see_who_dealt_and_players_do_not(new_baccarat, manager, dealer, asha, admin_as):
    table, automatic = new_baccarat(), new_baccarat(dealing="automatic")
    table.wager(asha, banker=1000)
    deal = table.deal(BANKER_WINS)
    correct(table, deal, TIE)
    assert manager.get(f"deals/{deal}")["dealer"] == {"id": dealer.id, "username": "dealer"}
    assert manager.get(f"deals/{automatic.seen_by()['deal_id']}")["dealer"] is None
    assert "dealer" not in asha.get(f"deals/{deal}")
    browser = admin_as(manager)
    assert ("Dealt by", "dealer") in browser.get(f"/admin/tables/deal/{deal}/change/").context[
        "facts"
    ]
    assert ">dealer</td>" in browser.get("/admin/tables/deal/").text


def test_a_dealers_table_that_stands_still_shows_in_the_metrics(new_baccarat, clock, settings):
    settings.CASINO_METRICS_TOKEN = "t"
    table = new_baccarat()
    new_baccarat(opened=False), new_baccarat(dealing="automatic")

    def scraped():
        lines = Client().get("/metrics", headers={"Authorization": "Bearer t"}).text.splitlines()
        wanted = ("casino_dealer_table_idle", 'casino_alert{alert="table_standing_still"')
        return [float(line.split()[-1]) for line in lines if line.startswith(wanted)]

    clock.advance(minutes=30)
    assert scraped() == [1, 1800]
    table.deal(BANKER_WINS)
    clock.advance(minutes=1)
    assert scraped() == [0, 60]


def test_the_dealer_is_found_while_the_clock_runs(manager, dealer):
    table = BaccaratTable(manager, dealer, clock=None)
    for deal in (table.deal(BANKER_WINS), table.betting_deal()):
        assert manager.get(f"deals/{deal}")["dealer"]["id"] == dealer.id
