"""An operator's side of Hub88's Supplier API, which can be told to misbehave."""

import base64
import json
import threading
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

import httpx
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from examples.wallet.accounts import Accounts, Declined

SIGNATURE = "X-Hub88-Signature"
CALLS = ("balance", "bet", "win", "rollback")
FAULTS = {
    "lose_call": "hangs up, having done nothing",
    "lose_answer": "does it, and hangs up",
    "repeat": "does it twice, as if a proxy had sent it again",
    "stall": "does it only once released",
    "stall_answer": "does it, and answers only once released",
    "bad_signature": "takes the signature for false",
    "bad_currency": "takes the currency for another",
    "bad_amount": "takes the amount for text",
    "other_currency": "does it, and answers in another currency",
    "other_request": "does it, and answers another request",
    "no_status": "does it, and answers with a page of HTML",
}
_SCHEME = padding.PKCS1v15(), hashes.SHA256()
_LONGEST_STALL_SECONDS = 120


@dataclass
class Fault:
    """`name` is one of FAULTS, or a status such as RS_ERROR_LIMIT_REACHED to refuse with."""

    call: str
    name: str
    times: int


class Wallet:
    def __init__(self, key: rsa.RSAPrivateKey | None = None, delay_seconds: float = 0) -> None:
        self.key, self.delay_seconds = key or rsa.generate_private_key(65537, 2048), delay_seconds
        self.casino_key: Any = None
        self.books, self.lock = Accounts(), threading.Lock()
        self.faults: list[Fault] = []
        self.heard = Counter[str]()
        self._released = threading.Event()

    @property
    def public_key(self) -> str:
        form = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        return self.key.public_key().public_bytes(*form).decode()

    def trust(self, pem: str) -> None:
        self.casino_key = serialization.load_pem_public_key(pem.encode())

    def signed(self, fields: dict[str, Any]) -> tuple[bytes, dict[str, str]]:
        """The body and headers of a call to the casino."""
        body = json.dumps(fields).encode()
        signature = base64.b64encode(self.key.sign(body, *_SCHEME)).decode()
        return body, {SIGNATURE: signature, "Content-Type": "application/json"}

    def ask(self, casino: httpx.Client, route: str, **fields: Any) -> Any:
        body, headers = self.signed(fields)
        return casino.post(route, content=body, headers=headers).raise_for_status().json()

    def misbehave(self, call: str, fault: str, times: int = 1) -> None:
        if call not in CALLS or not (fault in FAULTS or fault.startswith("RS_")):
            raise ValueError(f"Name one of {', '.join(CALLS)}, and one of {', '.join(FAULTS)}.")
        with self.lock:
            self.faults.append(Fault(call, fault, times))

    def behave(self) -> None:
        """Also lets the stalled calls go on."""
        with self.lock:
            self.faults.clear()
            released, self._released = self._released, threading.Event()
        released.set()

    def answer(self, call: str, body: bytes, signature: str) -> bytes | None:
        """None to hang up."""
        with self.lock:
            fault, released = self._next_fault(call), self._released
            self.heard[call] += 1
        time.sleep(self.delay_seconds)
        if fault == "lose_call":
            return None
        if fault == "stall":
            released.wait(_LONGEST_STALL_SECONDS)
        for _ in range(2 if fault == "repeat" else 1):
            answer = self._carry_out(call, body, signature, fault)
        if fault == "stall_answer":
            released.wait(_LONGEST_STALL_SECONDS)
        wrong = {"other_currency": {"currency": "XTS"}, "other_request": {"request_uuid": "0"}}
        told = json.dumps(answer | wrong.get(fault, {})).encode()
        return {"lose_answer": None, "no_status": b"<h1>Bad gateway</h1>"}.get(fault, told)

    def _next_fault(self, call: str) -> str:
        for fault in self.faults:
            if fault.call == call and fault.times:
                fault.times -= 1
                return fault.name
        return ""

    def _carry_out(self, call: str, body: bytes, signature: str, fault: str) -> dict[str, Any]:
        try:
            signed = b"other" if fault == "bad_signature" else body
            self.casino_key.verify(base64.b64decode(signature), signed, *_SCHEME)
        except (InvalidSignature, ValueError):
            return {"status": "RS_ERROR_INVALID_SIGNATURE"}
        wrong = {"bad_currency": {"currency": "XTS"}, "bad_amount": {"amount": "ten"}}
        fields = json.loads(body) | wrong.get(fault, {})
        status, account = "RS_OK", None
        with self.lock:
            try:
                account = self.books.account_of(fields)
                if fault.startswith("RS_"):
                    raise Declined(fault)
                self.books.apply(call, account, fields)
            except Declined as declined:
                status = str(declined)
            except KeyError:
                status = "RS_ERROR_WRONG_SYNTAX"
            known = dict(vars(account)) if account else {}
        return {"status": status, "request_uuid": fields.get("request_uuid"), **known}
