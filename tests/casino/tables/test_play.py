"""Both games from request to wallet. The rules themselves are tested beside each game."""


def test_a_banker_win_shows_the_full_win_and_the_commission(baccarat, asha):
    baccarat.wager(asha, banker=1000)
    assert (asha.balance, asha.in_play) == (99_000, 1000)
    baccarat.deal("2S 9H 3D KC")
    lines = [(line["kind"], line["amount"]) for line in asha.all("me/statement")]
    assert lines[:3] == [("commission", -50), ("win", 1000), ("stake_returned", 1000)]
    assert (asha.balance, asha.in_play) == (100_950, 0)


def test_a_tie_returns_the_banker_stake_and_keeps_the_pair_stake(baccarat, asha):
    baccarat.wager(asha, banker=1000, banker_pair=200)
    deal = asha.get(f"deals/{baccarat.deal('9S 9H KD QC')}")
    assert asha.net == -200
    assert [wager["status"] for wager in deal["wagers"]] == ["pushed", "lost"]


def test_a_cancelled_wager_is_back_in_the_wallet(baccarat, asha):
    [wager] = baccarat.wager(asha, tie=500)["state"]["wagers"]
    assert baccarat.do(asha, "cancel-wager", wager_id=wager["id"])["state"]["wagers"] == []
    assert asha.net == 0


def test_an_automatic_table_settles_and_deals_again_with_nobody_connected(new_baccarat, asha):
    table = new_baccarat(dealing="automatic")
    first = table.wager(asha, player=100)["deal_id"]
    table.expire()
    [wager] = asha.get(f"deals/{first}")["wagers"]
    assert asha.net == wager["payout"] - 100
    table.expire()
    assert table.seen_by()["deal_id"] not in (None, first)


def test_the_winner_of_a_match_takes_the_fees_less_the_rake(rummy, asha, ravi):
    match_id = rummy.seat(asha, ravi)
    rummy.lose_deal(ravi)
    rummy.expire()
    rummy.lose_deal(ravi)
    match = asha.get(f"matches/{match_id}")
    assert (match["status"], match["winner"]) == ("finished", asha.id)
    assert (match["prize"], match["rake"]) == (1800, 200)
    assert [standing["chips"] for standing in match["standings"]] == [320, 0]
    assert (asha.net, ravi.net) == (800, -1000)
