import random
from contextlib import suppress
from datetime import timedelta

import pytest

from games.baccarat.cards.tableau import lay_out
from games.baccarat.commands import NewShoe
from games.baccarat.events import DealCorrected, DealSettled, DealVoided, ShoeEnded, ShoeStarted
from games.baccarat.game import BACCARAT
from games.baccarat.rules import SideBet, Spot
from games.core.actors import SYSTEM
from games.core.cards import DECK
from games.core.commands import AddSeed, ChangeRules, Close, Expire, Open, Pause, Resume, Void
from games.core.events import ShuffleRetired
from games.core.records import WagerClosed, WagerOpened
from games.core.refusals import Refused
from tests.games.baccarat.baccarat_table import TIE, BaccaratTable
from tests.support.memory import DEALER, MANAGER


def seconds_left(table):
    return (table.state.deadline - table.now) / timedelta(seconds=1)


def assert_closed(table):
    assert (table.state.status, table.play.phase) == ("closed", "idle")
    assert (table.state.countdown, table.state.deadline, table.state.time_left) == (None,) * 3
    assert table.play.shoe_in_use is None


def test_an_automatic_table_takes_wagers_deals_pauses_and_goes_on():
    table = BaccaratTable()
    first = table.play.deal_id
    assert (table.play.phase, seconds_left(table)) == ("betting", 15)
    table.wait(10)
    table.wager(table.player("asha"), player=100)
    assert seconds_left(table) == 5
    table.expire()
    summary = BACCARAT.summary(table.state)
    assert (summary.deal_id, summary.last_deal_id, table.open_wagers) == (None, first, {})
    assert (table.play.phase, seconds_left(table)) == ("interval", 5)
    table.expire()
    assert (table.play.phase, table.play.deal_number, seconds_left(table)) == ("betting", 2, 15)


def test_with_no_pause_betting_opens_at_settlement_even_across_shoes():
    table = BaccaratTable(pause_seconds=0, decks=1)
    for number in range(2, 14):
        table.expire()
        assert (table.play.deal_number, seconds_left(table)) == (number, 15)
    assert table.play.shoe.number > 1


def test_an_outage_never_lengthens_betting(table):
    table.send(SYSTEM, Expire(interrupted=True))
    assert table.play.phase == "dealing"


def test_closing_lets_the_deal_finish_then_ends_the_shoe_and_publishes_its_secret():
    table = BaccaratTable()
    table.send(MANAGER, Close())
    table.wager(table.player("asha"), player=100)
    assert (table.state.status, seconds_left(table)) == ("closing", 15)
    table.expire()
    assert_closed(table)
    assert len(table.all(DealSettled)[0].payouts) == 1
    assert table.all(ShuffleRetired)[0].secret == table.vault.secret(table.play.shoe.commitment)


@pytest.mark.parametrize("first", [[], [Pause()]], ids=["open", "paused"])
def test_closing_between_deals_is_immediate(first):
    table = BaccaratTable()
    table.expire()
    for command in (*first, Close()):
        table.send(MANAGER, command)
    assert_closed(table)


def test_a_closing_table_waits_for_the_dealers_cards(table):
    table.close_betting()
    table.send(MANAGER, Close())
    assert table.legal_actions(DEALER) == ["cards", "preview"]
    table.enter(TIE)
    assert_closed(table)


def test_opening_a_closing_table_keeps_its_deal_and_shoe():
    table = BaccaratTable()
    table.send(MANAGER, Close())
    table.send(MANAGER, Open())
    table.expire()
    assert (table.state.status, table.play.shoe_in_use.number) == ("open", 1)


@pytest.mark.parametrize("dealing", ["automatic", "dealer"])
def test_a_table_opened_again_starts_a_new_shoe(dealing):
    table = BaccaratTable(dealing=dealing)
    table.send(MANAGER, Close())
    if table.play.deal_id:
        table.expire()
    table.send(MANAGER, Open())
    assert (table.play.shoe_in_use.number, table.play.shoe.beads) == (2, ())


def test_a_void_returns_every_stake_and_ends_an_automatic_shoe():
    table = BaccaratTable()
    asha, ravi = table.player("asha"), table.player("ravi")
    table.wager(asha, banker=1000, tie=100)
    table.wager(ravi, player_pair=200)
    table.send(MANAGER, Void("Stream lost"))
    assert (table.net(asha), table.net(ravi), table.open_wagers) == (0, 0, {})
    assert table.all(ShoeEnded) == [ShoeEnded(1, "void")]
    table.expire()
    assert (table.play.shoe.number, table.play.phase) == (2, "betting")


