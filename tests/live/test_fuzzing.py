"""schemathesis against a real server that has play of both games on it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.faults

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)
# The stream never ends, a made-up webhook would be sent to a stranger, and the others would take
# away the token that the run needs.
LEFT_OUT = r"/(stream|webhooks|auth/logout|auth/password)$"


@pytest.fixture(scope="module")
def played(floor):
    asha, ravi = floor.player(), floor.player()
    baccarat = floor.baccarat(betting_seconds=3600)
    rummy = floor.rummy(turn_seconds=3600, pause_seconds=0)
    baccarat.wager(asha, banker=1000, tie=100)
    deal_id = baccarat.deal("2S 9H 3D KC")
    baccarat.wager(asha, player=100)
    match_id = rummy.seat(asha, ravi)
    rummy_deal = rummy.lose_deal(ravi)["last_deal_id"]
    ids = {
        "tables": [baccarat.id, rummy.id],
        "deals": [deal_id, rummy_deal],
        "matches": [match_id],
        "players": [ravi.id],
    }
    return asha, ids


def configuration(ids):
    """Most requests name something that exists, so that they get past the 404."""
    return "".join(
        f"[dictionaries.{kind}]\nvalues = {json.dumps(values)}\n"
        f'[[operations]]\ninclude-path-regex = "/v1/{kind}/"\n'
        f'parameters = {{ "path.id" = {{ dictionary = "{kind}", probability = 0.9 }} }}\n'
        for kind, values in ids.items()
    )


@pytest.mark.parametrize("role", ["player", "auditor", "cashier", "dealer", "manager"])
def test_no_request_gets_a_5xx_or_an_answer_outside_the_schema(floor, played, role, tmp_path):
    player, ids = played
    person = player if role == "player" else getattr(floor, role)
    (tmp_path / "schemathesis.toml").write_text(configuration(ids))
    ran = subprocess.run(
        [
            *(
                Path(sys.executable).with_name("schemathesis"),
                "run",
                f"{floor.server.url}/api/schema",
            ),
            *("--header", f"Authorization: Bearer {person.token}", "--checks", CHECKS),
            *("--exclude-path-regex", LEFT_OUT, "--phases", "fuzzing"),
            *("--seed", "1", "--max-examples", "12", "--suppress-health-check", "all"),
            *("--generation-database", "none", "--no-color"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
