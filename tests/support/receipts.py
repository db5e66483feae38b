"""Deals of every kind with their receipts, and what a forger would do to them."""

import json
from base64 import b64decode, b64encode
from copy import deepcopy
from hashlib import sha256

from casino.evidence.seals import store
from casino.evidence.tlog import merkle, notes
from casino.evidence.tlog.checkpoints import Checkpoint, InclusionProof, checkpoint_text
from casino.tables import execution
from casino.tables.models import Deal
from games.baccarat.commands import CorrectDeal
from games.core.chain import Link, payload_digest
from tests.support.lobby import ApiTier
from tests.support.people import staff
from tests.support.transparency import item_of, receipt


def every_kind(new_baccarat, new_rummy, manager, asha, ravi):
    """Asha's receipts, and Ravi's of the match that he won. His stakes are odd sums of 7,700."""
    made = {}
    shoe = new_baccarat(dealing="automatic", opened=False, pause_seconds=0)
    shoe.do(asha, "seed", client_seed="first")
    shoe.do(asha, "seed", client_seed="lucky")
    shoe.do(manager, "open")
    shoe.expire()
    deal = shoe.wager(asha, banker=1000, tie=200)["deal_id"]
    shoe.wager(ravi, player=7700)
    shoe.expire()
    made["secret due"] = receipt(asha, deal)
    void = shoe.wager(asha, player=300)["deal_id"]
    shoe.wager(ravi, banker=7700)
    shoe.do(manager, "void", reason="A card fell")
    made |= {"automatic": receipt(asha, deal), "void": receipt(asha, void)}
    shoe.expire()
    later = []
    for _ in range(2):
        later.append(shoe.wager(asha, banker=1000)["deal_id"])
        shoe.expire()
    shoe.do(manager, "void", reason="To end the shoe")
    made |= {
        "later shoe, first deal": receipt(asha, later[0]),
        "later shoe": receipt(asha, later[1]),
    }

    live = new_baccarat()
    taken_back = live.wager(asha, tie=500)["state"]["wagers"][0]["id"]
    live.wager(asha, banker=1000)
    live.do(asha, "cancel-wagers", deal_id=live.betting_deal(), wager_ids=[taken_back])
    live.wager(ravi, player=7700)
    deal = live.deal("2S 9H 3D KC")
    made["dealer"] = receipt(asha, deal)
    cards = ("9S", "2H", "KC", "3D")
    correction = CorrectDeal(cards=cards, deal_id=deal, reason="Misread", requested_by=manager.id)
    execution.execute(live.id, correction, actor=manager.actor)
    made["corrected"] = receipt(asha, deal)

    shared = new_baccarat(currencies={"USD": {"min_stake": 100, "max_stake": 50_000}})
    staff("cashier").post(f"players/{asha.id}/deposits", amount=500, currency="USD")
    shared.wager(asha, banker=1000)
    shared.do(asha, "wagers", currency="USD", **shared.slip(banker=200, tie=100))
    made["two currencies"] = receipt(asha, shared.deal("2S 9H 3D KC"))

    side_bets = ["player_bonus", "banker_bonus", "either_pair", "perfect_pair"]
    salon = new_baccarat(side_bets=side_bets, banker_six_pays_half=True, max_exposure=50_000)
    salon.wager(asha, banker=100, **dict.fromkeys(side_bets, 100))
    made["side bets"] = receipt(asha, salon.deal("KS 3H QD 3H 2S"))

    rummy = new_rummy(deals=2, pause_seconds=0, entry_fee=1000, rake_bp=1150)
    rummy.do(asha, "join", client_seed="mine")
    match = rummy.do(ravi, "join")["match_id"]
    rummy.people = {asha.id: asha, ravi.id: ravi}
    rummy.do(manager, "pause", reason="A private matter")
    rummy.do(manager, "resume")
    rummy.lose_deal(asha)
    deal = Deal.objects.filter(match=match).earliest("number").id
    made["match running"] = receipt(asha, deal)
    rummy.lose_deal(asha)
    made |= {"match lost": receipt(asha, deal), "match won": receipt(ravi, deal)}
    deal = Deal.objects.get(match=rummy.seat(asha, ravi)).id
    rummy.do(manager, "void", reason="A fault")
    made["match void"] = receipt(asha, deal)

    table = ApiTier(manager, rummy.clock, deals=1).seat(asha, ravi, will_seed=True)
    for person in (asha, ravi):
        shown = table.seen_by(person)["next_commitment"]
        table.do(person, "seat-seed", client_seed=person.user.username, commitment=shown)
    return made | {"match in the lobby": receipt(asha, table.lose_deal(asha)["last_deal_id"])}


