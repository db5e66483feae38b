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
