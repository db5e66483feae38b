"""Migration operations that make any table part of the permanent record."""

from django.db.migrations import RunSQL


def append_only(table: str) -> RunSQL:
    return RunSQL(
        f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}"
        " FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_edit()",
        f"DROP TRIGGER append_only ON {table}",
    )


def queue_for_sealing(table: str, source: str) -> RunSQL:
    """The table needs a UUID named `id`."""
    return RunSQL(
        f"CREATE TRIGGER queue_for_sealing AFTER INSERT ON {table} REFERENCING NEW TABLE AS added"
        f" FOR EACH STATEMENT EXECUTE FUNCTION ledger_queue_for_sealing('{source}')",
        f"DROP TRIGGER queue_for_sealing ON {table}",
    )
