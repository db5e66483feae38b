"""A verifier written from docs/evidence.md. It uses none of the product's code to check."""

import gzip
import hashlib
import hmac
import json
import re
from itertools import count, islice
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tests.support.receipts import every_kind

DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]


def sha256(data):
    return hashlib.sha256(data).digest()


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def digest_of(value):
    return sha256(canonical(value)).hex()


def payload_digest(salt, payload):
    assert canonical(json.loads(payload)) == payload.encode()
    return sha256(bytes.fromhex(salt) + payload.encode()).hex()


def mix(seeds):
    return sha256(b"".join(sha256(seed.encode()) for seed in seeds))


def words(secret, seeds, purpose):
    for number in count():
        message = mix(seeds) + purpose.encode() + number.to_bytes(8, "big")
        block = hmac.digest(bytes.fromhex(secret), message, "sha256")
        yield from (int.from_bytes(block[at : at + 4], "big") for at in range(0, 32, 4))


def below(stream, bound):
    return next(word % bound for word in stream if word < 2**32 - 2**32 % bound)


def shuffled(stream, items):
    items = list(items)
    for index in reversed(range(1, len(items))):
        other = below(stream, index + 1)
        items[index], items[other] = items[other], items[index]
    return items


def spaced(values):
    return " ".join(map(str, values))


@pytest.fixture(scope="module")
def example():
    page = (Path(__file__).parents[3] / "docs" / "evidence.md").read_text(encoding="utf-8")
    block = page.split("```text\n")[1].split("```")[0]
    return dict(re.split(" {2,}", line) for line in block.splitlines() if line)


def test_the_worked_shuffle(example):
    secret, seeds = example["secret"], json.loads(example["seeds"])
    assert sha256(bytes.fromhex(secret)).hex() == example["commitment"]
    assert mix(seeds).hex() == example["mix"]
    assert spaced(islice(words(secret, seeds, "cards"), 3)) == example["words for cards"]
    stream = words(secret, seeds, "cards")
    assert spaced(below(stream, bound) for bound in (52, 51, 50)) == example["below 52, 51, 50"]
    assert spaced(shuffled(words(secret, seeds, "cards"), DECK)[:8]) == example["top of one deck"]
    assert below(words(secret, seeds, "toss"), 6) == int(example["toss of six"])


def test_the_worked_event_and_seal(example):
    link, rows, seal = (json.loads(example[name]) for name in ("link", "rows", "seal"))
    assert payload_digest(example["salt"], example["payload"]) == link["digest"]
    assert digest_of(link) == example["event hash"] == rows[0]["digest"]
    assert digest_of(rows) == seal["rows_digest"]
    assert digest_of(seal) == example["seal hash"]
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(example["private key"]))
    assert key.public_key().public_bytes_raw().hex() == example["public key"]
    assert key.sign(f"casino-seal-1:{example['seal hash']}".encode()).hex() == example["signature"]


def test_the_page_is_enough_to_check_a_real_bundle(played, auditor, manager):
    played.baccarat.do(manager, "pause", reason='Café "é" \\ /\t\x1f\x7f\u2028 🂡 end')
    days = {"first_day": "2000-01-01", "last_day": "9000-01-01"}
    download = auditor.request("GET", "evidence/bundle", days)
    *texts, last = gzip.decompress(b"".join(download.streaming_content)).splitlines(keepends=True)
    public_key = bytes.fromhex(auditor.get("evidence/public-key")["public_key"])
    check = Ed25519PublicKey.from_public_bytes(public_key).verify
    signed = f"casino-bundle-1:{sha256(b''.join(texts)).hex()}"
    check(bytes.fromhex(json.loads(last)["signature"]), signed.encode())

    digests, sealed, shoe_events, last_seal = {}, {}, {}, "0" * 64
    for line in map(json.loads, texts):
        digests |= {one["id"]: digest_of(one) for one in line.get("transactions", ())}
        match line:
            case {"line": "table", "start": start}:
                previous = start["hash"]
            case {"line": "event", "event": {"link": link} as event}:
                assert payload_digest(event["salt"], event["payload"]) == link["digest"]
                assert link["previous"] == previous
                previous = digests[link["id"]] = digest_of(link)
                if link["table"] == played.shoe.id:
                    shoe_events[link["type"]] = json.loads(event["payload"])
            case {"line": "staff_log", "row": row}:
                digests[row["id"]] = digest_of(row)
            case {"line": "seal", "seal": {"signature": signature, **seal}, "rows": rows}:
                assert (seal["previous"], seal["rows_digest"]) == (last_seal, digest_of(rows))
                last_seal = digest_of(seal)
                check(bytes.fromhex(signature), f"casino-seal-1:{last_seal}".encode())
                sealed |= {row["id"]: row["digest"] for row in rows}
    assert sealed == digests != {}

    started, result = shoe_events["shoe_started"], shoe_events["deal_settled"]["result"]
    stream = words(shoe_events["shuffle_retired"]["secret"], started["seeds"], "cards")
    order = shuffled(stream, DECK * started["rules"]["decks"])[1 + started["burn"]["unseen"] :]
    assert (result["player"]["cards"][:2], result["banker"]["cards"][:2]) == (
        order[0:4:2],
        order[1:4:2],
    )


