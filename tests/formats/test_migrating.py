import pytest
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from casino.runtime import database
from casino.runtime.errors import CannotStart
from ledger import cursors


@pytest.mark.django_db
def test_a_database_that_a_later_release_migrated_is_refused():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("axes", "0099_not_ours_to_judge")
    database.refuse_later_schema()
    recorder.record_applied("ledger", "0099_later")
    with pytest.raises(CannotStart, match="A later release"):
        database.prepare_database(upgrade=True)


@pytest.mark.django_db
def test_statements_have_no_time_limit_while_they_migrate_and_only_then(monkeypatch):
    def limit():
        return cursors.fetch("SELECT current_setting('statement_timeout')")[0][0]

    def note_the_limit(executor, *targets, state, **options):
        during.append(limit())
        return state

    during = []
    monkeypatch.setattr(migrate.MigrationExecutor, "migrate", note_the_limit)
    call_command("migrate", verbosity=0, skip_checks=True)
    assert (during, limit()) == (["0"], "1h")
