"""The client checks a receipt with one tap, and notices when history changes under it."""

import json
from itertools import product

import pytest
from msgspec import to_builtins

from casino.evidence.seals.keys import Succession
from casino.evidence.tlog import notes
from casino.evidence.tlog.checkpoints import InclusionProof
from casino.evidence.tlog.ed25519 import public_key_of
from casino.evidence.tlog.restores import Restore
from games.baccarat.cards.tableau import Tableau, lay_out
from tests.support import receipts
from tests.support.card_room import PHONE, button, fits_its_width, sees

pytestmark = pytest.mark.browser

GOOD, BAD = "The receipt checks out", "The receipt does not check out"


@pytest.fixture
def play(room, player):
    def one_deal():
        table = room.dealers_table()
        deal_id = player.get(table)["deal_id"]
        player.post(f"{table}/wagers", deal_id=deal_id, wagers=[{"spot": "banker", "amount": 1000}])
        room.deal(table, "2S 9H 3D KC")
        return f"deals/{deal_id}"

    return one_deal


def check(page, alter=None, press="Check my receipt"):
    """With the receipt altered on its way to the page."""

    def on_its_way(route):
        answer = route.fetch()
        route.fulfill(response=answer, **{"json": alter(answer.json())} if answer.ok else {})

    if alter:
        page.route("**/receipt", on_its_way)
    button(page, press).click()
    verdict = page.locator(".receipt h3").inner_text()
    page.unroute("**/receipt")
    return verdict


def test_a_good_an_edited_and_a_forked_receipt(room, open_client, player, play):
    page = open_client(player, play(), **PHONE)
    assert check(page) == GOOD
    sees(page, "You were paid ₹19.50 in all")
    sees(page, "first check")
    page.goto(f"{room.url}#/{play()}")
    page.reload()
    assert check(page) == GOOD
    sees(page, "still holds everything that this browser has seen")
    assert fits_its_width(page)
    with page.expect_download() as saved:
        button(page, "Save the receipt").click()
    receipt = json.loads(saved.value.path().read_text())

    assert check(page, lambda one: receipts.edited(one, "deal_settled", ":1950", ":9950")) == BAD
    sees(page, "it has been changed")
    assert check(page, lambda one: receipts.resigned(one, b"x" * 32)) == BAD
    sees(page, "does not match the house's key")
    assert check(page, lambda one: receipts.resigned(one, room.seal_key)) == BAD
    sees(page, "history has been rewritten")
    with page.expect_download() as saved:
        button(page, "Save the evidence").click()
    last_seen = json.loads(saved.value.path().read_text())["seen"]["checkpoints"][-1]
    assert last_seen.partition("\n")[0] in receipt["items"][0]["proof"]
    assert check(page) == GOOD

    with page.expect_download() as saved:
        page.get_by_role("link", name="Get the checker").click()
    assert "<h1>Receipt checker</h1>" in saved.value.path().read_text()


def signed_anew(receipt, origin, seed):
    for item in receipt["items"]:
        old = InclusionProof.read(item["proof"]).checkpoint
        note = notes.signed(
            old.note.text.replace(old.origin, origin or old.origin), origin or old.origin, seed
        )
        item["proof"] = item["proof"].replace(str(old), str(note))
    return receipt


def test_a_new_origin_needs_the_notice_of_a_restore(room, open_client, player, play):
    page = open_client(player, play())
    assert check(page) == GOOD
    assert check(page, lambda one: signed_anew(one, "casino/new", room.seal_key)) == BAD
    sees(page, "history has been rewritten")

    def restored(receipt):
        old = InclusionProof.read(receipt["items"][0]["proof"]).checkpoint
        times = ("2026-03-01T09:00:00.000000Z", "2026-03-01T11:30:00.000000Z")
        notice = Restore("casino/new", old.origin, 1, old.root, old.size, *times)
        receipt["log"]["restores"] = [str(notes.signed(notice.text, "casino/new", room.seal_key))]
        return signed_anew(receipt, "casino/new", room.seal_key)

    assert check(page, restored) == f"{GOOD}, with a warning"
    sees(page, "was lost in that restore")
    assert check(page) == BAD  # the old log may not come back
    button(page, "Start afresh").click()
    button(page, "Forget them").click()
    sees(page, "first check")


def test_a_lost_key_is_for_the_player_to_accept(room, open_client, player, play):
    def after_a_break(receipt):
        change = Succession(1, public_key_of(room.seal_key), public_key_of(b"2" * 32))
        receipt["log"]["successions"] = [to_builtins(change.signed(None, b"2" * 32))]
        return signed_anew(receipt, None, b"2" * 32)

    page = open_client(player, play())
    assert check(page) == GOOD
    assert check(page, after_a_break) == BAD
    assert check(page, after_a_break, "Trust the new key") == f"{GOOD}, with a warning"
    assert check(page, after_a_break) == f"{GOOD}, with a warning"


def test_a_deal_of_rummy_has_one_for_its_players_only(room, open_client, player):
    table, (first, _) = room.match(deals=1)
    hand = first.post(f"{table}/draw", source="closed")["state"]["hand"]
    deal_id = first.post(f"{table}/declare", card=hand[0], groups=[hand[1:]])["last_deal_id"]
    page = open_client(first, f"deals/{deal_id}")
    assert check(page) == GOOD
    sees(page, "Your seed went into the shuffle")
    sees(page, "you were paid nothing")
    page = open_client(player, f"deals/{deal_id}")
    sees(page, "The shuffle")
    assert not button(page, "Check my receipt").count()


def test_the_checkers_tableau_is_the_servers(open_client):
    values = "KA23456789"
    deals = [
        (tableau, [f"{rank}S" for rank in (player, banker, "Q", "T", third, "5")])
        for tableau, player, banker, third in product(Tableau, values, values, values)
    ]
    found = open_client().evaluate(
        """async (deals) => {
          const { layOut } = await import("/static/play/fairness/receipt/baccarat.js");
          return deals.map((deal) => layOut(...deal)).map((one) => [one.player, one.banker]);
        }""",
        to_builtins(deals),
    )
    due = [(hands.player, hands.banker) for hands in (lay_out(*deal) for deal in deals)]
    assert found == json.loads(json.dumps(to_builtins(due)))
