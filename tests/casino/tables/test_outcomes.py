from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.pages import Seen

DEALS, MATCHES = "/admin/tables/deal/", "/admin/tables/match/"


def test_a_drop_for_missed_turns_shows_in_that_players_lists_alone(
    admin_as, manager, abandoned_deal, asha, ravi
):
    def lists_of(player):
        client = admin_as(manager)
        own_page = Seen(client, f"/admin/players/player/{player.id}/change/")
        return [own_page.text, *(Seen(client, u, player=player.id).text for u in (MATCHES, DEALS))]

    page, matches, deals = lists_of(ravi)
    [points] = [
        one["points"] for one in abandoned_deal.result["scores"] if one["player"] == ravi.id
    ]
    assert "Lost Place 2 of 2. Dropped for missed turns in deal 1" in page
    assert f"Lost {-ravi.net / 100:.2f} INR Place 2 of 2. Dropped for missed turns" in matches
    assert f"Dropped for missed turns, with {points} points" in deals
    page, matches, deals = lists_of(asha)
    assert "Dropped" not in page + matches + deals
    assert f"Won {asha.net / 100:.2f} INR Place 1 of 2" in matches
    assert "Won" in deals


def test_a_deals_outcome_is_the_players_own_net_as_corrected(
    admin_as, manager, corrected_deal, baccarat, asha, ravi
):
    client = admin_as(manager)
    assert "Lost 12.00 INR" in Seen(client, DEALS, player=asha.id).text
    assert "Won 3.00 INR" in Seen(client, DEALS, player=ravi.id).text
    baccarat.wager(asha, banker=1000)
    assert "In play" in Seen(client, DEALS, player=asha.id).text
    baccarat.do(manager, "void", reason="A card fell")
    assert "Refunded" in Seen(client, DEALS, player=asha.id).text


def test_outcomes_cost_no_query_per_row(admin_as, manager, baccarat, rummy, asha, ravi):
    client = admin_as(manager)
    urls = [f"{url}?player={asha.id}" for url in (DEALS, MATCHES)]
    urls.append(f"/admin/players/player/{asha.id}/change/")

    def queries_after_more_play():
        baccarat.wager(asha, banker=1000)
        baccarat.deal("9S 9H KD QC")
        rummy.seat(asha, ravi)
        rummy.do(manager, "void", reason="Again")
        with CaptureQueriesContext(connection) as queries:
            for url in urls:
                Seen(client, url)
        return len(queries)

    assert queries_after_more_play() == queries_after_more_play()