def edited(content, event_type, old, new):
    """With the text of an event changed, and nothing mended."""
    content = deepcopy(content)
    events = (*content["items"], *content.get("moves", ()))
    item = next(one for one in events if one["link"]["type"] == event_type)
    holders = [(part, "text") for part in item.get("parts", ())] or [(item, "payload")]
    assert any(old in holder[name] for holder, name in holders), old
    for holder, name in holders:
        holder[name] = holder[name].replace(old, new)
    return content


def without(content, event_type):
    return content | {"items": [i for i in content["items"] if i["link"]["type"] != event_type]}


def resigned(content, seed=None):
    """As an operator who holds the key could: a log of just these items, with every hash mended."""
    content = deepcopy(content)
    origin = InclusionProof.read(content["items"][0]["proof"]).checkpoint.origin
    leaves, previous = [], None
    for version, event in enumerate(_with_moves(content), 1):
        event["link"]["previous"] = previous or event["link"]["previous"]
        leaf = _mended_leaf(event, version)
        leaves += [leaf] if "leaf" in event else []
        previous = Link(**event["link"]).hash
    hashes = [merkle.leaf_hash(leaf) for leaf in leaves]
    text = checkpoint_text(origin, len(hashes), merkle.root_of(hashes))
    checkpoint = Checkpoint.read(str(notes.signed(text, origin, seed or store.private_key())))
    for index, item in enumerate(content["items"]):
        path = merkle.inclusion_proof(merkle.in_memory(hashes), index, len(hashes))
        item |= {
            "leaf": _base64(leaves[index]),
            "proof": str(InclusionProof(index, path, checkpoint)),
        }
    return content


