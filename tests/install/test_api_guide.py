import re
import subprocess

import pytest

from tests.support.servers import CHECKOUT, PATIENCE_SECONDS, Server

pytestmark = pytest.mark.install


def test_the_api_guide_runs_as_written():
    script = "".join(re.findall(r"```sh\n(.*?)```", (CHECKOUT / "docs/api.md").read_text(), re.S))
    with Server("demo", "--no-bots") as server:
        environment = server.environment | {"DEMO": str(server.data_dir / "demo.json")}
        ran = subprocess.run(
            ["bash", "-e", "-c", script],
            env=environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
    assert (ran.returncode, ran.stderr) == (0, "")
    winner = re.search(r'"winner": "(\w+)"', ran.stdout)[1]
    payout = {"banker": 1950, "player": 0, "tie": 1000}[winner]
    assert f'"payout": {payout}\n' in ran.stdout
    assert '"type":"card_discarded"' in ran.stdout
