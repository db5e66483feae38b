"""Clients generated from the schema play a deal of each game against a real server."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.remote import RemoteFloor
from tests.support.servers import CHECKOUT, Server

pytestmark = pytest.mark.install

CLIENTS = Path(__file__).with_name("clients")
SCHEMA = CHECKOUT / "docs/openapi.yaml"
PYTHON_GENERATOR = "openapi-python-client==0.29.1"
NODE_PACKAGES = [
    "openapi-typescript@7.13.0",
    "openapi-fetch@0.17.0",
    "typescript@5.9.3",
    "@types/node@20",
]


def run(folder, *command, timeout=600):
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=timeout)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def python_client(folder):
    python = folder / "environment/bin/python"
    run(folder, sys.executable, "-m", "venv", "environment")
    run(folder, python, "-m", "pip", "install", "--quiet", PYTHON_GENERATOR)
    run(
        folder,
        *(python, "-m", "openapi_python_client", "generate", "--fail-on-warning", "--meta=none"),
        *(f"--path={SCHEMA}", "--config=generator.yaml", "--output-path=casino_client"),
    )
    return python, "play.py"


def typescript_client(folder):
    run(folder, "npm", "install", "--prefix=.", "--no-audit", "--ignore-scripts", *NODE_PACKAGES)
    run(folder, "node_modules/.bin/openapi-typescript", SCHEMA, "--output", "schema.d.ts")
    run(folder, "node_modules/.bin/tsc", "--strict", "--module", "nodenext", "play.mts")
    return "node", "play.mjs"


@pytest.mark.parametrize("generate", [python_client, typescript_client])
def test_a_generated_client_plays_a_deal_of_each_game(generate, tmp_path):
    folder = shutil.copytree(CLIENTS, tmp_path / "client")
    program = generate(folder)
    with Server() as server:
        floor = RemoteFloor(server)
        floor.baccarat()
        floor.rummy()
        tokens = [one.token for one in (floor.dealer, floor.player(), floor.player())]
        printed = run(folder, *program, server.url, *tokens)
    assert json.loads(printed) == ["player", 2000, "finished"]