def forgeries(made):
    """Each with words that its fault must hold. The first are a player's, the rest the house's."""
    automatic, dealer, won = made["automatic"], made["dealer"], made["match won"]
    moved, cut, signed = deepcopy(automatic), deepcopy(automatic), deepcopy(automatic)
    moved["items"][2]["proof"] = moved["items"][3]["proof"]
    item_of(cut, "deal_settled")["parts"].pop()
    for item in signed["items"]:
        start, _, signature = item["proof"].rstrip().rpartition(" ")
        raw = b64decode(signature)
        item["proof"] = f"{start} {_base64(raw[:-8] + sha256(raw).digest()[:8])}\n"
    yield edited(automatic, "wagers_placed", ":1000", ":9000"), "has been changed"
    yield edited(dealer, "deal_settled", '"paid":1950', '"paid":2950'), "has been changed"
    yield dealer | {"player": won["player"]}, "has been changed"
    yield moved, "not in the log"
    yield signed, "signature"
    yield automatic | {"items": automatic["items"][::-1]}, "out of order"
    yield automatic | {"deal": dealer["deal"]}, "betting_opened"
    yield without(automatic, "shuffles_committed"), "shuffles_committed"
    yield without(automatic, "deal_settled"), "ends the deal"
    yield without(dealer, "wager_cancelled"), "You were paid"
    yield cut, "You were paid"
    later = made["later shoe"]
    start = [item["link"]["type"] for item in later["items"]].index("betting_opened")
    yield later | {"items": later["items"][:start] + later["items"][start + 1 :]}, "first deal"

    def by_the_house(*edit):
        return resigned(edited(*edit))

    def field(content, event_type, name):
        return json.loads(item_of(content, event_type)["payload"])[name]

    secret, cut_card = (
        field(automatic, "shuffle_retired", "secret"),
        field(won, "hands_dealt", "cut_card"),
    )
    yield by_the_house(automatic, "shuffle_retired", secret, "ab" * 32), "The secret"
    yield by_the_house(automatic, "seed_added", "lucky", "ignored"), "Your seed"
    yield by_the_house(automatic, "betting_opened", '"number":2', '"number":3'), "shuffle gives"
    yield by_the_house(automatic, "deal_settled", '"position":', '"position":1'), "shuffle gives"
    yield by_the_house(dealer, "deal_settled", '"paid":1950', '"paid":1900'), "You were paid"
    yield by_the_house(dealer, "deal_settled", '"winner":"banker"', '"winner":"tie"'), "the rules"
    yield by_the_house(made["void"], "deal_voided", ":300", ":200"), "returned"
    yield by_the_house(made["corrected"], "deal_corrected", ":1950", ":2000"), "A correction"
    yield by_the_house(won, "match_finished", ":1770", ":1700"), "won the match"
    yield by_the_house(won, "hands_dealt", f'card":"{cut_card}"', 'card":"1X"'), "Every hand"
    yield by_the_house(won, "hands_dealt", '"number":1', '"number":2'), "set aside"
    yield by_the_house(made["match void"], "fee_refunded", ":1000", ":100"), "returned"
    moves = won["moves"]
    yield edited(won, "card_drawn", '"closed"', '"open"'), "has been changed"
    for kept in (moves[1:], moves[:-1], moves[:1] + moves[2:], moves[::-1], []):
        yield won | {"moves": kept}, "Its moves are not all"
    yield without(won, "shuffle_retired"), "shuffle_retired"
    yield edited(won | {"moves": []}, "hands_dealt", 'receipts":true', 'receipts":false'), "changed"
    yield won | {"moves": made["match in the lobby"]["moves"]}, "Its moves are not all"
    yield won | {"moves": [*moves[:-1], {"link": moves[-1]["link"]}]}, "is withheld"
    yield by_the_house(won, "card_drawn", '"card":"', '"card":"1'), "(card drawn)"
    yield by_the_house(won, "hand_declared", '"valid":false', '"valid":true'), "(hand declared)"
    yield by_the_house(won, "deal_scored", '80,"reason"', '79,"reason"'), "(deal scored)"
    yield resigned(won | {"moves": moves[:-1]}), "(deal scored)"
    yield by_the_house(won, "match_finished", '"chips":320', '"chips":319'), "The ranking"
    first, late, *rest = (*automatic["items"],)
    reordered = automatic | {"items": [first, *rest[:-1], late, rest[-1]]}
    yield resigned(reordered), "committed to the shuffle before"


def _with_moves(content):
    for item in content["items"]:
        yield item
        if item["link"]["type"] == "hands_dealt":
            yield from content.get("moves", ())


def _mended_leaf(item, version):
    item["link"]["version"], root = version, b""
    if parts := item.get("parts"):
        hashes = [merkle.leaf_hash(bytes.fromhex(p["salt"]) + p["text"].encode()) for p in parts]
        for index, part in enumerate(parts):
            path = merkle.inclusion_proof(merkle.in_memory(hashes), index, len(hashes))
            part |= {"index": index, "count": len(hashes), "hashes": [*map(_base64, path)]}
        root = merkle.root_of(hashes)
    elif "payload" in item:
        item["link"]["digest"] = payload_digest(item["salt"], item["payload"].encode())
    return b"\1" + bytes.fromhex(Link(**item["link"]).hash) + root


def _base64(raw):
    return b64encode(raw).decode()
