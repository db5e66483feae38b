from importlib import import_module

from django.db import migrations

_guards = import_module("casino.players.migrations.0002_guards")


class Migration(migrations.Migration):
    dependencies = [("players", "0002_guards")]

    operations = [migrations.RunSQL("DROP FUNCTION players_lock_standing", _guards.LOCK_STANDING)]
