from django.db import migrations

from ledger.guards import append_only

# A plain statement that waited for a lock still reads other tables as they were when it began.
# Each query in a volatile function looks afresh, so the second sees what the lock's holder wrote.
LOCK_STANDING = """
    CREATE FUNCTION players_lock_standing(who uuid, money text, moment timestamptz)
    RETURNS TABLE (floor_stopped boolean, suspended boolean, excluded boolean, limited text[])
    LANGUAGE plpgsql VOLATILE AS $$
    BEGIN
        PERFORM FROM players_player WHERE user_id = who FOR NO KEY UPDATE;
        RETURN QUERY SELECT
            EXISTS (SELECT FROM players_floorstop),
            p.suspended,
            EXISTS (
                SELECT FROM players_exclusion
                WHERE player_id = who AND (ends_at IS NULL OR ends_at > moment)
            ),
            ARRAY(
                SELECT kind::text FROM players_limit
                WHERE player_id = who AND currency = money
                AND CASE WHEN loosens_at <= moment THEN next_amount ELSE amount END IS NOT NULL
            )
        FROM players_player p WHERE user_id = who;
    END $$
"""


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial"), ("ledger", "0002_guards")]

    operations = [
        append_only("players_exclusion"),
        append_only("players_note"),
        migrations.RunSQL(LOCK_STANDING, "DROP FUNCTION players_lock_standing"),
    ]
