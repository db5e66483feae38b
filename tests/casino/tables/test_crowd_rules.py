"""Cancelling many wagers in one step, and a table that rests."""

from casino.audit.checks.runs import run_audit


def spots(answer):
    return [(wager["spot"], wager["amount"]) for wager in answer["state"]["wagers"]]


def test_all_of_a_players_wagers_come_back_in_one_step(baccarat, asha, ravi):
    baccarat.wager(ravi, tie=100)
    deal_id = baccarat.wager(asha, banker=500, tie=200)["deal_id"]
    assert spots(baccarat.do(asha, "cancel-wagers", deal_id=deal_id)) == []
    assert (asha.net, ravi.net) == (0, -100)


def test_named_wagers_take_along_what_would_fall_below_the_minimum(new_baccarat, asha):
    table = new_baccarat(min_stake=300)
    table.wager(asha, banker=300, tie=300, player=300)
    placed = table.wager(asha, banker=100, tie=300)
    ids = [wager["id"] for wager in placed["state"]["wagers"][:2]]
    left = table.do(asha, "cancel-wagers", deal_id=placed["deal_id"], wager_ids=ids)
    assert spots(left) == [("player", 300), ("tie", 300)]


def test_nothing_is_cancelled_if_one_id_or_the_deal_is_wrong(baccarat, asha, ravi):
    [theirs] = baccarat.wager(ravi, tie=100)["state"]["wagers"]
    placed = baccarat.wager(asha, banker=500)
    ids = [placed["state"]["wagers"][0]["id"], theirs["id"]]
    refused = baccarat.refusal(asha, "cancel-wagers", deal_id=placed["deal_id"], wager_ids=ids)
    assert refused == (409, "unknown_wager")
    assert baccarat.refusal(asha, "cancel-wagers", deal_id="earlier") == (409, "betting_closed")
    assert (asha.net, ravi.net) == (-500, -100)


def test_an_empty_table_rests_until_a_wager_comes_and_can_still_close(
    new_baccarat, asha, manager, clock
):
    table = new_baccarat(dealing="automatic", rest_after_deals=2, pause_seconds=0)

    def deals_until_it_rests():
        for deals in range(10):
            if table.row.deadline is None:
                return deals
            table.expire()
        return None

    assert deals_until_it_rests() == 2
    clock.advance(days=3)
    assert table.wager(asha, tie=100)["deadline"] is not None
    assert deals_until_it_rests() == 3
    assert table.do(manager, "close", reason="Done")["status"] == "closed"
    assert run_audit().sound
