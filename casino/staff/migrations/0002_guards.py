from django.db import migrations

from ledger.guards import append_only, queue_for_sealing

DECIDED_ONCE = """
    CREATE TRIGGER decided_once BEFORE UPDATE ON staff_approval FOR EACH ROW WHEN (
        OLD.status <> 'pending'
        OR (OLD.id, OLD.kind, OLD.subject_type, OLD.subject_id, OLD.summary, OLD.facts,
            OLD.payload, OLD.reason, OLD.requested_by_id, OLD.requested_at)
        <> (NEW.id, NEW.kind, NEW.subject_type, NEW.subject_id, NEW.summary, NEW.facts,
            NEW.payload, NEW.reason, NEW.requested_by_id, NEW.requested_at)
    ) EXECUTE FUNCTION ledger_refuse_edit()
"""
NEVER_REMOVED = """
    CREATE TRIGGER never_removed BEFORE DELETE OR TRUNCATE ON staff_approval
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_edit()
"""


class Migration(migrations.Migration):
    dependencies = [("staff", "0001_initial"), ("ledger", "0002_guards")]

    operations = [
        append_only("staff_stafflog"),
        queue_for_sealing("staff_stafflog", "staff_log"),
        migrations.RunSQL(DECIDED_ONCE, "DROP TRIGGER decided_once ON staff_approval"),
        migrations.RunSQL(NEVER_REMOVED, "DROP TRIGGER never_removed ON staff_approval"),
    ]
