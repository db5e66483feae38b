"""What each release stored still opens, whole."""

import json
import re
from pathlib import Path

import httpx
import psycopg
import pytest
from django.core.management import call_command

from casino.users.tokens import digest_of
from tests.support.database import restored_database
from tests.support.remote import NEW_TOKENS, RemotePerson, RemotePunter
from tests.support.servers import Server, wait_until
from tests.support.tables import RummyTable

RELEASES = sorted(facts.parent for facts in Path(__file__).parent.glob("*/facts.json"))
# A loaded dump would otherwise be taken for a copy, whose play is void.
UPGRADED_IN_PLACE = """
    UPDATE runtime_residence SET table_oid = tableoid::bigint,
        database_oid = (SELECT oid::bigint FROM pg_database WHERE datname = current_database())
"""
# As 0.2.0 stored one. Its dump has only sign-ins.
OPERATORS_TOKEN = """
    INSERT INTO users_token (id, digest, name, scopes, created_at, expires_at, user_id)
    SELECT gen_random_uuid(), %s, 'Site', '["operator_site", "read_payments"]', now(),
        now() + interval '1 day', id
    FROM users_user WHERE username = 'cashier'
"""
SAMPLE_OF_ALL = """
from datetime import date
from casino.audit.samples import drawing, tracing
from casino.books.reports import catalogue, results
from casino.books.samples.rows import SampleRow
from casino.evidence.tree import head
days = {"first_day": date(2000, 1, 1), "last_day": date(2999, 1, 1)}
checkpoint = str(head.covering_everything())
draw = drawing.draw(drawing.Asked(**days, checkpoint=checkpoint, seed="a", count=99))
rows = [SampleRow(1, one) for one in tracing.traces(draw)]
assert len(rows) > 5 and all(one.story.outcome for one in rows)
assert not [one.remarks for one in rows if one.trace.findings], [one.remarks for one in rows]
for report in catalogue.SECTIONS["Flat files"]:
    with results.run(report, report.read_filters({k: str(v) for k, v in days.items()})) as result:
        assert list(result.rows())
"""


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture
def restored(release, django_db_setup):
    with restored_database("restored", release / "dump.sql.gz") as url:
        with psycopg.connect(url) as session:
            if session.execute("SELECT to_regclass('runtime_residence')").fetchone()[0]:
                session.execute(UPGRADED_IN_PLACE)
        yield url


def sign_in(http, username, password):
    answer = http.post("/api/v1/auth/login", json={"username": username, "password": password})
    player = RemotePunter(http, None, answer.json()["token"])
    player.id = player.get("me")["id"]
    return player


def assert_its_past_opens(reader):
    """Each table, as the first event of each type left it. No username is shown."""
    for table in reader.all("tables"):
        route = f"tables/{table['id']}"
        events = reader.all(f"{route}/events", limit=1000)
        for version in {one["type"]: one["version"] for one in reversed(events)}.values():
            then = reader.get(route, version=version)
            assert then["version"] == version
            assert not re.search("'(asha|ravi)'", str(then))
        if table["status"] == "closed":
            last = reader.get(route, version=table["version"])
            assert last | {"server_time": table["server_time"]} == table


def test_there_is_a_release_to_test():
    assert RELEASES


def test_its_bundle_verifies(release, facts, capsys):
    call_command(
        "verify", release / "bundle.jsonl.gz", "--public-key", facts["public_key"], "--json"
    )
    assert json.loads(capsys.readouterr().out)["sound"]


def test_its_receipts_verify(release, facts, capsys):
    receipts = list(release.glob("receipts/*.json"))
    assert receipts or release.name == "0.1.0"  # which gave none
    for receipt in receipts:
        call_command("verify", receipt, "--public-key", facts["public_key"], "--json")
        verdict = capsys.readouterr().out
        assert json.loads(verdict)["sound"]
        if receipt.stem == "match-won" and "moves" not in json.loads(receipt.read_text()):
            assert ("leaves the moves out" in verdict, "Each score" in verdict) == (True, False)


@pytest.mark.slow
def test_its_database_migrates_passes_the_audit_and_plays_on(restored, facts):
    environment = facts["keys"] | {"DATABASE_URL": restored}
    with Server(environment=environment) as server, httpx.Client(base_url=server.url) as http:
        asha, ravi, meera = (sign_in(http, name, facts["password"]) for name in facts["balances"])
        for retry in facts.get("retries", ()):
            assert meera.request("POST", **retry["request"]).json() == retry["answer"]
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
        assert_its_past_opens(meera)
        rechecks = [("recheck_month", month) for month in facts.get("closed_months", ())]
        audit = ("audit", "--public-key", facts["public_key"])
        for command in [audit, ("shell", "-c", SAMPLE_OF_ALL), *rechecks]:
            checked = server.run(*command)
            assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.slow
@pytest.mark.parametrize("release", [Path(__file__).parent / "0.2.0"], ids=["0.2.0"])
def test_its_statement_is_known_again_and_its_month_rechecks_once_that_is_replaced(
    restored, facts, tmp_path
):
    stored, file = "01a2d012-3de6-74c0-94b3-d7091dba0f41", tmp_path / "statement.csv"
    lines = "pay_1,deposit,500.00,10.00,INR,2026-11-30\npay_9,deposit,1.00,0,INR,2026-11-30\n"
    file.write_text(f"reference,type,amount,fee,currency,date\n{lines}")
    flags = ("--provider=upi", "--by=cashier", "--from=2026-11-30", "--to=2026-11-30", "--json")
    with Server(environment=facts["keys"] | {"DATABASE_URL": restored}) as server:
        again = json.loads(server.run("reconcile", str(file), *flags).stdout)
        assert (again["statement"], again["matched"]) == (stored, 1)
        anew = json.loads(server.run("reconcile", str(file), *flags, "--replaces", stored).stdout)
        assert anew["statement"] not in (stored, None)
        assert anew == again | {"statement": anew["statement"]}
        assert server.run("recheck_month", "2026-11").returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("release", [Path(__file__).parent / "0.2.0"], ids=["0.2.0"])
def test_its_operators_token_goes_on_working_and_reaches_no_later_operator(restored, facts):
    with psycopg.connect(restored) as session:
        assert session.execute(OPERATORS_TOKEN, [digest_of("casino_old")]).rowcount == 1
    environment = facts["keys"] | {"DATABASE_URL": restored}
    with Server(environment=environment) as server, httpx.Client(base_url=server.url) as http:
        site = RemotePerson(http, None, "casino_old")
        [player], [earlier] = (
            site.all("players", external_id="000417"),
            site.all("transfers", reference="T-in"),
        )
        terms = {"direction": "in", "currency": "INR", "amount": 5000}
        transfers = f"players/{player['id']}/transfers"
        assert site.post(transfers, reference="T-in", **terms) == earlier
        assert site.post(transfers, reference="T-new", **terms)["balance"] == 5000
        assert site.all("providers")

        tokens = server.run("shell", "-c", NEW_TOKENS).stdout.split()[-4:]
        manager, _, cashier, _ = (RemotePerson(http, None, token) for token in tokens)
        manager.post("operators", code="acme", name="Acme")
        theirs = cashier.post("players", external_id="000417", operator="acme")
        assert [one["id"] for one in site.all("players", external_id="000417")] == [player["id"]]
        assert site.refusal(f"players/{theirs['id']}/transfers", reference="T", **terms)[0] == 404
        assert site.request("GET", "providers").status_code == 403
        assert site.post(f"players/{player['id']}/sessions")["code"]
        assert [one["operator"] for one in manager.all("webhooks")] == ["operator"]
