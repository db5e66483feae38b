"""Each runs in an interpreter of its own, since the order of imports is what can go wrong."""

import subprocess
import sys
from textwrap import dedent

import pytest

from tests.support.servers import CHECKOUT

SET_UP = """
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
"""


def printed_by(*parts):
    program = "\n".join(map(dedent, parts))
    ran = subprocess.run(
        [sys.executable, "-W", "error::ImportWarning", "-c", program],
        cwd=CHECKOUT,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.split()


def test_an_old_path_gives_the_same_module_however_it_is_imported():
    program = """
        from games.tables import path
        import games.tables.path, games.staff.kit.pages as pages
        from casino.audit.reports import days
        from games.tables.models import Table
        from unittest import mock
        import casino.days, casino.tables.execution as execution, casino.tables.models
        print(path is games.tables.path is execution, days is casino.days)
        print(Table is casino.tables.models.Table, pages.__name__, pages.__spec__.name)
        with mock.patch("games.tables.path.execute", "patched"):
            print(execution.execute)
    """
    pages = "casino.adminkit.pages"
    assert printed_by(SET_UP, program) == ["True", "True", "True", pages, pages, "patched"]


def test_the_rules_need_no_django_under_their_old_paths_either():
    program = """
        import sys
        from games.baccarat import odds, game
        from games.rummy import scoring, game, story
        print(odds.__name__, scoring.__name__, "django" in sys.modules)
    """
    assert printed_by(program) == [
        "games.baccarat.cards.odds",
        "games.rummy.hands.scoring",
        "False",
    ]


def test_settings_may_still_name_the_apps_as_they_were():
    program = """
        import django
        from tests import settings
        from casino_compat.moved import MOVED
        old = {new: name for name, new in MOVED.items() if new != "casino.adminkit"}
        old |= {"casino.baccarat": "games.baccarat", "casino.rummy": "games.rummy"}
        settings.INSTALLED_APPS = [old.get(app, app) for app in settings.INSTALLED_APPS]
        print("games.tables" in settings.INSTALLED_APPS)
    """
    names = """
        from django.apps import apps
        print(*(apps.get_app_config(label).name for label in ("tables", "baccarat", "reports")))
    """
    found = printed_by(program, SET_UP, names)
    assert found == ["True", "casino.tables", "casino.baccarat", "casino.reports"]


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import games.tables.nothing  # noqa: F401
    with pytest.raises(ImportError):
        from casino.audit.tasks import nothing  # noqa: F401
