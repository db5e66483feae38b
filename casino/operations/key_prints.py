"""A wrong key would stall every shuffled table and sign seals that no audit accepts."""

import hmac
from collections.abc import Callable

from django.conf import settings

from casino.audit.tree.key_changes import record_lost_key
from casino.operations.models import KeyPrint
from casino.operations.retirement import retire_unreadable_cards
from casino.runtime.errors import CannotStart

# SECRET_KEY is not among them: it may be changed at will.
DATA_KEYS = ("CASINO_SHUFFLE_KEY", "CASINO_SEAL_KEY")


def require_known_keys() -> None:
    """The first keys that a database meets are its own."""
    for name in DATA_KEYS:
        known, _ = KeyPrint.objects.get_or_create(name=name, defaults={"digest": _digest(name)})
        if known.digest != _digest(name):
            raise CannotStart(
                f"The key {name} is not the one this database was written with; "
                "supply that one, or if it is lost for good run `casino accept_keys`."
            )


def accept_keys(reshuffled: Callable[[str], object] = lambda name: None) -> list[str]:
    """Returns the names of the keys that have changed. `reshuffled` is told of each such table."""
    # First, so that nothing starts with the new key until every table can be played with it.
    for table in retire_unreadable_cards("The shuffle key was replaced."):
        reshuffled(table.name)
    changed = [known for known in KeyPrint.objects.all() if known.digest != _digest(known.name)]
    if any(known.name == "CASINO_SEAL_KEY" for known in changed):
        record_lost_key()
    for known in changed:
        known.digest = _digest(known.name)
        known.save()
    return [known.name for known in changed]


def take_key(name: str, key: bytes) -> None:
    """For a rotation, in its transaction: from now on, nothing starts with another key."""
    KeyPrint.objects.update_or_create(name=name, defaults={"digest": _digest(name, key)})


def _digest(name: str, key: bytes = b"") -> str:
    return hmac.new(key or getattr(settings, name), b"casino key print", "sha256").hexdigest()
