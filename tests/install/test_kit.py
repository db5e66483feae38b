"""npm installs the kit from the checkout, and TypeScript programs play with it."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.install.test_generated_clients import CLIENTS, run
from tests.install.test_tutorials import blocks
from tests.support.servers import CHECKOUT, PATIENCE_SECONDS, Server

pytestmark = pytest.mark.install

# As a copy, so that it has only the files that the package declares.
INSTALL = ["npm", "install", "--prefix=.", "--no-audit", "--install-links", CHECKOUT]


def test_the_kit_plays_both_games_and_its_manual_runs_as_written(tmp_path):
    shutil.rmtree(CHECKOUT / "dist/kit", ignore_errors=True)
    shutil.copy(CLIENTS / "kit.mts", tmp_path)
    (tmp_path / "manual.mts").write_text("".join(blocks("kit.md", "ts")))
    run(tmp_path, *INSTALL, "typescript@5.9.3", "@types/node@20")
    run(
        tmp_path,
        "node_modules/.bin/tsc",
        "--strict",
        "--module",
        "nodenext",
        "kit.mts",
        "manual.mts",
    )

    with Server("demo", "--no-bots", "--seed", "43") as server, ThreadPoolExecutor() as pool:
        login = [server.demo["players"][1][name] for name in ("username", "password")]
        manual = pool.submit(
            run, tmp_path, "node", "manual.mjs", server.url, *login, timeout=PATIENCE_SECONDS
        )
        printed = run(
            tmp_path, "node", "kit.mjs", server.data_dir / "demo.json", timeout=PATIENCE_SECONDS
        )
        assert re.fullmatch(r"Balance ₹[\d,.]+, faults 0\n", manual.result())
    assert json.loads(printed) == [["₹80.00", ["receipt.bad_signature"]], "declared"]
