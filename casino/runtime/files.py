"""Writes a command's file whole or not at all: half of an export could pass for all of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from django.core.management.base import CommandError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the path's place once the block has ended well."""
    target = path.resolve()
    try:
        if target.exists() and not target.is_file():
            raise CommandError(f"{path} is a folder or a device, not an ordinary file.")
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                yield file
            draft.replace(target)
    except OSError as error:
        raise CommandError(f"Cannot write {path} ({error.strerror}).") from None
