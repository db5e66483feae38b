from math import exp

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.fairness import cusum, watch
from casino.fairness.cusum import Odds
from casino.fairness.models import Stray, Watch
from casino.fairness.tasks import watch_the_odds
from casino.tables.models import Deal
from tests.support import odds
from tests.support.trading import BANKER_WINS


def test_under_the_true_odds_each_ratio_has_a_mean_of_one():
    """All that the rate of false alarms rests on."""
    chances = [(-100, 0.6), (0, 0.3), (800, 0.1)]
    ratios = [[exp(one) * p for one in Odds(chances).evidence(v)] for v, p in chances]
    assert list(map(sum, zip(*ratios, strict=True))) == pytest.approx([1] * len(cusum.LEANS))


@pytest.mark.slow
@pytest.mark.parametrize("decks", [1, 8])
def test_real_shoes_raise_no_more_false_alarms_than_is_stated(decks):
    found = odds.false_alarms(8000, decks, one_in=20)
    assert len(found) >= 7
    assert max(found.values()) <= 8000 / 20


@pytest.mark.parametrize(
    ("cheat", "measure"),
    [
        ({"dealing": odds.leaning_to_banker}, "Player wins"),
        ({"staking": odds.told_now_and_then}, "Players' net win on large stakes"),
    ],
)
def test_a_cheat_is_found(cheat, measure):
    assert measure in (one.measure for _, one in odds.alarms(1, 3000, **cheat))


def test_a_dealers_stacked_shoe_raises_the_alert(
    baccarat, asha, manager, dealer, clock, monkeypatch
):
    def shown(person):
        return [one["text"] for one in person.all("alerts") if "odds" in one["alert"]]

    monkeypatch.setattr(cusum, "RESULTS_PER_FALSE_ALARM", 2)
    for number in range(5):
        assert number > 3 or shown(manager) == []
        baccarat.wager(asha, banker=1000)
        watch_the_odds()  # which must leave the running deal for next time
        baccarat.deal(BANKER_WINS)
    baccarat.wager(asha, banker=9000)
    baccarat.do(manager, "void", reason="A card fell")
    watch_the_odds()
    banker, natural, net = (text.split(" up to")[0] for text in shown(manager))
    assert banker == "Banker wins at Baccarat came to 5 in 5 deals"
    assert natural == "Naturals at Baccarat came to 4 in 4 deals"
    assert net == "Players' net win at Baccarat came to 47.50 INR in 5 deals"
    assert shown(dealer) == []

    with CaptureQueriesContext(connection) as again:
        watch.catch_up()
    assert Stray.objects.count() == 3
    assert not any("tables_wager" in one["sql"] for one in again)
    clock.advance(days=7, seconds=1)
    manager.__init__(manager.user)
    assert shown(manager) == []


def test_the_first_look_goes_back_one_day(baccarat, clock):
    baccarat.deal(BANKER_WINS)
    clock.advance(hours=25)
    for person in (baccarat.manager, baccarat.dealer):
        person.__init__(person.user)
    last = baccarat.deal(BANKER_WINS)
    watch.catch_up()
    kept = Watch.objects.get()
    assert str(kept.last_deal) == last
    assert {one[1] for one in kept.tallies["by_measure"]["Banker wins "]} == {0, 1}


def test_a_damaged_deal_blinds_the_watch_to_no_other_table(new_baccarat, settings, caplog):
    assert settings.CELERY_BEAT_SCHEDULE["watch-the-odds"]["task"] == watch_the_odds.name
    deals = [new_baccarat(name=name).deal(BANKER_WINS) for name in "ABC"]
    Deal.objects.filter(id__in=deals[::2]).update(result={})
    watch_the_odds()
    assert str(Watch.objects.get().last_deal) == deals[1]
    assert caplog.text.count("cannot be held to its odds") == 2
