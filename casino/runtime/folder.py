"""Where things lie in the data folder. Nothing is created until `create` is called."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from casino.runtime.errors import CannotStart


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def from_environment(cls, default_name: str = "casino") -> "DataFolder":
        chosen = os.environ.get("CASINO_DATA_DIR") or platformdirs.user_data_dir(default_name)
        return cls(Path(chosen).expanduser().resolve())

    @property
    def keys(self) -> Path:
        return self.path / "keys"

    @property
    def cluster(self) -> Path:
        return self.path / "postgres"

    @property
    def broker(self) -> Path:
        return self.path / "broker"

    @property
    def stamp(self) -> Path:
        """Says which file it is, so that a copy of the folder gives itself away."""
        return self.path / "stamp"

    @property
    def last_backup(self) -> Path:
        return self.path / "last-backup"

    def recent_rows(self, site: str) -> Path:
        return self.path / f"recent-rows-{site}"

    @property
    def run(self) -> Path:
        """Locks and whatever else means nothing once the processes have ended."""
        return self.path / "run"

    @property
    def children(self) -> Path:
        """The process ids of `serve`'s children, by name."""
        return self.run / "children.json"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.run.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise CannotStart(
                f"Cannot use {self.path} as the data folder ({error.strerror}); "
                "set CASINO_DATA_DIR to a folder you can write to."
            ) from error
