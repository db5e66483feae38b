"""Side bets, no-commission Banker and the cap, through the API, the admin and the audit."""

import re
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.audit.checks.runs import run_audit
from casino.play import pay_table_module
from casino.tables.models import Deal, Table
from games.baccarat.rules import STANDARD_SPOTS, SideBet
from tests.support.admin_forms import filled_in, said, send
from tests.support.people import problem

ALL = [one.value for one in SideBet]
NEW = "/admin/tables/table/add/baccarat/INR/"
BANKER_WINS_ON_6_WITH_A_PERFECT_PAIR = "KS 3H QD 3H 2S"


def test_the_clients_pay_table_is_the_servers():
    copy = Path(pay_table_module.__file__).parent / "static/play/baccarat/pay-table.js"
    assert copy.read_text() == pay_table_module.source() + "\n", "Run `make schema`."


def test_a_default_table_has_five_spots_and_no_cap(baccarat, asha):
    table = asha.get(baccarat.route)
    assert list(table["house_edge"]) == list(table["state"]["totals"]) == list(STANDARD_SPOTS)
    assert (table["rules"]["side_bets"], table["rules"]["max_exposure"]) == ([], None)
    refused = asha.request("POST", f"{baccarat.route}/wagers", baccarat.slip(either_pair=100))
    assert problem(refused)[:2] == (409, "spot_not_offered")


def test_the_odds_route_takes_both_settings(asha):
    odds = asha.get("baccarat/odds?banker_six_pays_half=true&side_bets=either_pair,%20player_bonus")
    edges = {spot: round(edge, 6) for spot, edge in odds["house_edge"].items()}
    assert edges.keys() == {*STANDARD_SPOTS, "pair", "either_pair", "player_bonus"}
    assert (edges["banker"], edges["player_bonus"]) == (0.014581, 0.026517)
    refused = asha.request("GET", "baccarat/odds?side_bets=either_pair,dragon")
    assert problem(refused)[:2] == (400, "invalid_choice")


def test_side_bets_are_paid_explained_reported_and_audited(new_baccarat, asha, auditor, admin_as):
    table = new_baccarat(side_bets=ALL, banker_six_pays_half=True, max_exposure=100_000)
    table.wager(asha, banker=1000, perfect_pair=1000, banker_bonus=1000, player_bonus=1000)
    table.deal(BANKER_WINS_ON_6_WITH_A_PERFECT_PAIR)
    assert asha.net == 500 + 25_000 + 1000 - 1000

    page = admin_as(auditor).get(f"/admin/tables/deal/{Deal.objects.get().id}/change/").text
    for words in ("At 1 to 2", "One of them is a pair of one suit. At 25 to 1", "The margin is 4."):
        assert words in page
    [row] = auditor.all("reports/tables")
    assert row["pay_table"] == (
        "8-deck, standard, no commission, Banker 6 pays 1:2, tie 8:1, pair 11:1, "
        "player bonus, banker bonus, either pair, perfect pair"
    )
    assert row["theoretical_revenue"] == round(14.581 + 130.294 + 93.731 + 26.517)
    assert len(auditor.all(row["links"]["turnover"])) == 4
    assert run_audit().sound


def test_a_pay_table_keeps_the_id_that_it_had_without_the_newer_settings(
    new_baccarat, asha, auditor, as_owner
):
    def pay_tables():
        return {(row["pay_table_id"], row["pay_table"]) for row in auditor.all("reports/tables")}

    table = new_baccarat(max_exposure=50_000, side_bets_until_deal=60)
    table.wager(asha, banker=1000)
    table.deal(BANKER_WINS_ON_6_WITH_A_PERFECT_PAIR)
    [today] = pay_tables()
    newer = "{banker_six_pays_half,side_bets,side_bets_until_deal,max_exposure}"
    as_owner(f"UPDATE tables_deal SET rules = rules - '{newer}'::text[]")
    assert pay_tables() == {today}


def test_the_cap_adds_no_query_to_a_wager(new_baccarat, asha, ravi):
    def queries(**rules):
        table = new_baccarat(**rules)
        table.wager(ravi, tie=100)
        slip = table.slip(tie=100)
        with CaptureQueriesContext(connection) as seen:
            asha.post(f"{table.route}/wagers", **slip)
        return len(seen)

    queries()
    assert queries(max_exposure=10_000) == queries() > 0


def test_the_form_shows_each_edge_and_a_cap_for_what_is_typed(admin_as, manager):
    client = admin_as(manager)
    page = client.get(NEW)
    assert 'name="max_exposure" value="96,000.00"' in page.text
    form = filled_in(page, name="Salon", side_bets=ALL, banker_six_pays_half="on")
    shown = client.post(NEW, form, headers={"HX-Request": "true"}).text
    for figure in ("1.4581%", "2.6517%", "9.3731%", "13.7099%", "13.0294%", "2,76,000.00 INR"):
        assert figure in shown
    client.post(NEW, form)
    table = Table.objects.get()
    assert list(table.state.rules.side_bets) == ALL

    settings = f"/admin/tables/table/{table.id}/settings/"
    assert "No setting was changed" in said(send(client, settings, reason="Same"))
    page = send(client, settings, side_bets=[], max_exposure="", reason="Plain")
    assert ("Side bets", "None", None) in page.context["settings"]
    assert Table.objects.get().state.rules.max_exposure is None


@pytest.mark.parametrize("page", ["tables/exposure/", "tables/table/{}/change/"])
def test_exposure_is_live_on_the_floor_and_the_tables_page(
    new_baccarat, rummy, asha, manager, admin_as, page
):
    table = new_baccarat(max_exposure=500_000)
    client, url = admin_as(manager), f"/admin/{page.format(table.id)}"
    table.betting_deal()
    seen = {"X-Revision": re.search(r'data-revision="(.*?)"', client.get(url).text)[1]}
    assert client.get(url, headers=seen).status_code == 204
    table.wager(asha, player_pair=1000, tie=100, banker=200)
    fresh = client.get(url, headers=seen).text
    assert all(figure in fresh for figure in ("118.00 INR", "5,000.00 INR"))
    assert all("118.00 INR" in client.get(f"/admin/{one}").text for one in ("", "tables/table/"))


def test_a_program_reads_exposure(new_baccarat, rummy, asha, manager):
    table = new_baccarat(max_exposure=500_000)
    table.wager(asha, player=1000, banker=400)
    exposure = manager.get(f"{table.route}/exposure")
    assert exposure == {"wins": 1000, "net_loss": 600, "cap": 500_000, "currencies": {}}
    assert problem(manager.request("GET", f"{rummy.route}/exposure"))[:2] == (404, "no_exposure")
