from importlib import import_module

from django.db import migrations, models

_guards = import_module("casino.tables.migrations.0002_guards")


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0004_short_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="crowded_at",
            field=models.DateTimeField(help_text="When commands last shared a commit.", null=True),
        ),
        migrations.RunSQL("DROP FUNCTION tables_announce CASCADE", _guards.ANNOUNCE),
    ]
