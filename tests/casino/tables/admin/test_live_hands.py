"""No page, and no address typed by hand, tells anything of a hand in play."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.adminkit.references import list_url, page_url
from casino.adminkit.templatetags.kit import card
from casino.tables import stories
from casino.tables.models import Deal, Event, Match, Table, Wager
from games.core.story import spoken
from tests.support.pages import Seen

HIDDEN_COLUMNS = re.compile(r'"tables_(event"\."(payload|salt)|table"\."snapshot|deal"\."cards)"')
PATHS = {
    "event": ["payload", "payload__hands__0__cards", "salt", "table__snapshot"],
    "table": ["snapshot", "events__payload__hands__0__cards", "events__salt"],
    "deal": ["cards", "table__snapshot", "table__events__payload"],
    "match": ["table__snapshot", "deals__cards"],
    "wager": ["table__snapshot", "deal__cards"],
}


@pytest.fixture
def live(rummy, asha, ravi):
    rummy.seat(asha, ravi)
    rummy.draw(rummy.on_turn)
    rummy.held = [card for one in (asha, ravi) for card in rummy.seen_by(one)["state"]["hand"]]
    return rummy


def drawn(codes):
    return {re.search(r'aria-label="([^"]*)"', card(code))[1] for code in codes}


@pytest.mark.parametrize("has_story", [True, False])
def test_not_even_a_superuser_sees_a_live_hand_or_its_salt(
    live, admin_as, administrator, monkeypatch, has_story
):
    if not has_story:
        monkeypatch.setattr(stories, "module_beside", lambda game, name: None)
    models = (Deal, Match, Wager, Event)
    urls = [page_url(m, id) for m in models for id in m.objects.values_list("id", flat=True)]
    client, hidden = admin_as(administrator), Event.objects.filter(deal_id__isnull=False)
    assert (len(live.held), len(hidden)) == (27, 2)
    for url in [*urls, *map(list_url, models)]:
        seen = Seen(client, url)
        assert not seen.cards & drawn(live.held)
        assert not set(re.findall(r"\w+[♠♥♦♣]?", seen.text)) & {*live.held, *map(spoken, live.held)}
        assert not any(event.salt in seen.whole for event in hidden)


def test_the_hands_and_salts_appear_once_the_deal_has_ended(live, admin_as, administrator, manager):
    live.do(manager, "void", reason="Drill")
    client, dealt = admin_as(administrator), Event.objects.get(type="hands_dealt")
    assert Seen(client, page_url(Deal, dealt.deal_id)).cards >= drawn(live.held)
    assert dealt.salt in Seen(client, page_url(Event, dealt.id)).text


@pytest.mark.parametrize("model", [Event, Table, Deal, Match, Wager])
def test_no_lookup_search_or_ordering_reaches_a_hidden_column(live, admin_as, administrator, model):
    client, held = admin_as(administrator), live.held[0]
    probes = [{f"{path}__icontains": held} for path in PATHS[model._meta.model_name]]
    probes += [{"q": held}, {"o": "1.2.3.4.5.6.7.8.9"}, {"o": "payload"}, {"_to_field": "salt"}]
    for probe in probes:
        with CaptureQueriesContext(connection) as made:
            assert client.get(list_url(model), probe).status_code in (200, 302, 400)
        for query in made:
            assert not HIDDEN_COLUMNS.search(query["sql"].partition(" FROM ")[2]), probe


def test_djangos_own_form_is_not_served_for_any_spelling_of_an_id(live, admin_as, administrator):
    client, dealt = admin_as(administrator), Event.objects.get(type="hands_dealt")
    for tail in (f"{dealt.id.hex}/change/", f"{str(dealt.id).upper()}/change/", f"{dealt.id}/"):
        assert client.get(list_url(Event) + tail, follow=True).status_code == 404
    assert client.post(page_url(Event, dealt.id)).status_code == 405
