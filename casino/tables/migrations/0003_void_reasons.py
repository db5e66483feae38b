"""Snapshots and match summaries hold the reason for a void, as a replay of the log gives it."""

from django.db import migrations

FILL = """
UPDATE tables_table t
SET snapshot = jsonb_set(t.snapshot::jsonb, '{play,void_reason}', d.result -> 'void_reason')::text
FROM tables_deal d
WHERE d.status = 'void' AND d.id =
    CASE WHEN t.game = 'baccarat' THEN t.snapshot::jsonb #>> '{play,last_deal_id}' END::uuid;

UPDATE tables_match m
SET summary = jsonb_set(m.summary, '{void_reason}', e.payload -> 'reason')
FROM tables_event e
WHERE m.summary ->> 'void_cause' = 'voided' AND e.match_id = m.id AND e.type = 'match_voided';

UPDATE tables_table t
SET snapshot =
    jsonb_set(t.snapshot::jsonb, '{play,last_match,void_reason}', m.summary -> 'void_reason')::text
FROM tables_match m
WHERE m.id = CASE WHEN t.game = 'rummy' THEN t.snapshot::jsonb #>> '{play,last_match,id}' END::uuid
    AND m.summary ? 'void_reason';
"""


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_guards")]

    operations = [migrations.RunSQL(FILL, migrations.RunSQL.noop)]
