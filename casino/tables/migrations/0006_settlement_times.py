"""0.1.0 gave a corrected deal and its wagers the time of the correction. The log has the true one."""

from django.db import migrations

RESTORE_TIMES = """
    WITH settled AS (
        SELECT deal_id, at FROM tables_event WHERE type = 'deal_settled'
            AND deal_id IN (SELECT deal_id FROM tables_event WHERE type = 'deal_corrected')
    ), deals AS (
        UPDATE tables_deal d SET ended_at = s.at FROM settled s WHERE d.id = s.deal_id
    )
    UPDATE tables_wager w SET closed_at = s.at FROM settled s
    WHERE w.deal_id = s.deal_id AND w.status IN ('won', 'lost', 'pushed')
"""


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_crowds")]

    operations = [migrations.RunSQL(RESTORE_TIMES, migrations.RunSQL.noop)]
