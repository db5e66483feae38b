"""Rotates the seal key. The new key is on disk before the database hears of it."""

from pathlib import Path

from django.conf import settings
from django.db import transaction

from casino.evidence.seals import store
from casino.evidence.seals.keys import Succession
from casino.evidence.tlog.ed25519 import public_key_of
from casino.evidence.tree.key_changes import record_rotation
from casino.operations.key_prints import is_in_environment, successor, take_key
from casino.runtime import database
from casino.runtime.files import sync_folder, whole_file
from casino.runtime.keys.site_keys import KEY_FILES

NAME = "CASINO_SEAL_KEY"


def rotate(new_key: bytes | None = None) -> Succession:
    """Needs `migration_lock`."""
    new_key = successor(NAME, new_key)
    if not is_in_environment(NAME):
        with whole_file(_next_file(), private=True) as file:
            file.write(f"{new_key.hex()}\n".encode())
    with transaction.atomic():
        succession = record_rotation(new_key)
        take_key(NAME, new_key)
    finish_rotation()
    return succession


def finish_rotation() -> None:
    """Every start does this, so a rotation may be killed at any moment."""
    waiting = _next_file()
    if not waiting.exists():
        return
    key = bytes.fromhex(waiting.read_text())
    if [one.new_key for one in store.successions()[-1:]] == [public_key_of(key)]:
        waiting.replace(waiting.with_name(KEY_FILES[NAME]))
        sync_folder(waiting.parent)
        settings.CASINO_SEAL_KEY = key
    else:
        waiting.unlink()


def _next_file() -> Path:
    return database.data_folder().keys / f"{KEY_FILES[NAME]}.next"
