import pytest

from games.baccarat import events, story
from games.core.commands import Void
from tests.games.baccarat.baccarat_table import BANKER_WINS, PLAYER_WINS, TIE, BaccaratTable
from tests.support.memory import MANAGER
from tests.support.stories import plain, source_of


def told(table, deal_id, *wagers):
    return story.tell(source_of(table, story, deal_id=deal_id, wagers=wagers))


@pytest.mark.parametrize(
    ("spot", "cards", "working"),
    [
        (
            "banker",
            BANKER_WINS,
            "Banker wins, 9 to 5, with a natural. At 1 to 1, the win is 10.00 INR x 1 = 10.00 INR. "
            "Commission is 5% of 10.00 INR = 0.50 INR. "
            "Paid: 10.00 INR + 10.00 INR - 0.50 INR = 19.50 INR.",
        ),
        ("player", TIE, "A tie, 9 to 9. The stake of 10.00 INR is returned."),
        (
            "tie",
            TIE,
            "A tie, 9 to 9. At 8 to 1, the win is 10.00 INR x 8 = 80.00 INR. "
            "Paid: 10.00 INR + 80.00 INR = 90.00 INR.",
        ),
        (
            "banker_pair",
            TIE,
            "Banker's first two cards, 9♥ and Q♣, are no pair. The stake of 10.00 INR is lost.",
        ),
    ],
)
def test_a_payout_is_worked_out_in_words_and_arithmetic(table, asha, ravi, spot, cards, working):
    [wager] = table.wager(asha, **{spot: 1000})
    table.wager(ravi, player=100)
    [(id, lines)] = told(table, table.deal(cards), wager).wagers.items()
    assert (id, plain(lines)) == (wager, working)


def test_each_third_card_comes_with_the_rule_that_drew_it(table):
    deal = told(table, table.deal("2S 3H 3D AC 7S TD"))
    assert [step.text for step in deal.steps[3:]] == [
        "Player has 5 and draws 7♠, making 2. Player draws on 0 to 5.",
        "Banker has 4 and draws 10♦, making 4. "
        "Player's third card is worth 7, and the standard tableau decides.",
        "Banker wins, 4 to 2.",
    ]
    assert [row.groups[0].cards for row in deal.steps[2].rows] == [("2S", "3D"), ("3H", "AC")]
    assert deal.reckonings[0].working[0] == "2 + 3 + 7 = 12, and without its tens digit, 2."


def test_a_correction_shows_both_results_and_what_the_wallet_could_not_repay(table, asha):
    [wager] = table.wager(asha, banker=1000)
    deal_id = table.deal(BANKER_WINS)
    table.player(asha.id, 450 - table.balance(asha))
    table.correct(deal_id, PLAYER_WINS)
    deal = told(table, deal_id, wager)
    [correction] = deal.corrections
    amounts = correction.before.paid, correction.after.paid, correction.owed
    assert amounts == ({"INR": 1950}, {"INR": 0}, {"INR": 1500})
    assert correction.before.outcome.startswith("Banker wins")
    assert deal.outcome == correction.after.outcome == "Player wins, 9 to 5, with a natural."
    working = plain(deal.wagers[wager])
    assert "Correction 1 took back 19.50 INR" in working
    assert "fell 15.00 INR short" in working
    assert working.endswith("The stake of 10.00 INR is lost.")


def test_a_void_deal_gives_its_reason(table):
    deal_id = table.play.deal_id
    table.send(MANAGER, Void("Cards spilt"))
    assert told(table, deal_id).outcome.endswith("Reason: Cards spilt")


def test_the_cards_follow_from_their_own_secret_and_from_no_other():
    table = BaccaratTable()
    table.expire()
    [settled], shoe = table.all(events.DealSettled), table.play.shoe
    source = source_of(table, story, deal_id=settled.deal_id)
    assert story.follows_from(source, table.vault.secret(shoe.commitment), shoe.seeds)
    assert not story.follows_from(source, "00" * 32, shoe.seeds)
