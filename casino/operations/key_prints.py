"""A wrong key would stall tables, sign seals that no audit accepts, or forget who is excluded."""

import os
import secrets
from collections.abc import Callable

from django.conf import settings
from django.db import connection, transaction
from django.utils.encoding import force_bytes

from casino.evidence.tree.key_changes import record_lost_key
from casino.operations.models import KeyPrint
from casino.operations.rollbacks.retirement import retire_unreadable_cards
from casino.players.protection import fingerprints
from casino.runtime.errors import CannotStart
from casino.runtime.keys import keyring
from casino.runtime.keys.site_keys import KEY_BYTES
from casino.runtime.models import DataKey
from casino.users import authenticators
from ledger import clock

DATA_KEYS = ("CASINO_SHUFFLE_KEY", "CASINO_SEAL_KEY", "SECRET_KEY")


def require_known_keys() -> None:
    """The first keys that a database meets are its own."""
    for name in DATA_KEYS:
        known, _ = KeyPrint.objects.get_or_create(name=name, defaults={"digest": _digest(name)})
        if known.digest != _digest(name) and not _is_next_shuffle_key(name):
            raise CannotStart(
                f"The key {name} is not the one this database was written with; "
                "supply that one, or if it is lost for good run `casino accept_keys`."
            )


def accept_keys(
    reshuffled: Callable[[str], object] = lambda name: None,
    unenrolled: Callable[[str], object] = lambda name: None,
) -> list[str]:
    """Returns the names of the keys that have changed.

    `reshuffled` is told of each such table, and `unenrolled` of who has lost their authenticator.
    """
    prints = [known for known in KeyPrint.objects.all() if not _is_next_shuffle_key(known.name)]
    # Together, so that nothing starts with the new key until every table can be played with it.
    with transaction.atomic():
        keyring.start_afresh()
        for table in retire_unreadable_cards("The shuffle key was replaced."):
            reshuffled(table.name)
        for user in authenticators.reset_lost():
            unenrolled(user.username)
        return _take_changed([known for known in prints if known.digest != _digest(known.name)])


def _take_changed(changed: list[KeyPrint]) -> list[str]:
    if any(known.name == "CASINO_SEAL_KEY" for known in changed):
        record_lost_key()
    if any(known.name == "SECRET_KEY" for known in changed):
        fingerprints.make_again(clock.now())
    for known in changed:
        known.digest = _digest(known.name)
        known.save()
    return [known.name for known in changed]


def is_in_environment(name: str) -> bool:
    return bool(os.environ.get(name))


def successor(name: str, given: bytes | None) -> bytes:
    """The key to rotate to. One in the environment is for the operator to make, and to replace."""
    if is_in_environment(name) and not given:
        raise CannotStart(
            f"{name} is set in the environment, which this command cannot change; "
            "make a key with `openssl rand -hex 32 > FILE`, and pass --new-key FILE."
        )
    return given or secrets.token_bytes(KEY_BYTES)


def take_key(name: str, key: bytes) -> None:
    """For a rotation, in its transaction: from now on, nothing starts with another key."""
    KeyPrint.objects.update_or_create(name=name, defaults={"digest": _digest(name, key)})


def _is_next_shuffle_key(name: str) -> bool:
    """Between the two steps of a rotation. A backup may meet a schema that has no data keys."""
    if (
        name != "CASINO_SHUFFLE_KEY"
        or DataKey._meta.db_table not in connection.introspection.table_names()
    ):
        return False
    return keyring.opens_newest(settings.CASINO_SHUFFLE_KEY)


def _digest(name: str, key: bytes = b"") -> str:
    return keyring.print_of(force_bytes(key or getattr(settings, name)))
