import re
from pathlib import Path

from django.contrib.staticfiles import finders


def test_the_page_may_load_only_from_its_own_host_and_cannot_write_markup(client, db):
    policy = client.get("/play")["Content-Security-Policy"]
    directives = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert directives["default-src"] == "'none'"
    assert directives.pop("require-trusted-types-for") == "'script'"
    assert set(directives.values()) == {"'none'", "'self'"}


def test_a_trailing_slash_leads_to_the_client(client):
    assert client.get("/play/?operator=acme").url == "/play?operator=acme"


def test_the_page_reaches_every_static_file_and_names_no_missing_one(client, db):
    root = Path(finders.find("play/main.js")).parent
    named = re.findall(r'"/static/play/([^"]+)"', client.get("/play").text)
    unread, reached = {root / name for name in named}, set()
    while unread:
        file = unread.pop()
        reached.add(file)
        code = re.sub("@import .*", "", file.read_text())  # which names only types
        links = re.findall(r'(?:from |url\()"(\.[^"]+)"', code)
        unread |= {(file.parent / link).resolve() for link in links} - reached
    assert reached == {file for file in root.rglob("*") if file.is_file()} - {
        *(root / "words").iterdir()  # the page carries its catalogue
    }
