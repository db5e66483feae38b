import msgspec
import pytest

from games.baccarat.commands import PlaceWagers
from games.baccarat.game import BACCARAT
from games.baccarat.rules import BaccaratRules
from games.core.commands import Pause
from games.core.lifecycle import parse_rules
from games.core.parsing import parse
from games.core.refusals import Forbidden, Malformed
from tests.games.baccarat.baccarat_table import TIE, BaccaratTable
from tests.support.memory import DEALER, MANAGER


@pytest.mark.parametrize(
    ("settings", "code", "attr"),
    [
        ({"stake_step": 10}, "fractional_commission", "stake_step"),
        ({"commission_bp": 250}, "fractional_commission", "stake_step"),
        ({"min_stake": 500, "max_stake": 400}, "no_stake_fits", "max_stake"),
        ({"min_stake": 110, "max_side_stake": 190}, "no_stake_fits", "max_side_stake"),
        ({"tableau": "inverted"}, "negative_edge", "allow_negative_edge"),
        ({"commission_bp": 0}, "negative_edge", "allow_negative_edge"),
        ({"tie_pays": 10}, "negative_edge", "allow_negative_edge"),
        ({"pair_pays": 13}, "negative_edge", "allow_negative_edge"),
        ({"decks": 0}, "min_value", "decks"),
        ({"decks": 9}, "max_value", "decks"),
        ({"betting_seconds": 0}, "min_value", "betting_seconds"),
        ({"dealing": "live"}, "invalid_choice", "dealing"),
        ({"deck": 6}, "unknown_field", "deck"),
    ],
)
def test_settings_that_do_not_fit_are_malformed(settings, code, attr):
    with pytest.raises(Malformed) as caught:
        parse_rules(BACCARAT, settings)
    assert (caught.value.code, caught.value.attr) == (code, attr)


def test_settings_that_favour_the_bettor_say_by_how_much_and_can_be_allowed():
    with pytest.raises(Malformed, match=r"backs player by 2\.30%"):
        parse_rules(BACCARAT, {"tableau": "inverted"})
    allowed = parse_rules(BACCARAT, {"tableau": "inverted", "allow_negative_edge": True})
    assert allowed.tableau == "inverted"


def test_every_setting_is_labelled_and_every_number_bounded():
    settings = msgspec.json.schema(BaccaratRules)["$defs"]["BaccaratRules"]["properties"]
    for setting in settings.values():
        assert {"title", "description"} <= setting.keys()
        assert setting.get("type") != "integer" or {"minimum", "maximum"} <= setting.keys()


@pytest.mark.parametrize(
    ("wagers", "code"),
    [
        ([{"spot": "banker", "amount": 0}], "min_value"),
        ([{"spot": "banker", "amount": -100}], "min_value"),
        ([{"spot": "banker", "amount": 100.5}], "invalid"),
        ([{"spot": "banker", "amount": "100"}], "invalid"),
        ([{"spot": "banker", "amount": True}], "invalid"),
        ([{"spot": "banker", "amount": 10**30}], "max_value"),
        ([{"spot": "dragon", "amount": 100}], "invalid_choice"),
        ([{"spot": "banker"}], "required"),
        ([], "min_length"),
        ([{"spot": "banker", "amount": 100}] * 21, "max_length"),
    ],
)
def test_a_slip_that_could_never_be_right_is_malformed(wagers, code):
    with pytest.raises(Malformed) as caught:
        parse({"deal_id": "deal", "wagers": wagers}, PlaceWagers)
    assert caught.value.code == code


def test_a_slip_is_accepted_whole_or_not_at_all(table, asha):
    with table.refuses("stake_off_step") as caught:
        table.wager(asha, player=100, banker=150)
    assert caught.value.detail == "Stake 1.50 INR on banker is not a multiple of 1.00 INR."
    assert caught.value.attr == "wagers.1.amount"
    with table.refuses("insufficient_funds"):
        table.wager(asha, player=60_000, banker=60_000)


@pytest.mark.parametrize(
    ("spot", "most"),
    [
        ("player", 1_000_000),
        ("banker", 1_000_000),
        ("tie", 100_000),
        ("player_pair", 100_000),
        ("banker_pair", 100_000),
    ],
)
def test_the_maximum_applies_to_one_players_total_on_one_spot(table, ravi, spot, most):
    whale = table.player("whale", 10**7)
    with table.refuses("stake_above_maximum"):
        table.slip(whale, (spot, most), (spot, 100))
    table.slip(whale, (spot, most - 100), (spot, 100))
    with table.refuses("stake_above_maximum"):
        table.slip(whale, (spot, 100))
    table.slip(ravi, (spot, 100))
    assert table.view(ravi).totals[spot] == most + 100


def test_the_minimum_applies_to_the_total_even_after_a_cancellation():
    table = BaccaratTable(min_stake=500)
    asha = table.player("asha")
    with table.refuses("stake_below_minimum"):
        table.wager(asha, banker=400)
    first, second, _ = table.slip(asha, ("banker", 300), ("banker", 300), ("banker", 200))
    table.wager(asha, tie=500)
    table.cancel(asha, first)
    assert table.net(asha) == -1000
    table.cancel(asha, second)
    assert table.net(asha) == -500
    assert [wager.spot for wager in table.view(asha).wagers] == ["tie"]


def test_a_player_holds_at_most_a_hundred_wagers_in_a_deal(table, asha):
    for _ in range(5):
        table.slip(asha, *[("player", 100)] * 20)
    with table.refuses("too_many_wagers"):
        table.wager(asha, banker=100)


def test_a_wager_is_cancelled_once_and_only_by_its_player(table, asha, ravi):
    wager_id, _ = table.wager(asha, banker=1000, tie=100)
    table.wager(ravi, banker=100)
    with table.refuses("unknown_wager"):
        table.cancel(ravi, wager_id)
    table.cancel(asha, wager_id)
    with table.refuses("unknown_wager"):
        table.cancel(asha, wager_id)
    assert (table.net(asha), table.view(asha).totals["banker"]) == (-100, 100)


def test_a_paused_table_takes_no_wager_but_gives_one_back(table, asha):
    (wager_id,) = table.wager(asha, banker=1000)
    table.send(MANAGER, Pause())
    with table.refuses("table_paused"):
        table.wager(asha, banker=100)
    table.cancel(asha, wager_id)
    assert table.net(asha) == 0


def test_once_betting_closes_no_wager_comes_or_goes(table, asha):
    (wager_id,) = table.wager(asha, banker=1000)
    table.expire()
    with table.refuses("betting_closed"):
        table.wager(asha, banker=100)
    with table.refuses("betting_closed"):
        table.cancel(asha, wager_id)


def test_a_late_wager_never_lands_on_the_next_deal(table, asha):
    earlier = table.deal(TIE)
    table.open_betting()
    with table.refuses("betting_closed"):
        table.slip(asha, ("banker", 100), deal_id=earlier)


def test_staff_cannot_wager(table):
    with table.refuses("permission_denied", Forbidden):
        table.wager(DEALER, banker=100)