@pytest.mark.parametrize("first", [[], [Pause()]], ids=["open", "paused"])
@pytest.mark.parametrize("pause_seconds", [0, 5])
def test_a_table_can_be_voided_and_closed_with_no_secret_readable(first, pause_seconds):
    table = BaccaratTable(pause_seconds=pause_seconds)
    asha = table.player("asha")
    table.wager(asha, banker=1000)
    table.vault.secrets.clear()
    for command in (*first, Void("Key lost"), Close()):
        table.send(MANAGER, command)
    assert (table.net(asha), table.all(ShuffleRetired)[0].secret) == (0, None)
    assert_closed(table)


def test_new_settings_take_effect_from_the_next_shoe(table, asha):
    table.send(MANAGER, ChangeRules(changes={"tie_pays": 9}))
    for net in (800, 1600):
        table.wager(asha, tie=100)
        table.deal(TIE)
        assert (table.net(asha), table.view(asha).rules.tie_pays) == (net, 8)
        table.open_betting()
    table.deal(TIE)
    table.send(DEALER, NewShoe())
    table.open_betting()
    table.wager(asha, tie=100)
    table.deal(TIE)
    assert table.net(asha) == 2500


def test_the_way_of_dealing_switches_with_the_shoe():
    table = BaccaratTable(decks=1)
    table.send(MANAGER, ChangeRules(changes={"dealing": "dealer"}))
    assert table.legal_actions(DEALER) == []
    table.finish_shoe()
    assert table.legal_actions(DEALER) == []
    with table.refuses("no_shoe"):
        table.open_betting()
    table.expire()
    assert (table.play.shoe.commitment, table.state.deadline) == (None, None)
    table.send(MANAGER, ChangeRules(changes={"dealing": "automatic"}))
    table.deal(TIE)
    table.send(DEALER, NewShoe())
    assert (table.play.shoe.number, table.play.phase, seconds_left(table)) == (3, "betting", 15)
    assert table.faults() == []


def play_at_random(table, players, dice):
    player, settled = dice.choice(players), table.all(DealSettled)
    cards = " ".join(lay_out(table.play.shoe.rules.tableau, dice.sample(DECK, 6)).cards)
    stakes = [(dice.choice(list(Spot)), dice.randint(2, 12) * 50) for _ in range(2)]
    changes = {
        "dealing": dice.choice(["automatic", "dealer"]),
        "decks": (decks := dice.randint(1, 2)),
        "tableau": dice.choice(["standard", "inverted"]),
        "commission_bp": dice.choice([0, 400, 500]),
        "min_stake": dice.choice([100, 300]),
        "banker_six_pays_half": dice.random() < 0.3,
        "side_bets": dice.sample(list(SideBet), 3) if decks > 1 else ["either_pair"],
        "side_bets_until_deal": dice.choice([None, 5]),
        "max_exposure": dice.choice([None, 20_000]),
        "pause_seconds": dice.choice([0, 5]),
    }
    managing = [Open(), Open(), Pause(), Resume(), Resume(), Close(), Void("Test")]
    held = table.wagers_of(player.id)
    moves = {
        lambda: table.slip(player, *stakes): 16,
        lambda: held and table.cancel(player, dice.choice(held).id): 2,
        lambda: table.state.deadline and table.expire(): 6,
        lambda: table.send(player, AddSeed(cards)): 1,
        lambda: table.send(MANAGER, dice.choice(managing)): 3,
        lambda: table.send(MANAGER, ChangeRules(changes=changes)): 1,
        table.open_betting: 4,
        lambda: table.enter(cards): 6,
        lambda: table.send(DEALER, NewShoe()): 1,
        lambda: settled and table.correct(dice.choice(settled).deal_id, cards): 2,
    }
    with suppress(Refused):
        dice.choices(list(moves), list(moves.values()))[0]()


@pytest.mark.parametrize("seed", range(4))
def test_random_play_conserves_money_and_satisfies_the_referee(seed):
    table, dice = BaccaratTable(seed, allow_negative_edge=True, decks=1), random.Random(seed)
    funds = {"asha": 2_000, "ravi": 5_000, "meera": 50_000}
    players = [table.player(name, balance) for name, balance in funds.items()]
    for _ in range(3000):
        play_at_random(table, players, dice)
        in_play = sum(wager.amount for wager in table.all_wagers())
        assert table.ledger[table.books.stakes] == sum(table.play.totals.values()) == in_play
        if table.state.status == "closed":
            assert_closed(table)

    closed = {record.id: record for record in table.records if isinstance(record, WagerClosed)}
    for wager in (record for record in table.records if isinstance(record, WagerOpened)):
        funds[wager.player] += (closed[wager.id].payout if wager.id in closed else 0) - wager.amount
    for player in players:
        debt = -table.ledger[table.books.receivable(player.id)]
        assert table.balance(player) - debt == funds[player.id]
    assert table.ledger[table.books.commission] == sum(w.commission for w in closed.values())
    assert table.faults() == []
    assert {DealSettled, DealVoided, DealCorrected, ShuffleRetired} <= set(map(type, table.events))
    assert {shoe.rules.dealing for shoe in table.all(ShoeStarted)} == {"automatic", "dealer"}
