"""Ed25519 signatures over digests. Each names its purpose, so that none can stand for another."""

from enum import StrEnum

from casino.evidence.tlog import ed25519


class Purpose(StrEnum):
    SEAL = "seal"
    BUNDLE = "bundle"
    CHECKPOINT = "checkpoint"
    SUCCESSION = "succession"


def sign(seed: bytes, purpose: Purpose, digest: str) -> str:
    return ed25519.sign(seed, _message(purpose, digest)).hex()


def is_signed(public_key: str, purpose: Purpose, digest: str, signature: str) -> bool:
    try:
        return ed25519.verifies(public_key, _message(purpose, digest), bytes.fromhex(signature))
    except ValueError:
        return False


def _message(purpose: Purpose, digest: str) -> bytes:
    return f"casino-{purpose}-1:{digest}".encode()
