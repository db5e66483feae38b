"""Enters in the staff log whoever was made a member of staff without it, as by a script."""

from django.db import migrations

CARRY_OVER = """
    INSERT INTO staff_stafflog (id, at, action, subject_type, subject_id, reason, before, after)
    SELECT gen_random_uuid(), clock_timestamp(), 'staff_carried_over', 'staff', u.id, '', '{}',
        jsonb_build_object('active', is_active, 'roles', ARRAY(
            SELECT name::text FROM users_user_groups m JOIN auth_group g ON g.id = group_id
            WHERE user_id = u.id UNION ALL SELECT 'administrator' WHERE is_superuser
        ))
    FROM users_user u WHERE is_staff AND NOT EXISTS (
        SELECT FROM staff_stafflog WHERE subject_id = u.id::text
            AND action IN ('staff_added', 'administrator_created', 'player_registered')
    )
"""


class Migration(migrations.Migration):
    dependencies = [("users", "0004_folded_names"), ("staff", "0003_private_texts")]

    operations = [migrations.RunSQL(CARRY_OVER, migrations.RunSQL.noop)]
