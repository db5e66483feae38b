from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.operations import seal_key, shuffle_key
from casino.operations.key_prints import is_in_environment
from casino.runtime import database
from casino.runtime.keys.site_keys import KEY_BYTES
from games.core.refusals import Refused


def key_in(path: str) -> bytes:
    try:
        with Path(path).open() as file:
            key = bytes.fromhex(file.read(4 * KEY_BYTES))
    except OSError as error:
        raise ArgumentTypeError(f"Cannot read {path} ({error.strerror}).") from None
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise ArgumentTypeError(f"{path} must hold exactly {2 * KEY_BYTES} hexadecimal digits.")
    return key


def rotate_seal(new_key: bytes | None) -> str:
    change = seal_key.rotate(new_key)
    then = (
        f"Set {seal_key.NAME} to it on every machine, and restart. Until then, nothing is signed."
        if is_in_environment(seal_key.NAME)
        else "Processes that use this data folder have it already. Copy keys/seal.key to any other."
    )
    return (
        f"The old key has signed its successor, which signs from seal {change.first_seal} on.\n"
        f"The new public key is {change.new_key}.\n{then} Then make a backup."
    )


def rotate_shuffle(new_key: bytes | None) -> str:
    if shuffle_key.rotate(new_key):
        return (
            f"{SHUFFLE_KEY_RETIRED}\nProcesses that use this data folder have the new one already. "
            "Copy keys/shuffle.key to any other. Then make a backup."
        )
    return (
        f"The database now takes both keys. Set {shuffle_key.NAME} to the new one on every machine "
        "and restart them, one at a time if you like.\n"
        "Then, with the new key, run `casino rotate_key shuffle --finish`."
    )


SHUFFLE_KEY_RETIRED = "The old shuffle key is retired, and the secrets are encrypted anew."
ROTATIONS = {"seal": rotate_seal, "shuffle": rotate_shuffle}


class Command(BaseCommand):
    help = "Replace a key with a new one. Play goes on, and all that the old key did stays good."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("key", choices=ROTATIONS, help="which key")
        parser.add_argument(
            "--new-key",
            type=key_in,
            metavar="FILE",
            help="a file with the new key in 64 hexadecimal digits; otherwise one is made",
        )
        parser.add_argument(
            "--finish",
            action="store_true",
            help="retire the old shuffle key, once every machine has the new one",
        )

    def handle(self, *args: Any, key: str, new_key: bytes | None, **options: Any) -> str:
        if options["finish"] and (new_key or key != "shuffle"):
            raise CommandError("--finish is for the shuffle key, and takes no --new-key.")
        try:
            with database.migration_lock():
                if options["finish"]:
                    shuffle_key.finish()
                    return f"{SHUFFLE_KEY_RETIRED} Make a backup."
                return ROTATIONS[key](new_key)
        except Refused as refusal:
            raise CommandError(refusal.detail) from None
