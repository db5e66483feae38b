from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_settlement_times"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="tier_id",
            field=models.UUIDField(
                help_text="Of the lobby's tier that it was opened for.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["tier_id", "status", "free_seats"], name="table_tier"),
        ),
    ]
