from types import ModuleType

import pytest
from django.urls import include, path

from casino import urls
from casino.audit.checks.runs import run_audit, verdict_of
from casino.tables.api.actions import action_routes
from tests.support.tables import ApiTable


class CoinTable(ApiTable):
    game = "coin"


@pytest.fixture
def coin(settings, manager, clock):
    settings.CASINO_GAMES = [*settings.CASINO_GAMES, "tests.support.coin_toss.COIN_TOSS"]
    # Routes are made at start-up, which for the site's own has passed.
    restarted = ModuleType("restarted")
    restarted.urlpatterns = [*urls.urlpatterns, path("api/v1/", include(action_routes()))]
    settings.ROOT_URLCONF = restarted
    return CoinTable(manager, clock)


def test_a_game_that_is_only_registered_plays_settles_and_passes_the_audit(
    coin, asha, ravi, manager, admin_as
):
    deal_id = coin.do(asha, "call", side="heads", amount=700)["deal_id"]
    coin.do(ravi, "call", side="tails", amount=700)
    assert coin.refusal(asha, "call", side="tails", amount=1) == (409, "already_called")
    coin.expire()
    heads = asha.get(f"deals/{deal_id}")["result"]["last_side"] == "heads"
    assert (asha.net, ravi.net) == ((700, -700) if heads else (-700, 700))

    coin.do(asha, "call", side="heads", amount=50)
    coin.do(manager, "void", reason="A bent coin")
    assert asha.net + ravi.net == 0
    assert verdict_of(run_audit()).sound
    for page in (f"table/{coin.id}", f"deal/{deal_id}"):
        assert admin_as(manager).get(f"/admin/tables/{page}/change/").status_code == 200
