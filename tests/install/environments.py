"""Clean environments, far from the checkout. INSTALL_PYTHON names another interpreter to try."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import CHECKOUT, Server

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


def uv(folder, command, *arguments):
    python = f"--python={folder / 'env/bin/python'}"
    return subprocess.check_output([sys.executable, "-m", "uv", "pip", command, python, *arguments])


def site_in(folder, data="data"):
    """The installed `casino serve`, which must not find the checkout's code."""
    environment = {"PYTHONPATH": "", "CASINO_STAFF_OTP": "optional"}
    program = [folder / "env/bin/casino"]
    return Server(program=program, environment=environment, data_dir=folder / data)
