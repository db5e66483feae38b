from django.db import migrations

from ledger.guards import append_only

CLOSED_ONCE = """
    CREATE TRIGGER closed_once BEFORE UPDATE ON cases_case FOR EACH ROW WHEN (
        OLD.status <> 'open'
        OR (OLD.id, OLD.kind, OLD.player_id, OLD.rival_id, OLD.opened_at, OLD.text, OLD.deal_id)
        IS DISTINCT FROM
        (NEW.id, NEW.kind, NEW.player_id, NEW.rival_id, NEW.opened_at, NEW.text, NEW.deal_id)
    ) EXECUTE FUNCTION ledger_refuse_edit()
"""
NEVER_REMOVED = """
    CREATE TRIGGER never_removed BEFORE DELETE OR TRUNCATE ON cases_case
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_edit()
"""


class Migration(migrations.Migration):
    dependencies = [("cases", "0001_initial"), ("ledger", "0002_guards")]

    operations = [
        append_only("cases_monthclose"),
        migrations.RunSQL(CLOSED_ONCE, "DROP TRIGGER closed_once ON cases_case"),
        migrations.RunSQL(NEVER_REMOVED, "DROP TRIGGER never_removed ON cases_case"),
    ]
