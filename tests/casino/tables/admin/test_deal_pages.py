from uuid import uuid4

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from casino.adminkit import values
from casino.adminkit.references import list_url, page_url
from casino.tables import stories
from casino.tables.admin import deal_pages
from casino.tables.models import Deal, Event, Match, Shuffle, Wager
from games.core.money import format_money
from ledger.models import Entry, Transaction
from tests.support.pages import Seen
from tests.support.people import UserFactory
from tests.support.trading import BANKER_WINS, PLAYER_WINS, correct


def page(client, record, **parameters):
    return Seen(client, page_url(type(record), record.pk), **parameters)


def test_a_deal_shows_its_correction_with_before_after_and_approver(
    corrected_deal, admin_as, manager
):
    seen = page(admin_as(manager), corrected_deal)
    assert "Asked for by dealer Approved by manager Reason <b>Misread</b>" in seen.text
    assert "Before Banker wins, 9 to 5, with a natural. Players were paid 19.50 INR" in seen.text
    assert "After Player wins, 9 to 5, with a natural. Players were paid 6.00 INR" in seen.text
    assert "3 wagers · 15.00 INR staked · 6.00 INR paid or returned" in seen.text
    assert seen.cards == {"9 of spades", "2 of hearts", "king of diamonds", "3 of clubs"}
    assert "<b>Misread" not in seen.whole


def test_only_those_who_may_ask_for_a_correction_get_its_button(
    corrected_deal, admin_as, dealer, auditor
):
    button = reverse("admin:baccarat_correct", args=[corrected_deal.id])
    assert button in page(admin_as(dealer), corrected_deal).links
    assert button not in page(admin_as(auditor), corrected_deal).links


def test_a_deal_links_to_its_events_and_entries_and_each_links_back(
    corrected_deal, abandoned_deal, admin_as, manager
):
    client = admin_as(manager)
    for deal, entries in ((corrected_deal, 34), (abandoned_deal, 2)):
        back, links = page_url(Deal, deal.id), page(client, deal).links
        for model in (Event, Transaction, Entry):
            assert list_url(model, deal=deal.id) in links
            listed = Seen(client, list_url(model, deal=deal.id))
            assert back in listed.links
            assert back in page(client, listed.rows[0]).links
            assert back in page(client, listed.rows[-1]).links
        assert len(listed.rows) == entries


def test_a_wager_shows_its_working_and_only_its_own_transactions(corrected_deal, admin_as, manager):
    wager = Wager.objects.get(spot="banker")
    seen = page(admin_as(manager), wager)
    assert "Commission is 5% of 10.00 INR = 0.50 INR." in seen.text
    kinds = [one.kind for one in seen.response.context["transactions"]]
    assert kinds == ["stake", "settlement", "correction"]


def test_a_match_links_to_its_deals_and_works_out_the_prize(abandoned_deal, admin_as, manager):
    seen = page(admin_as(manager), abandoned_deal.match)
    assert page_url(Deal, abandoned_deal.id) in seen.links
    assert "asha wins the match, and 18.00 INR." in seen.text
    assert "The rake is 10% of 20.00 INR, rounded down = 2.00 INR." in seen.text


def test_the_proof_of_the_shuffle_passes_and_fails_with_another_secret(
    abandoned_deal, admin_as, manager
):
    client = admin_as(manager)
    text = page(client, abandoned_deal).text
    assert "The system acted for an absent player 4 times." in text
    assert abandoned_deal.shuffle.secret in text
    assert "secret is the commitment" in text
    assert "gives this deal's cards" in text
    Shuffle.objects.filter(id=abandoned_deal.shuffle_id).update(secret="00" * 32)
    text = page(client, abandoned_deal).text
    assert "secret is not the commitment" in text
    assert "gives other cards" in text


def test_wagers_and_payouts_come_a_page_at_a_time(corrected_deal, admin_as, manager, monkeypatch):
    monkeypatch.setattr(deal_pages, "PAGE_WAGERS", 2)
    monkeypatch.setattr(values, "PAGE_ROWS", 2)
    client, settled = admin_as(manager), Event.objects.get(type="deal_settled")

    def spots(**parameters):
        rows = page(client, corrected_deal, **parameters).response.context["wager_page"]
        return [wager.spot for wager in rows]

    assert (spots(), spots(p=2), spots(p="x")) == (["banker", "tie"], ["player"], ["banker", "tie"])
    assert spots(player=" RAVI ") == ["player"]
    first, second = page(client, settled).text, page(client, settled, p=2).text
    assert ("asha" in first, "ravi" in first, "Later rows" in first) == (True, False, True)
    assert ("asha" in second, "ravi" in second, "Later rows" in second) == (False, True, False)


