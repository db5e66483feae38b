from django.db import migrations

from ledger.guards import append_only, queue_for_sealing

ANNOUNCE = """
CREATE FUNCTION tables_announce() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('table_events', table_id::text) FROM added GROUP BY table_id;
    RETURN NULL;
END $$;

CREATE TRIGGER announce AFTER INSERT ON tables_event REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION tables_announce();
"""


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial"), ("ledger", "0002_guards")]

    operations = [
        append_only("tables_event"),
        queue_for_sealing("tables_event", "event"),
        append_only("tables_secret"),
        migrations.RunSQL(ANNOUNCE, "DROP FUNCTION tables_announce CASCADE"),
    ]
