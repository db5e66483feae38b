"""The `casino` command: Django's management commands and ours, each given what it needs."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from casino.demo import environment as demo_environment
from casino.runtime import commands, database
from casino.runtime.errors import CannotStart, is_database_outage
from casino.runtime.processes.children import spare_the_collector
from casino.runtime.processes.postgres import program_path

RUN_THEIR_OWN_DATABASE = {"demo", "serve"}
NEED_NO_DATABASE = {
    "check",
    "collectstatic",
    "compilemessages",
    "diffsettings",
    "findstatic",
    "makemessages",
    "receipt_checker",
    "rng_sample",
    "sendtestemail",
    "spectacular",
    "startapp",
    "startproject",
    "verify",
    "witness",
}
# These take any schema, or none.
TAKE_THE_DATABASE_AS_IT_IS = {
    "accept_keys",
    "backup",
    "dbshell",
    "inspectdb",
    "makemigrations",
    "optimizemigration",
    "restore",
    "showmigrations",
    "sqlmigrate",
    "squashmigrations",
}


def main() -> None:
    arguments = sys.argv[1:]
    name = arguments[0] if arguments else "help"
    if name in {"version", "--version"}:
        print(version("casino-back-office"))
        return
    if name in RUN_THEIR_OWN_DATABASE:
        spare_the_collector()  # or it slows the loading of the apps, and migration
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    if name == "demo":
        demo_environment.enter()
    if name == "dbshell":
        os.environ["PATH"] = os.pathsep.join(
            [str(program_path("psql").parent), *os.get_exec_path()]
        )
    try:
        django.setup()
        if arguments in ([], ["help"], ["--help"], ["-h"]):
            print(commands.overview())
            return
        commands.refuse_harm(name, arguments[1:])
        with _database_for(name, arguments[1:]):
            execute_from_command_line(["casino", *arguments])
    except CannotStart as refusal:
        sys.exit(str(refusal))
    except OperationalError as error:
        if not is_database_outage(error):
            raise
        sys.exit(str(database.unreachable(error)))
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def _database_for(name: str, options: list[str]) -> Iterator[None]:
    if not _needs_database(name, options):
        yield
        return
    with database.running_database():
        if name in TAKE_THE_DATABASE_AS_IT_IS:
            yield
        elif name == "migrate":
            with database.migration_lock():
                yield
                if database.schema_is_current():
                    database.take_start_steps()
        else:
            database.prepare_database(upgrade=False)
            yield


def _needs_database(name: str, options: list[str]) -> bool:
    if name not in get_commands() or {"-h", "--help"} & set(options):
        return False
    if name == "check":
        return any(option.startswith("--database") for option in options)
    return name not in NEED_NO_DATABASE | RUN_THEIR_OWN_DATABASE
