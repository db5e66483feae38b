"""Ed25519 signatures over digests. Each names its purpose, so that none can stand for another."""

from enum import StrEnum

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


class Purpose(StrEnum):
    SEAL = "seal"
    BUNDLE = "bundle"
    CHECKPOINT = "checkpoint"
    SUCCESSION = "succession"


def public_key_of(seed: bytes) -> str:
    return Ed25519PrivateKey.from_private_bytes(seed).public_key().public_bytes_raw().hex()


def sign(seed: bytes, purpose: Purpose, digest: str) -> str:
    return Ed25519PrivateKey.from_private_bytes(seed).sign(_message(purpose, digest)).hex()


def is_signed(public_key: str, purpose: Purpose, digest: str, signature: str) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(signature), _message(purpose, digest))
    except (InvalidSignature, ValueError):
        return False
    return True


def _message(purpose: Purpose, digest: str) -> bytes:
    return f"casino-{purpose}-1:{digest}".encode()
