"""Each stored format grows as docs/formats.md says, and what 0.1.0 stored stays sound."""

import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.core.management import call_command
from django.db import connection

from casino.runtime.database import disconnect
from casino.tables import registry
from games.rummy import commands as rummy_commands
from tests.support.database import restored_database
from tests.support.growth import RELEASE


@contextmanager
def connected_to_it(django_db_blocker):
    with django_db_blocker.unblock(), pytest.MonkeyPatch.context() as patch:
        disconnect()
        patch.setitem(connection.settings_dict, "NAME", "grown")
        yield
        disconnect()


@pytest.fixture(scope="session")
def restored(django_db_setup, django_db_blocker):
    with restored_database("grown", RELEASE / "dump.sql.gz"):
        with connected_to_it(django_db_blocker):
            call_command("migrate", verbosity=0, skip_checks=True)
        yield


@pytest.fixture(scope="module")
def migrated(restored, django_db_blocker):
    with connected_to_it(django_db_blocker):
        yield


@pytest.fixture(autouse=True)
def old_database(migrated, db, clock):
    clock.time = datetime(2026, 12, 1, 12, 1, 36, tzinfo=UTC)


@pytest.fixture
def forget(monkeypatch):
    """Has packages imported afresh for one test, so that a class can grow before its users load."""
    import_module("casino.urls")  # or it would load meanwhile, and keep the grown classes
    before, forgotten = dict(sys.modules), []

    def names_in(package):
        return [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]

    def forget_packages(*packages):
        for package in packages:
            parent, _, child = package.rpartition(".")
            monkeypatch.setattr(sys.modules[parent], child, import_module(package))
            forgotten.append(package)
            for name in names_in(package):
                del sys.modules[name]

    yield forget_packages
    for package in forgotten:
        for name in names_in(package):
            del sys.modules[name]
    sys.modules.update(before)


@pytest.fixture
def new_games(forget, monkeypatch):
    forget("games.baccarat", "games.rummy")
    sys.modules[rummy_commands.__name__] = rummy_commands  # the routes hold these classes
    monkeypatch.setattr(registry, "_load", registry._load.__wrapped__)
