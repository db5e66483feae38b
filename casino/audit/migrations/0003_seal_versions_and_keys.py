from django.db import migrations, models

from ledger.guards import append_only


class Migration(migrations.Migration):
    dependencies = [("audit", "0002_guards")]

    operations = [
        migrations.AddField("seal", "version", models.PositiveSmallIntegerField(db_default=1)),
        migrations.CreateModel(
            name="KeySuccession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_seal", models.BigIntegerField()),
                ("old_key", models.CharField()),
                ("new_key", models.CharField()),
                ("old_signature", models.CharField()),
                ("new_signature", models.CharField()),
            ],
            options={"default_permissions": ()},
        ),
        append_only("audit_keysuccession"),
    ]
