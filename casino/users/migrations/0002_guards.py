from django.db import migrations

STAFF_NEVER_PLAY = """
CREATE FUNCTION users_refuse_staff_as_player() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- The lock makes a simultaneous promotion wait, and then see this player.
    IF (SELECT is_staff FROM users_user WHERE id = NEW.user_id FOR SHARE) THEN
        RAISE check_violation USING MESSAGE = 'Staff cannot be players.';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER staff_never_play BEFORE INSERT OR UPDATE OF user_id ON players_player
FOR EACH ROW EXECUTE FUNCTION users_refuse_staff_as_player();

CREATE FUNCTION users_refuse_player_as_staff() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NOT NEW.is_staff THEN
        RAISE check_violation USING MESSAGE = 'Staff cannot be players. Deactivate them instead.';
    ELSIF EXISTS (SELECT FROM players_player WHERE user_id = NEW.id) THEN
        RAISE check_violation USING MESSAGE = 'Players cannot be staff.';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER players_never_staff BEFORE UPDATE OF is_staff ON users_user
FOR EACH ROW WHEN (OLD.is_staff <> NEW.is_staff) EXECUTE FUNCTION users_refuse_player_as_staff();
"""


class Migration(migrations.Migration):
    dependencies = [("users", "0001_initial"), ("players", "0001_initial")]

    operations = [
        migrations.RunSQL(
            STAFF_NEVER_PLAY,
            "DROP FUNCTION users_refuse_staff_as_player, users_refuse_player_as_staff CASCADE",
        ),
        migrations.RunSQL(
            "ALTER TABLE users_allowance SET UNLOGGED", "ALTER TABLE users_allowance SET LOGGED"
        ),
    ]
