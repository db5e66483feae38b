"""What each release stored still opens, whole."""

import json
from pathlib import Path

import httpx
import pytest
from django.core.management import call_command

from tests.support.database import restored_database
from tests.support.remote import RemotePunter
from tests.support.servers import Server, wait_until
from tests.support.tables import RummyTable

RELEASES = sorted(facts.parent for facts in Path(__file__).parent.glob("*/facts.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture
def restored(release, django_db_setup):
    with restored_database("restored", release / "dump.sql.gz") as url:
        yield url


def sign_in(http, username, password):
    answer = http.post("/api/v1/auth/login", json={"username": username, "password": password})
    player = RemotePunter(http, None, answer.json()["token"])
    player.id = player.get("me")["id"]
    return player


def test_there_is_a_release_to_test():
    assert RELEASES


def test_its_bundle_verifies(release, facts, capsys):
    call_command(
        "verify", release / "bundle.jsonl.gz", "--public-key", facts["public_key"], "--json"
    )
    assert json.loads(capsys.readouterr().out)["sound"]


@pytest.mark.slow
def test_its_database_migrates_passes_the_audit_and_plays_on(restored, facts):
    environment = facts["keys"] | {"DATABASE_URL": restored}
    with Server(environment=environment) as server, httpx.Client(base_url=server.url) as http:
        asha, ravi, meera = (sign_in(http, name, facts["password"]) for name in facts["balances"])
        route = f"deals/{facts['baccarat_deal']}"
        wait_until(lambda: meera.get(route)["status"] == "finished", "the Baccarat deal")
        paid = {"player": 1400, "tie": 700, "banker": 0}[meera.get(route)["result"]["winner"]]
        assert meera.balance == facts["balances"]["meera"] + paid

        table = RummyTable.at(facts["rummy_table"], asha, ravi)
        table.lose_deal(ravi)
        assert asha.get(f"matches/{facts['rummy_match']}")["winner"] == asha.id
        assert asha.balance == facts["balances"]["asha"] + 1800
        reasons = {match["void_reason"] for match in asha.all("me/matches")}
        assert reasons == {None, "A complaint"}
        audit = server.run("audit")
        assert audit.returncode == 0, audit.stdout
