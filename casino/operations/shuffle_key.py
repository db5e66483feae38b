"""Rotates the shuffle key. Both keys are accepted in between, so any step may be the last."""

from django.conf import settings
from django.db import transaction

from casino.operations.key_prints import is_in_environment, successor, take_key
from casino.operations.models import KeyPrint
from casino.operators import records as operators
from casino.operators.feed import signing
from casino.runtime import database
from casino.runtime.files import whole_file
from casino.runtime.keys import keyring
from casino.runtime.keys.site_keys import KEY_FILES
from casino.runtime.models import DataKey
from casino.staff import log
from casino.tables.storage import reencryption
from casino.users import authenticators
from games.core.refusals import Refused

NAME = "CASINO_SHUFFLE_KEY"


def rotate(new_key: bytes | None = None) -> bool:
    """Needs `migration_lock`. Returns False if every machine must have the key before `finish`."""
    new_key = successor(NAME, new_key)
    # Data key 0 is the first shuffle key.
    if new_key in (settings.CASINO_SHUFFLE_KEY, *keyring.fresh().values()):
        raise Refused("key_used", "That key has been the shuffle key already. Make a new one.")
    with transaction.atomic():
        keyring.admit(new_key)
        _record("shuffle_key_added", new_key)
    if is_in_environment(NAME):
        return False
    with whole_file(database.data_folder().keys / KEY_FILES[NAME], private=True) as file:
        file.write(f"{new_key.hex()}\n".encode())
    settings.CASINO_SHUFFLE_KEY = new_key
    finish()
    return True


def finish() -> None:
    """Needs `migration_lock`, and the new key. It is safe to repeat."""
    key = settings.CASINO_SHUFFLE_KEY
    if not KeyPrint.objects.filter(name=NAME, digest=keyring.print_of(key)).exists():
        with transaction.atomic():
            keyring.retire_others()
            take_key(NAME, key)
            _record("shuffle_key_rotated", key)
    elif _another_is_waiting(key):
        raise Refused("old_key", f"{NAME} is still the old key here. Set it to the new one first.")
    elif not DataKey.objects.exists():
        raise Refused("no_rotation", "No rotation has begun. Leave out --finish to begin one.")
    authenticators.encrypt_keys(again=True)
    signing.encrypt_again()
    operators.encrypt_again()
    reencryption.encrypt_secrets_again()


def _another_is_waiting(key: bytes) -> bool:
    newest = DataKey.objects.filter(number=max(keyring.fresh()))
    return newest.exclude(under=keyring.print_of(key)).exists()


def _record(action: str, key: bytes) -> None:
    log.record(
        actor_id=None,
        action=action,
        subject_type="evidence",
        subject_id="shuffle key",
        after={"key_print": keyring.print_of(key)[:16]},
    )
