import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from casino.evidence.history import sequencer
from casino.evidence.seals import store
from casino.evidence.tlog.ed25519 import public_key_of
from casino.evidence.tree import head
from casino.tables.models import Deal, Event, Wager
from tests.support import receipts
from tests.support.people import problem
from tests.support.transparency import judged, receipt

# What each receipt must prove, and what it must own that it cannot.
SAYS = {
    "automatic": (
        ["before play began", "Your seed", "10.00 INR on banker, 2.00 INR on tie", "deal 2 of"],
        [],
    ),
    "later shoe, first deal": (["deal 1 of the shoe"], []),
    "later shoe": (["deal 2 of the shoe"], []),
    "secret due": (["before play began", "You were paid"], ["not out yet"]),
    "void": (["your 3.00 INR was returned"], ["good reason"]),
    "dealer": (
        ["staked 10.00 INR on banker.", "2S 3D (5)", "a win for Banker", "paid 19.50 INR"],
        ["physical shoe", "corrected since"],
    ),
    "corrected": (["took back the 19.50 INR", "a win for Player", "paid 0.00 INR"], ["physical"]),
    "side bets": (["1.00 INR on perfect pair", "paid 35.50 INR"], ["physical shoe"]),
    "match running": (["Your seed", "Every hand", "rules: you lost by 80 points"], ["Your payout"]),
    "match lost": (
        ["entry fee of 10.00 INR", "rank is 2, with a chip count of 0", "paid nothing"],
        ["other deals"],
    ),
    "match won": (
        ["rules: you won", "rank is 1, with a chip count of 320", "paid 17.70 INR"],
        ["no seed of"],
    ),
    "match in the lobby": (["Your seed", "Every hand", "Every draw", "paid nothing"], []),
    "match void": (["Every draw", "abandoned", "your 10.00 INR was returned"], ["good reason"]),
}


def test_every_kind_of_deal(new_baccarat, new_rummy, manager, asha, ravi, subtests):
    made = receipts.every_kind(new_baccarat, new_rummy, manager, asha, ravi)
    for kind, (proved, unproved) in SAYS.items():
        with subtests.test(kind):
            found = judged(made[kind])
            assert found.faults == ""
            assert [words for words in proved if words not in found.proved] == []
            assert [words for words in unproved if words not in found.unproved] == []
            assert len(json.dumps(made[kind])) < (30_000 if "match" in kind else 20_000)
    assert "shuffle gives" not in judged(made["secret due"]).proved

    with subtests.test("nothing of another player's money"):
        divided = Event.objects.filter(type__regex="deal_(settled|voided|corrected)|match_finished")
        hidden = [*map(str, Wager.objects.filter(player=ravi.id).values_list("id", flat=True))]
        hidden += divided.values_list("salt", flat=True)
        for kind in SAYS.keys() - {"match won"}:
            text = json.dumps(made[kind])
            assert [one for one in hidden if one in text] == []
            assert not re.search(r":(7700|15400|1770|230)[,}]|prize|balance|private", text)
            assert "match" in kind or ravi.id not in text

    for number, (forged, words) in enumerate(receipts.forgeries(made)):
        with subtests.test(words, number=number):
            found = judged(forged)
            assert (words in found.faults, found.proved) == (True, ""), found.faults
    for content in made.values():  # so it was the edits, and not the mending, that were found
        assert judged(receipts.resigned(content)).faults == ""


def test_it_is_for_the_deals_players_once_the_deal_is_in_the_log(baccarat, asha, ravi, manager):
    route = f"deals/{baccarat.wager(asha, banker=1000)['deal_id']}/receipt"
    head.covering_everything()
    assert problem(asha.request("GET", route)) == (409, "not_sealed_yet")
    baccarat.deal("2S 9H 3D KC")
    assert problem(asha.request("GET", route)) == (409, "not_sealed_yet")
    sequencer.place_waiting_rows()
    assert problem(asha.request("GET", route)) == (409, "not_sealed_yet")
    head.grow()
    assert judged(asha.get(route)).faults == ""
    assert problem(ravi.request("GET", route)) == (403, "not_your_deal")
    assert problem(manager.request("GET", route)) == (403, "permission_denied")


def test_a_later_deals_secret_and_cards_stay_out(new_rummy, asha, ravi):
    rummy = new_rummy(deals=2, pause_seconds=0)
    rummy.seat(asha, ravi)
    rummy.lose_deal(asha)
    first, live = Deal.objects.order_by("number")
    text = json.dumps(receipt(asha, first.id))
    assert str(live.id) not in text
    assert text.count('\\"secret\\"') == 1
    assert problem(asha.request("GET", f"deals/{live.id}/receipt")) == (409, "not_sealed_yet")


def test_a_tiebreakers_cards_are_only_in_its_own_players_receipts(
    new_rummy, asha, ravi, new_player
):
    meera = new_player("meera")
    rummy = new_rummy(seats=3, deals=2, pause_seconds=0)
    rummy.seat(asha, ravi, meera)
    for winner in (asha, ravi):
        for _ in range(2):
            while (person := rummy.on_turn) is winner:
                rummy.pass_turn()
            rummy.do(person, "drop")
    rummy.expire()
    rummy.lose_deal(asha)
    first, _, tiebreaker = Deal.objects.order_by("number")
    left_out, tied = receipt(meera, first.id), receipt(asha, first.id)
    assert (str(tiebreaker.id) in str(left_out), str(tiebreaker.id) in str(tied)) == (False, True)
    assert "rank is 3, with a chip count of 120" in judged(left_out).proved
    assert "Who won the tiebreaker" in judged(left_out).unproved
    for content in (tied, receipt(asha, tiebreaker.id)):
        assert "rank is 2, with a chip count of 180" in judged(content).proved
        assert "tiebreaker" not in judged(content).unproved
    assert problem(meera.request("GET", f"deals/{tiebreaker.id}/receipt"))[0] == 403


def test_the_command(baccarat, asha, tmp_path):
    baccarat.wager(asha, banker=1000)
    content, file = receipt(asha, baccarat.deal("2S 9H 3D KC")), tmp_path / "receipt.json"

    def verify(text, key=content["log"]["keys"][0]["key"], encoding="utf-8"):
        file.write_text(text, encoding)
        call_command("verify", file, "--public-key", key, stdout=(out := StringIO()))
        return out.getvalue()

    assert "Proved: You were paid 19.50 INR" in verify(json.dumps(content))
    assert "Sound" in verify(json.dumps(content, indent=2, sort_keys=True), store.public_key())
    for encoding in ("utf-8-sig", "utf-16"):
        (key := tmp_path / "key.txt").write_text(store.public_key(), encoding)
        assert "Sound" in verify(json.dumps(content), str(key), encoding)
    with pytest.raises(SystemExit, match="1"):
        verify(json.dumps(content), public_key_of(b"x" * 32))
    with pytest.raises(CommandError, match="not a whole receipt"):
        verify(json.dumps(content)[:-50])