def moves(*each):
    return [
        entry
        for source, target, amount, kind in each
        if amount
        for entry in ((source, -amount, kind), (target, amount, kind))
    ]


def transactions_due(event, table):
    """Each as its key, its kind and its entries."""
    rake = f"rake:{table}:INR"
    match_id, kind = event.get("match_id"), event["type"]
    bank = f"chip_bank:{match_id}:CHIPS"

    def own(kind, one):
        return f"{kind}:{table}:{one.get('currency') or 'INR'}"

    def wallet(one):
        return f"wallet:{one.get('player') or one['winner']}:{one.get('currency') or 'INR'}"

    def stack(player):
        return f"chip_stack:{match_id}/{player}:CHIPS"

    def settlement(one):
        stakes, house, commission = (own(kind, one) for kind in ("stakes", "house", "commission"))
        if one["status"] == "lost":
            return moves((stakes, house, one["amount"], "stake_lost"))
        return moves(
            (stakes, wallet(one), one["amount"], "stake_returned"),
            (house, wallet(one), one["win"], "win"),
            (wallet(one), commission, one["commission"], "commission"),
        )

    seats = [event | {"amount": event["fee"]}] if "fee" in event else []
    for one in {"wagers_placed": event.get("wagers"), "seat_taken": seats}.get(kind, ()):
        key, source = "stake", wallet(one)
        if one.get("by_ticket"):
            key, source = "ticket_end", f"tickets:{one['player']}:INR"
        entries = moves((source, own("stakes", one), one["amount"], "stake"))
        yield f"{key}:{one['wager_id']}", "stake", entries
    refunds = {"wager_cancelled": [event.get("wager")], "fee_refunded": seats}
    for one in refunds.get(kind, event.get("refunds", ())):
        entries = moves((own("stakes", one), wallet(one), one["amount"], "refund"))
        yield f"close:{one['wager_id']}", "cancellation" if "wager" in event else "void", entries
    if kind == "deal_settled":
        for one in event["payouts"]:
            yield f"close:{one['wager_id']}", "settlement", settlement(one)
    if kind == "deal_corrected":
        for old, new in zip(event["previous_payouts"], event["payouts"], strict=True):
            entries = [(at, -amount, why) for at, amount, why in settlement(old)] + settlement(new)
            entries.sort(key=lambda entry: entry[1] < 0)
            yield f"correct:{event['correction']}:{new['wager_id']}", "correction", entries
    if kind == "match_started":
        issued = (
            (bank, stack(one["player"]), one["chips"], "chips_issued") for one in event["stacks"]
        )
        yield f"chips_issued:{match_id}", "chips", moves(*issued)
    if kind == "deal_scored":
        winner = stack(event["winner"])
        won = (
            (stack(one["player"]), winner, one["points"], "chips_won") for one in event["scores"]
        )
        yield f"chips_won:{event['deal_id']}", "chips", moves(*won)
    if kind == "match_finished":
        stakes = own("stakes", event)
        paid = (
            (stakes, wallet(event), event["prize"], "prize"),
            (stakes, rake, event["rake"], "rake"),
        )
        yield f"prize:{match_id}", "settlement", moves(*paid)
    if kind in ("match_finished", "match_voided"):
        held = event.get("standings") or event["stacks"]
        back = ((stack(one["player"]), bank, one["chips"], "chips_retired") for one in held)
        yield f"chips_retired:{match_id}", "chips", moves(*back)


def test_the_page_gives_the_seeds_and_each_events_transactions(
    new_baccarat, new_rummy, manager, auditor, asha, ravi
):
    every_kind(new_baccarat, new_rummy, manager, asha, ravi)
    table = new_rummy()
    for person, seed in ((asha, "a1"), (ravi, "b"), (asha, "a2")):
        table.do(person, "seed", client_seed=seed)
    table.do(asha, "join")
    assert table.do(ravi, "join", client_seed="seat")["state"]["seeds"] == ["b", "a2", "seat"]

    days = {"first_day": "2000-01-01", "last_day": "9000-01-01"}
    download = b"".join(auditor.request("GET", "evidence/bundle", days).streaming_content)
    kinds = set()
    for line in map(json.loads, gzip.decompress(download).splitlines()):
        if line["line"] == "event" and (event := line["event"])["payload"]:
            due = transactions_due(json.loads(event["payload"]), event["link"]["table"])
            found = [
                (
                    t["key"],
                    t["kind"],
                    [(e["account"], e["amount"], e["kind"]) for e in t["entries"]],
                )
                for t in line["transactions"]
            ]
            assert sorted(found) == sorted(due)
            kinds |= {kind for _, kind, _ in found}
    assert kinds == {"stake", "cancellation", "void", "settlement", "correction", "chips"}
