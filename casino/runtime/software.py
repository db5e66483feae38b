"""Which software this is: its version, and a digest of its files that a wheel gives too."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct

DISTRIBUTION = "casino-back-office"
PACKAGES = ("casino", "games", "ledger")
ROOT = Path(__file__).resolve().parents[2]


class Software(Struct, frozen=True):
    """`digest` is of the installed files. Anybody can work it out from the release's wheel."""

    version: str
    digest: str

    def __str__(self) -> str:
        return f"{self.version} ({self.digest[:12]})"


@cache
def running() -> Software:
    """As it was when this process, or the one that forked it, first asked."""
    return installed()


def installed() -> Software:
    """As it is on disk now. The digest is the SHA-256 of what `sha256sum` lists for its files."""
    lines = (
        b"%s  %s\n" % (hashlib.sha256(file.read_bytes()).hexdigest().encode(), name)
        for name, file in sorted(_files())
    )
    return Software(version(DISTRIBUTION), hashlib.sha256(b"".join(lines)).hexdigest())


def _files() -> Iterator[tuple[bytes, Path]]:
    """Each with its name in a wheel, which has a checkout's templates inside the package."""
    folders = {Path(name): ROOT / name for name in PACKAGES}
    if not (ROOT / "casino/templates").is_dir():
        folders[Path("casino/templates")] = ROOT / "templates"
    for in_wheel, folder in folders.items():
        for file in folder.rglob("*"):
            name = in_wheel / file.relative_to(folder)
            if file.is_file() and "__pycache__" not in name.parts:
                yield bytes(name), file