def test_a_deal_takes_as_many_queries_with_many_wagers_as_with_one(
    baccarat, new_player, admin_as, manager
):
    def queries(players):
        for _ in range(players):
            baccarat.wager(new_player(), banker=100, tie=100)
        deal, client = Deal(id=baccarat.deal("2H 9S 3C KD")), admin_as(manager)
        with CaptureQueriesContext(connection) as made:
            page(client, deal)
        return len(made)

    assert queries(1) == queries(6)


def test_a_game_without_a_story_gets_a_plain_page(abandoned_deal, admin_as, manager, monkeypatch):
    monkeypatch.setattr(stories, "module_beside", lambda game, name: None)
    client = admin_as(manager)
    seen = page(client, abandoned_deal)
    assert "Hands dealt" in seen.text
    assert "Winner asha" in seen.text
    assert len(seen.cards) >= 26
    assert "Prize 18.00 INR" in page(client, abandoned_deal.match).text
    assert "Stake 10.00 INR" in page(client, abandoned_deal.match.wagers.first()).text


def test_every_event_reads_as_labelled_values_with_names_and_major_units(
    corrected_deal, abandoned_deal, admin_as, auditor, asha, dealer
):
    client = admin_as(auditor)
    texts = {e.type: page(client, e).text for e in Event.objects.order_by("type").distinct("type")}
    for text in texts.values():
        assert not any(raw in text for raw in ('{"', "{'", "['", '["', asha.id, dealer.id))
    assert "Entry fee 10.00 INR" in texts["match_opened"]
    assert "Winner asha" in texts["match_finished"]
    assert "Prize 18.00 INR Rake 2.00 INR" in texts["match_finished"]
    assert "Reason <b>Misread</b> Requested by dealer" in texts["deal_corrected"]
    assert "By The system" in texts["turn_missed"]


def test_only_an_auditor_sees_hashes_and_who_caused_an_event(
    corrected_deal, admin_as, manager, auditor
):
    event = Event.objects.get(type="deal_settled")
    for person, allowed in ((auditor, True), (manager, False)):
        client = admin_as(person)
        text = page(client, event).text
        assert [part in text for part in (event.hash, event.salt, "By dealer")] == [allowed] * 3
        assert ("dealer" in Seen(client, list_url(Event)).text) == allowed


@pytest.mark.parametrize(
    "only", ["deal", "match", "wager", "event", "transaction", "entry", "account"]
)
def test_every_link_leads_to_a_page_that_its_reader_may_open(
    corrected_deal, abandoned_deal, admin_as, only
):
    permission = Permission.objects.get(codename=f"view_{only}")
    user = UserFactory(is_staff=True)
    user.user_permissions.add(permission)
    client, model = admin_as(user), permission.content_type.model_class()
    listed = Seen(client, list_url(model))
    seen = page(client, listed.rows[1 % len(listed.rows)])
    assert {url: client.get(url).status_code for url in seen.links} == dict.fromkeys(
        seen.links, 200
    )


def test_a_dealer_sees_the_cards_but_nobodys_wagers(corrected_deal, admin_as, dealer):
    seen = page(admin_as(dealer), corrected_deal)
    assert seen.cards
    assert "asha" not in seen.text


def test_a_missing_record_is_not_found(admin_as, manager):
    for model, id in ((Deal, uuid4()), (Match, uuid4()), (Entry, 10**30)):
        assert admin_as(manager).get(page_url(model, id)).status_code == 404


def test_a_game_without_a_story_shows_its_results_by_their_types(
    corrected_deal, abandoned_deal, admin_as, manager, monkeypatch
):
    monkeypatch.setattr("casino.tables.stories.storyteller", lambda game: None)
    client, match = admin_as(manager), abandoned_deal.match
    assert f"Prize {format_money(match.summary['prize'], 'INR')}" in page(client, match).text
    assert "Corrections 1" in page(client, corrected_deal).text
    assert "Winner asha" in page(client, abandoned_deal).text


def test_a_story_has_the_pauses_of_its_own_deal_and_no_others(
    baccarat, rummy, asha, ravi, manager, admin_as
):
    def pause(table, reason):
        table.do(manager, "pause", reason=reason)
        table.do(manager, "resume")

    def story(id, kind="deal"):
        return Seen(admin_as(manager), f"/admin/tables/{kind}/{id}/change/").text

    pause(baccarat, "Before")
    baccarat.betting_deal()
    pause(baccarat, "A card fell")
    deal_id = baccarat.deal(BANKER_WINS)
    pause(baccarat, "Afterwards")
    correct(baccarat, deal_id, PLAYER_WINS)
    told = story(deal_id)
    steps = ["Betting opens", "stops. Reason: A card fell", "is resumed", "Betting closes"]
    assert sorted(steps, key=told.index) == steps
    assert ("Reason: Before" in told, "Afterwards" in told) == (False, False)

    match_id = rummy.seat(asha, ravi)
    pause(rummy, "A dispute")
    assert "Reason: A dispute" in story(rummy.seen_by()["deal_id"])
    assert "Reason: A dispute" in story(match_id, "match")
