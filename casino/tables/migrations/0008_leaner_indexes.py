import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_private_texts"),
        ("tables", "0007_tiers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="wager",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="wagers",
                to="tables.match",
            ),
        ),
        migrations.AddIndex(
            model_name="wager",
            index=models.Index(
                condition=models.Q(("match__isnull", False)), fields=["match"], name="wager_match"
            ),
        ),
        # Django adds these for LIKE, which nothing asks of a commitment.
        migrations.RunSQL(
            "DROP INDEX IF EXISTS tables_secret_commitment_4161acf7_like,"
            " tables_shuffle_id_60194707_like",
            migrations.RunSQL.noop,
        ),
    ]
