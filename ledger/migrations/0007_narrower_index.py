from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledger", "0006_one_pass")]

    operations = [
        migrations.AddIndex(
            "entry", models.Index(fields=["account", "at"], name="entry_account_at")
        ),
        migrations.RemoveIndex("entry", "ledger_entr_account_ade299_idx"),
    ]
