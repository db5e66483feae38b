from django.db import migrations, models

_OPEN = models.Q(status="open")


class Migration(migrations.Migration):
    dependencies = [("tables", "0011_narrower_index")]

    operations = [
        # PostgreSQL clears a page of old rows only once less than a tenth is free, or what the fill
        # factor reserves. A snapshot is more than a tenth, so it would move to a new page first.
        migrations.RunSQL(
            "ALTER TABLE tables_table SET (fillfactor = 70)",
            "ALTER TABLE tables_table RESET (fillfactor)",
        ),
        migrations.RemoveIndex("wager", "wager_in_play"),
        migrations.AddIndex(
            "wager", models.Index(fields=["player", "table"], condition=_OPEN, name="wager_in_play")
        ),
    ]
