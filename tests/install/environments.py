"""Clean environments, far from the checkout. INSTALL_PYTHON names another interpreter to try."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import CHECKOUT

PYTHON = os.environ.get("INSTALL_PYTHON", sys.executable)
PIP = [sys.executable, "-m", "pip", "--quiet"]


@contextmanager
def new_environment():
    """Yields a folder with a space in its path, whose `env` has nothing installed."""
    with tempfile.TemporaryDirectory(prefix="casino install ") as name:
        folder = Path(name)
        folder.chmod(0o755)
        subprocess.run([PYTHON, "-m", "venv", "--without-pip", folder / "env"], check=True)
        yield folder


def install(source, folder, pins=CHECKOUT / "constraints.txt"):
    python = folder / "env/bin/python"
    subprocess.run([*PIP, "--python", python, "install", "-c", pins, source], check=True)
