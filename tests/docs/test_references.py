"""Every link, path and module that the manual names exists."""

import pkgutil
import re
from functools import cache

import pytest

from tests.support.servers import CHECKOUT

DOCS = CHECKOUT / "docs"
PAGES = [CHECKOUT / "README.md", *sorted(DOCS.rglob("*.md"))]
SOURCE = ("benchmarks", "casino", "docs", "examples", "games", "ledger", "templates", "tests")
# Parts of the data folder, a permission, and a script.
LOOK_ALIKES = {"broker/", "postgres/", "run/", "ledger.view_entry", "games.js"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def quoted(page, pattern):
    return [text for text in re.findall("`([^`]+)`", prose(page)) if re.fullmatch(pattern, text)]


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def source_paths():
    found = (path for top in SOURCE for path in (CHECKOUT / top).rglob("*"))
    return [path.as_posix() + "/" * path.is_dir() for path in found]


def path_exists(path):
    """One that does not start at the top is the end of a path, as in "its `referee/`"."""
    if path.partition("/")[0] in SOURCE or (CHECKOUT / path).exists():
        return (CHECKOUT / path).exists()
    return any(known.endswith(f"/{path}") for known in source_paths())


def name_exists(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


@each_page
def test_its_links_lead_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@each_page
def test_its_paths_exist(page):
    named = quoted(page, r"\w[\w./-]*(/|\.(py|js|ts|css|html|sql|md|yaml|toml))")
    named += quoted(page, r"(casino|games|tests)/[\w./-]+")
    assert [path for path in set(named) - LOOK_ALIKES if not path_exists(path)] == []


@each_page
def test_its_modules_exist(page):
    named = quoted(page, r"(casino|games|ledger)(\.\w+)+")
    assert [name for name in set(named) - LOOK_ALIKES if not name_exists(name)] == []


def test_the_index_leads_to_every_page():
    listed = {file for file, _ in links(DOCS / "README.md")}
    assert [page.name for page in PAGES if page not in listed and page.name != "README.md"] == []


@each_page
def test_each_row_of_its_tables_is_as_wide_as_the_heading(page):
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.MULTILINE):
        heading, *rows = table.replace("\\|", "").splitlines()
        assert [row for row in rows if row.count("|") != heading.count("|")] == []
