from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0011_play_money"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind__in", ["adjustment", "write_off"])),
                fields=["at"],
                name="entry_by_hand",
            ),
        ),
    ]
