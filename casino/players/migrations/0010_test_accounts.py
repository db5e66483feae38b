from django.conf import settings
from django.db import migrations, models

# The books of past months rest on the mark, so it is neither given later nor taken away.
FOR_GOOD = """
    CREATE TRIGGER test_for_good BEFORE UPDATE OF is_test ON players_player
    FOR EACH ROW WHEN (NEW.is_test <> OLD.is_test) EXECUTE FUNCTION ledger_refuse_edit()
"""


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0009_operators"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={
                "default_permissions": ("view", "add"),
                "permissions": [
                    ("edit_player", "Can change a player's details and verification"),
                    ("add_test_account", "Can register a test account"),
                    ("export_player", "Can download all that is held about a player"),
                    ("erase_player", "Can erase a closed account"),
                    ("move_cash", "Can take deposits and pay withdrawals"),
                    ("request_adjustment", "Can ask for an adjustment to a wallet"),
                    ("approve_adjustment", "Can approve somebody else's adjustment"),
                    ("request_write_off", "Can ask to write off a debt"),
                    ("suspend_player", "Can suspend and reinstate players"),
                    ("protect_player", "Can set limits, time-outs and exclusions"),
                ],
            },
        ),
        migrations.AddField(
            model_name="player",
            name="is_test",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Set at registration. A trigger keeps it so.",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_test", True)), fields=["user"], name="player_test"
            ),
        ),
        migrations.RunSQL(FOR_GOOD, "DROP TRIGGER test_for_good ON players_player"),
    ]
