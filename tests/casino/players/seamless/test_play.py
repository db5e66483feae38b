"""Both games, with a wallet that behaves."""

import json

import pytest

from casino.players.seamless.models import Movement
from tests.support.evidence import bundle, faults, judged
from tests.support.served import post_together
from tests.support.wallets import assert_settled, correct, send_outbox

BANKER_WINS, PLAYER_WINS, TIE = "2S 9H 3D KC", "9S 2H KC 3D", "9S 9H KD QC"


@pytest.mark.parametrize(("cards", "paid"), [(BANKER_WINS, 1950), (PLAYER_WINS, 0), (TIE, 1000)])
def test_a_stake_is_asked_for_and_what_it_returns_is_sent(hub, sam, baccarat, clock, cards, paid):
    baccarat.wager(sam, banker=1000)
    assert (hub.balance("sam"), sam.balance, sam.in_play) == (99_000, 99_000, 1000)
    baccarat.deal(cards)
    assert faults() == []
    assert_settled(clock)
    assert hub.heard() == [("bet", 1000), ("win", paid)]
    assert (hub.balance("sam"), sam.balance, sam.in_play) == (99_000 + paid, 99_000 + paid, 0)
    assert judged(bundle()).findings == []


def test_a_deals_bets_are_one_round_that_its_win_closes(hub, sam, baccarat, clock):
    baccarat.wager(sam, banker=1000, tie=200)
    baccarat.wager(sam, banker=500)
    baccarat.deal(BANKER_WINS)
    assert_settled(clock)
    assert hub.heard() == [("bet", 1200), ("bet", 500), ("win", 2925)]
    heard = hub.wallet.books.transactions.values()
    assert len({one.round for one in heard}) == 1
    assert [one.closes_round for one in heard] == [False, False, True]


def test_a_cancelled_bet_is_rolled_back_and_a_part_of_one_is_paid(hub, sam, baccarat, clock):
    [whole] = baccarat.wager(sam, player=300)["state"]["wagers"]
    baccarat.do(sam, "cancel-wagers", deal_id=baccarat.betting_deal(), wager_ids=[whole["id"]])
    send_outbox()
    part, _ = baccarat.wager(sam, banker=1000, tie=200)["state"]["wagers"]
    baccarat.do(sam, "cancel-wagers", deal_id=baccarat.betting_deal(), wager_ids=[part["id"]])
    send_outbox()
    assert hub.heard() == [("bet", 300), ("rollback", 300), ("bet", 1200), ("win", part["amount"])]
    baccarat.deal(PLAYER_WINS)
    assert_settled(clock)
    assert hub.balance("sam") == 98_800 + part["amount"]


def test_a_void_deal_is_rolled_back(hub, sam, baccarat, manager, clock):
    baccarat.wager(sam, banker=1000)
    baccarat.do(manager, "void", reason="A card fell")
    assert_settled(clock)
    assert hub.heard() == [("bet", 1000), ("rollback", 1000)]


def test_the_wallet_is_not_asked_for_a_stake_that_we_refuse(hub, sam, baccarat, manager):
    assert baccarat.refusal(sam, "wagers", **baccarat.slip(banker=150))[0] in (400, 409)
    manager.post(f"players/{sam.id}/suspend", reason="Under review")
    assert baccarat.refusal(sam, "wagers", **baccarat.slip(banker=100))[1] == "player_suspended"
    assert (hub.wallet.heard["bet"], Movement.objects.count()) == (0, 0)


def test_a_request_that_is_sent_again_is_debited_once(hub, sam, baccarat, clock):
    request = "POST", f"{baccarat.route}/wagers", baccarat.slip(banker=1000), "one key"
    first, again = sam.request(*request), sam.request(*request)
    assert (first.status_code, first.json()) == (200, again.json())
    assert hub.heard() == [("bet", 1000)]


def test_ten_stakes_at_once_take_no_more_than_the_wallet_has(hub, baccarat, asha, clock):
    pat = hub.player(baccarat, "pat", 6500)
    slip = f"{baccarat.route}/wagers", baccarat.slip(banker=1000)
    *answers, ours = post_together([*[(pat, *slip)] * 10, (asha, *slip)])
    refused = [
        json.loads(one.content)["errors"][0]["code"] for one in answers if one.status_code != 200
    ]
    assert (refused, ours.status_code) == (["insufficient_funds"] * 4, 200)
    baccarat.deal(BANKER_WINS)
    assert_settled(clock)
    assert (hub.balance("pat"), asha.net) == (6500 + 6 * 950, 950)


