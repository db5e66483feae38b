"""A checkout's demo serves what a contributor has just saved. Other sites read each file once."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import SETTINGS

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
# Each file, and an address that serves it.
SERVED_AT = {
    "casino/play/static/play/main.js": "/static/play/main.js",
    "casino/play/static/play/css/base.css": "/static/play/css/base.css",
    "casino/play/static/play/fairness/bytes.js": "/play/checker",
    "templates/play/index.html": "/play",
}
VISIT_EDIT_AND_VISIT = """
import json, sys
from pathlib import Path
import django
from django.test import Client

django.setup()
from casino.play import views
views.brand_of = lambda operator: views.Brand()  # there is no database
client = Client(headers={"host": "localhost"})
seen = {}
for file, address in json.loads(sys.argv[1]).items():
    before = client.get(address).getvalue()
    Path(file).write_bytes(Path(file).read_bytes() + b"/* edited */")
    response = client.get(address)
    body = response.getvalue()[: int(response["Content-Length"])]
    seen[address] = {
        "edited": b"/* edited */" in body and b"/* edited */" not in before,
        "kept_for": response.get("Cache-Control"),
    }
print(json.dumps(seen))
"""


@pytest.fixture
def edit(tmp_path, monkeypatch):
    for name in filter(SETTINGS.fullmatch, list(os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "casino.settings")
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "data"))

    def edit(*, demo, templates_in):
        monkeypatch.setenv("CASINO_DEMO", str(demo))
        shutil.copytree(ROOT / "casino", tmp_path / "casino")
        shutil.copytree(ROOT / "templates", tmp_path / templates_in)
        files = {file.replace("templates", templates_in): at for file, at in SERVED_AT.items()}
        command = [sys.executable, "-c", VISIT_EDIT_AND_VISIT, json.dumps(files)]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return edit


def test_a_checkouts_demo_serves_edited_scripts_styles_and_templates_at_once(edit):
    seen = edit(demo=True, templates_in="templates")
    assert [address for address, one in seen.items() if one["edited"]] == [*SERVED_AT.values()]
    assert seen["/static/play/main.js"]["kept_for"] == "max-age=0, public"


@pytest.mark.parametrize(
    ("demo", "templates_in"),
    [(True, "casino/templates"), (False, "templates")],
    ids=["an installed demo", "a checkout's real site"],
)
def test_any_other_site_does_not_look_for_edits(edit, demo, templates_in):
    seen = edit(demo=demo, templates_in=templates_in)
    assert [one["edited"] for one in seen.values()] == [False] * len(SERVED_AT)
    assert seen["/static/play/main.js"]["kept_for"] == "max-age=60, public"
