"""The wallet's side of Hub88's Supplier API: its signatures, its amounts and the calls we make."""

import asyncio
import base64
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from casino.runtime.keys import encryption
from casino.runtime.outbound.endpoint import Endpoint, NoAnswer
from games.core.money import decimals
from games.core.refusals import Malformed
from ledger.identifiers import new_id

SIGNATURE = "X-Hub88-Signature"
LEAST_KEY_BITS = 2048
# In one process, for one operator. More would only queue up behind a wallet that has stalled.
MOST_AT_ONCE = 400
_DECIMALS = 5
_MOST_BALANCE = 10**15
_SCHEME = padding.PKCS1v15(), hashes.SHA256()
_PEM = serialization.Encoding.PEM


class Verdict(Enum):
    ACCEPTED = auto()
    DECLINED = auto()  # a bet, and nothing has moved
    FAILED = auto()  # with an error, after which a bet must be rolled back
    UNKNOWN = auto()  # no answer that can be relied on


class Reply(NamedTuple):
    """`status` is the wallet's if it gave one, and else a sentence. `balance` is in our units."""

    verdict: Verdict
    status: str
    balance: int | None = None


class Link(NamedTuple):
    """All that a call needs of an operator's `WalletLink`."""

    operator: str
    url: str
    private_key: bytes


class _Answer(msgspec.Struct):
    status: str
    request_uuid: str | None = None
    currency: str | None = None
    balance: Any = None


class _Line:
    def __init__(self, url: str) -> None:
        self.endpoint, self.busy = Endpoint(url), 0


_lines = WeakKeyDictionary[asyncio.AbstractEventLoop, dict[tuple[str, str], _Line]]()


def new_keys(operator: str) -> tuple[str, bytes]:
    """Our public key for that operator in PEM, and the private one, encrypted."""
    key = rsa.generate_private_key(65537, LEAST_KEY_BITS)
    public = key.public_key().public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    plain = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return public.decode(), encryption.encrypt(plain, key_scope(operator))


def key_scope(operator: str) -> str:
    return f"wallet key {operator}"


@lru_cache(maxsize=256)
def public_key(pem: str) -> rsa.RSAPublicKey:
    try:
        key = serialization.load_pem_public_key(pem.encode())
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, rsa.RSAPublicKey) or key.key_size < LEAST_KEY_BITS:
        detail = f"Give a public RSA key of at least {LEAST_KEY_BITS} bits, in PEM."
        raise Malformed("invalid_key", detail, "public_key")
    return key


def is_signed(body: bytes, signature: str, pem: str) -> bool:
    try:
        public_key(pem).verify(base64.b64decode(signature, validate=True), body, *_SCHEME)
    except (InvalidSignature, ValueError):
        return False
    return True


@lru_cache(maxsize=256)
def signer(link: Link) -> Any:
    """None if it was kept under another key. The first call may read the database."""
    try:
        plain = encryption.decrypt(link.private_key, key_scope(link.operator))
    except encryption.Undecryptable:
        return None
    return serialization.load_pem_private_key(plain, None, unsafe_skip_rsa_key_validation=True)


def in_their_units(amount: int, currency: str) -> int:
    return amount * 10 ** (_DECIMALS - decimals(currency))


async def call(
    link: Link, path: str, fields: dict[str, Any], currency: str, seconds: float
) -> Reply:
    """Ask for the link's `signer` first, in a thread that may use the database."""
    lines = _lines.setdefault(asyncio.get_running_loop(), {})
    line = lines.get(link[:2]) or lines.setdefault(link[:2], _Line(link.url))
    if not (key := signer(link)):
        return Reply(Verdict.DECLINED, "Our key cannot be decrypted. Make a new one.")
    if line.busy >= MOST_AT_ONCE:
        return Reply(Verdict.DECLINED, "Too many calls are waiting for the wallet.")
    request = str(new_id())
    body = msgspec.json.encode(fields | {"request_uuid": request})
    headers = {SIGNATURE: base64.b64encode(key.sign(body, *_SCHEME)).decode()}
    line.busy += 1
    try:
        answer = await line.endpoint.post(body, headers, seconds=seconds, below=path)
        if answer.status != 200:
            return Reply(Verdict.UNKNOWN, f"HTTP {answer.status}.")
        return _reply(msgspec.json.decode(answer.body, type=_Answer), request, currency)
    except NoAnswer as why:
        return Reply(Verdict.UNKNOWN, str(why))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return Reply(Verdict.UNKNOWN, "Its answer cannot be read.")
    finally:
        line.busy -= 1


async def hang_up() -> None:
    for line in _lines.pop(asyncio.get_running_loop(), {}).values():
        await line.endpoint.close()


def _reply(answer: _Answer, request: str, currency: str) -> Reply:
    if answer.request_uuid not in (None, request):
        return Reply(Verdict.UNKNOWN, "It answered another request.")
    if not (answer.status.isascii() and answer.status.isidentifier() and len(answer.status) <= 60):
        return Reply(Verdict.UNKNOWN, "Its status cannot be read.")
    balance = None
    if type(answer.balance) is int and answer.currency in (None, currency):
        balance = min(max(answer.balance, 0) // in_their_units(1, currency), _MOST_BALANCE)
    if answer.status in ("RS_ERROR_NOT_ENOUGH_MONEY", "RS_ERROR_LIMIT_REACHED"):
        return Reply(Verdict.DECLINED, answer.status, balance)
    if answer.status != "RS_OK":
        return Reply(Verdict.FAILED, answer.status)
    if answer.currency not in (None, currency):
        return Reply(Verdict.FAILED, "It answered in another currency.")
    return Reply(Verdict.ACCEPTED, answer.status, balance)


def fields_of(movement: Any, user: str, *, round_closed: bool) -> dict[str, Any]:
    """The body of a movement's call, which is to `transaction/KIND`."""
    fields = {
        "supplier_user": user,
        "token": movement.token,
        "game_code": movement.game_code,
        "transaction_uuid": movement.id,
        "round": movement.round,
        "round_closed": round_closed,
    }
    if movement.bet_id:
        fields["reference_transaction_uuid"] = movement.bet_id
    if movement.kind != "rollback":
        amount = in_their_units(movement.amount, movement.currency)
        fields |= {"currency": movement.currency, "amount": amount, "is_free": False}
    return fields
