import pytest

from games.baccarat.commands import NewShoe
from games.baccarat.events import Shortfall
from games.core.books import closing_key
from games.core.commands import ChangeRules, Close, Void
from games.core.records import WagerClosed
from games.core.refusals import Malformed, Missing
from tests.games.baccarat.baccarat_table import (
    BANKER_WINS,
    PLAYER_WINS,
    START,
    TIE,
    BaccaratTable,
)
from tests.support.memory import DEALER, MANAGER


def withdraw_all_but(table, actor, left):
    table.player(actor.id, left - table.balance(actor))


def test_a_correction_reverses_the_settlement_and_settles_again(table, asha, ravi):
    (wager_id,) = table.wager(asha, banker=1000)
    table.wager(ravi, player=300)
    deal_id = table.deal(BANKER_WINS)
    table.correct(deal_id, PLAYER_WINS)
    assert (table.net(asha), table.net(ravi)) == (-1000, 300)
    books = table.books
    assert [table.ledger[a] for a in (books.house, books.commission, books.stakes)] == [700, 0, 0]

    posting = table.postings[f"correct:1:{wager_id}"]
    settled = table.postings[closing_key(wager_id)]
    assert (posting.kind, posting.reference) == ("correction", wager_id)
    assert {(leg.account, leg.amount, leg.kind) for leg in posting.legs} == {
        *((leg.account, -leg.amount, leg.kind) for leg in settled.legs),
        (books.stakes, -1000, "stake_lost"),
        (books.house, 1000, "stake_lost"),
    }
    deal, wager, _ = table.records[-3:]
    assert (deal.id, deal.result.winner, deal.result.corrections) == (deal_id, "player", 1)
    assert wager == WagerClosed(wager_id, "lost", 0, 0)


def test_what_a_wallet_cannot_repay_becomes_a_receivable(table, asha):
    table.wager(asha, banker=1000)
    deal_id = table.deal(BANKER_WINS)
    withdraw_all_but(table, asha, 450)
    assert table.correct(deal_id, PLAYER_WINS).shortfalls == (Shortfall("asha", 1500),)
    assert (table.balance(asha), table.ledger[table.books.receivable("asha")]) == (0, -1500)
    assert table.faults() == []


@pytest.mark.parametrize(("player", "shortfalls"), [(1000, ()), (500, (Shortfall("asha", 950),))])
def test_an_empty_wallet_owes_only_what_the_new_settlement_leaves(table, asha, player, shortfalls):
    table.wager(asha, banker=1000, player=player)
    deal_id = table.deal(BANKER_WINS)
    withdraw_all_but(table, asha, 0)
    assert table.correct(deal_id, PLAYER_WINS).shortfalls == shortfalls
    assert table.balance(asha) == max(2 * player - 1950, 0)


def test_a_deal_can_be_corrected_again(table, asha):
    table.wager(asha, banker=1000, tie=100)
    deal_id = table.deal(PLAYER_WINS)
    for number, (cards, net) in enumerate([(BANKER_WINS, 850), (TIE, 800), (PLAYER_WINS, -1100)]):
        assert table.correct(deal_id, cards).correction == number + 1
        assert table.net(asha) == net
    assert table.faults() == []


def test_a_correction_is_judged_by_the_deals_own_settings_even_at_a_closed_table(table, asha):
    table.wager(asha, tie=100)
    deal_id = table.deal(PLAYER_WINS)
    table.send(MANAGER, ChangeRules(changes={"tie_pays": 9}))
    table.send(DEALER, NewShoe())
    table.deal(BANKER_WINS)
    table.send(MANAGER, Close())
    before = table.view(asha)
    table.correct(deal_id, TIE)
    assert table.balance(asha) == START + 800
    assert table.view(asha) == before


def test_a_correction_leaves_the_running_deal_alone(table, asha):
    table.wager(asha, banker=1000)
    deal_id = table.deal(BANKER_WINS)
    table.open_betting()
    table.wager(asha, player=200)
    deadline = table.state.deadline
    table.wait(3)
    table.correct(deal_id, TIE)
    assert (table.state.deadline, table.ledger[table.books.stakes]) == (deadline, 200)
    assert table.view(asha).last_result.winner == "tie"


def test_a_correction_mends_the_scoreboards_and_the_count_of_copies():
    table = BaccaratTable(dealing="dealer", decks=1)
    deal_id = table.deal("9S 2H KD 3C")
    table.deal("8S 2D KS 3D")
    with table.refuses("too_many_copies"):
        table.correct(deal_id, "8S 2H KD 3C")
    table.correct(deal_id, "AS 7H KD QC 3C")
    table.deal("9S 9H QD JC")
    view = table.view(DEALER)
    assert view.scoreboards.bead_plate.sequence == ("banker", "player", "tie")
    assert view.shoe.cards_left == 52 - 13


@pytest.mark.parametrize(
    ("cards", "code"),
    [(TIE, "same_cards"), ("2S 7H 3D KC", "too_few_cards"), (f"{TIE} 2S", "too_many_cards")],
)
def test_the_new_cards_must_be_another_whole_deal(table, cards, code):
    deal_id = table.deal(TIE)
    with table.refuses(code):
        table.correct(deal_id, cards)


def test_only_a_settled_deal_of_this_table_is_corrected_and_with_a_reason(table):
    deal_id = table.play.deal_id
    with table.refuses("deal_not_settled"):
        table.correct(deal_id, TIE)
    table.send(MANAGER, Void("A card fell"))
    with table.refuses("deal_not_settled"):
        table.correct(deal_id, TIE)
    with table.refuses("unknown_deal", Missing):
        table.correct("elsewhere", TIE)
    with table.refuses("required", Malformed):
        table.correct(deal_id, TIE, reason=" ")


def test_an_automatic_deal_is_never_corrected():
    table = BaccaratTable()
    table.expire()
    with table.refuses("automatic_deal"):
        table.correct(table.play.last_deal_id, TIE)