def test_operators_and_currencies_share_a_deal(new_seamless, new_baccarat, clock):
    table = new_baccarat(currencies={"JPY": {"min_stake": 20, "max_stake": 900, "stake_step": 20}})
    east, west = new_seamless("east"), new_seamless("west")
    yen, rupees = east.player(table, "1001", 500, "JPY"), west.player(table, "1001")
    table.do(yen, "wagers", currency="JPY", **table.slip(banker=40))
    table.wager(rupees, player=1000)
    assert table.refusal(yen, "wagers", **table.slip(tie=100)) == (409, "operator_currency")
    table.deal(BANKER_WINS)
    assert_settled(clock)
    assert east.wallet.books.accounts["1001", "JPY"].balance == 538 * 100_000
    assert west.wallet.books.accounts["1001", "INR"].balance == 990 * 100_000


def test_a_correction_pays_a_win_and_takes_one_back(hub, sam, baccarat, manager, clock):
    pat = hub.player(baccarat, "pat")
    baccarat.wager(sam, banker=1000)
    baccarat.wager(pat, player=1000)
    deal = baccarat.deal(BANKER_WINS)
    send_outbox()
    correct(manager, baccarat, deal, PLAYER_WINS)
    assert_settled(clock)
    assert (hub.balance("sam"), hub.balance("pat"), sam.wallet()["owed"]) == (99_000, 101_000, 0)


def test_a_win_that_cannot_be_taken_back_is_a_debt_until_a_launch_collects_it(
    hub, sam, baccarat, manager, clock
):
    baccarat.wager(sam, banker=1000)
    deal = baccarat.deal(BANKER_WINS)
    send_outbox()
    hub.misbehave("bet", "RS_ERROR_NOT_ENOUGH_MONEY")
    correct(manager, baccarat, deal, PLAYER_WINS)
    assert_settled(clock)
    assert (hub.balance("sam"), sam.wallet()["owed"]) == (100_950, 1950)
    assert baccarat.refusal(sam, "wagers", **baccarat.slip(tie=100))[1] == "debt_outstanding"
    hub.launch(baccarat, "sam")
    assert_settled(clock)
    assert (hub.balance("sam"), sam.wallet()["owed"]) == (99_000, 0)


def test_a_match_takes_the_fee_and_pays_the_prize(hub, new_tier, asha, clock):
    tier = new_tier(deals=1, entry_fee=1000, rake_bp=1000)
    sam = hub.player(tier, "sam")
    [ticket] = tier.queue(sam)
    ticket.cancel()
    send_outbox()
    tier.play(loser=asha, winner=sam)
    tier.play(loser=sam, winner=asha)
    assert_settled(clock)
    assert sorted(hub.heard()) == [
        *[("bet", 1000)] * 3,
        *[("rollback", 1000), ("win", 0), ("win", 1800)],
    ]
    assert hub.balance("sam") == 99_800


def test_a_seat_at_a_fixed_table_is_a_bet_and_leaving_rolls_it_back(hub, new_rummy, clock):
    table = new_rummy(entry_fee=1000)
    sam = hub.player(table, "sam")
    table.do(sam, "join")
    table.do(sam, "leave")
    assert_settled(clock)
    assert hub.heard() == [("bet", 1000), ("rollback", 1000)]


def test_the_player_sees_the_operators_balance_and_no_transfer(hub, sam, baccarat, clock):
    baccarat.wager(sam, banker=1000)
    baccarat.deal(BANKER_WINS)
    send_outbox()
    hub.wallet.books.accounts["sam", "INR"].balance += 7 * 100_000
    assert (sam.get("me")["is_seamless"], sam.balance) == (True, 101_650)
    lines = sam.all("me/statement")
    assert (sum(one["amount"] for one in lines), {one["balance_after"] for one in lines}) == (
        950,
        {None},
    )
    assert not [one for one in lines if "transfer" in one["kind"]]
    hub.misbehave("balance", "lose_answer")
    assert sam.balance == 101_650


def test_no_other_money_enters_or_leaves_their_wallet_here(sam, cashier, manager):
    money = {"amount": 100, "currency": "INR"}
    for who, route, body in [
        (cashier, f"players/{sam.id}/deposits", money),
        (cashier, f"players/{sam.id}/withdrawals", money),
        (manager, f"players/{sam.id}/adjustments", money | {"reason": "Goodwill"}),
    ]:
        assert who.refusal(route, **body) == (409, "seamless_wallet"), route


def test_what_is_drawn_from_the_operator_counts_towards_a_deposit_limit(hub, sam, baccarat):
    sam.post("me/limits", kind="deposit", period="day", amount=1500, currency="INR")
    baccarat.wager(sam, banker=1000)
    refusal = baccarat.refusal(sam, "wagers", **baccarat.slip(banker=1000))
    assert (refusal[1], hub.heard()) == ("deposit_limit_reached", [("bet", 1000)])
