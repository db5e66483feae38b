"""Writes a file whole or not at all: half of a key, a backup or an export could pass for all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from django.core.management.base import CommandError


@contextmanager
def whole_file(path: Path, *, private: bool = False, replace: bool = True) -> Iterator[BinaryIO]:
    """What is written gets the name once the block has ended well, and survives a power cut.

    Without `replace`, a file that has the name by then stays, and FileExistsError is raised.
    """
    with TemporaryDirectory(dir=path.parent, prefix=f"{path.name[:50]}.part-") as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(draft, path)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Makes a new file's name survive a power cut."""
    directory = os.open(path, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """`whole_file`, for a path that somebody gave to a command."""
    target = path.resolve()
    try:
        if target.exists() and not target.is_file():
            raise CommandError(f"{path} is a folder or a device, not an ordinary file.")
        with whole_file(target) as file:
            yield file
    except OSError as error:
        raise CommandError(f"Cannot write {path} ({error.strerror}).") from None
