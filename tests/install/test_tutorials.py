"""The manual's tutorials and recipes, done as written to a demo."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.servers import CHECKOUT, PATIENCE_SECONDS, Server

pytestmark = pytest.mark.install

METRICS_TOKEN = "only-for-the-tutorials"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (CHECKOUT / "docs" / page).read_text(), re.S)


def make_the_edits(page, source):
    """A block of Python is a new file, named in its first line. A diff names its files too."""
    for block in blocks(page, "python"):
        (source / block.partition("\n")[0].removeprefix("# ")).write_text(block)
    for change in "".join(blocks(page, "diff")).split("--- ")[1:]:
        name, *lines = change.splitlines(keepends=True)
        old, new = ("".join(one[1:] for one in lines if one[0] != sign) for sign in "+-")
        file = source / name.strip()
        assert file.read_text().count(old) == 1, f"{file.name} has changed under {page}."
        file.write_text(file.read_text().replace(old, new))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the source, with all that the contributors' pages add."""
    source = tmp_path_factory.mktemp("source")
    for folder in ("casino", "games", "ledger", "templates"):
        shutil.copytree(CHECKOUT / folder, source / folder)
    for page in ("tutorials/contributors.md", "extending.md"):
        make_the_edits(page, source)
    return source


@pytest.fixture(scope="module")
def demo(source):
    program = [sys.executable, shutil.copy(CHECKOUT / "manage.py", source)]
    environment = {"CASINO_METRICS_TOKEN": METRICS_TOKEN}
    server = Server("demo", "--no-bots", program=program, environment=environment)
    with server:
        yield server


@pytest.fixture
def follow(demo, source, tmp_path):
    """Its `casino` runs the demo's own files, since an audit faults any others."""

    def run(reader):
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        ran = subprocess.run(
            ["bash", "-e", "-c", "".join(blocks(f"tutorials/{reader}.md", "sh"))],
            env=demo.environment
            | {"PATH": path, "PYTHONPATH": str(source), "TMPDIR": str(tmp_path)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


def ask(demo, role, route):
    headers = {"Authorization": f"Bearer {demo.demo['staff'][role]['token']}"}
    url = httpx.URL(f"{demo.url}/api/v1/").join(route)
    return httpx.get(url, headers=headers, timeout=PATIENCE_SECONDS).raise_for_status().json()


def test_a_frontend_wagers_once_and_is_paid(follow):
    said = follow("frontends")
    before, first, retry = map(int, re.findall(r'"balance":(\d+)', said)[:3])
    assert first == retry == before - 1000
    assert '"code":"stake_off_step"' in said
    assert '{"winner":"banker","payout":1950}' in said
    assert 'data: {"table":' in said


def test_an_auditor_finds_it_sound_and_catches_a_forgery(follow):
    said = follow("auditors")
    assert re.findall("^(Sound|Not sound):", said, re.M) == ["Sound", "Sound", "Not sound"]
    assert re.search(r'"debit":([1-9]\d+),"credit":\1,', said)
    assert "changed after it was signed" in said
    assert said.endswith("Exit status 1\n")


def test_an_operator_rehearses_a_restore(follow):
    said = follow("operators")
    assert '{"database":true,"worker":true}' in said
    assert "Restored the backup" in said
    assert said.endswith("Sound: no fault found.\n")


def test_a_contributors_action_works_and_raises_the_recipes_alert(demo, follow):
    def pending():
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        metrics = httpx.get(f"{demo.url}/metrics", headers=headers, timeout=PATIENCE_SECONDS).text
        return float(re.search(r'alert="identity_check_pending",tone="info"} (.*)', metrics)[1])

    before = pending()
    assert follow("contributors").split() == ["permission_denied", "pending", "already_asked"]
    assert pending() == before + 1


def test_the_recipes_report_adds_up_to_its_entries(demo):
    row = ask(demo, "auditor", "reports/depositors")["results"][0]
    entries = ask(demo, "auditor", row["links"]["deposits"])["results"]
    assert sum(entry["amount"] for entry in entries) == row["deposits"] > 0
