import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operators", "0001_initial"),
        ("players", "0009_operators"),
    ]

    operations = [
        migrations.AddField(
            model_name="transfer",
            name="operator",
            field=models.ForeignKey(
                db_default="operator",
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operator",
                to_field="code",
            ),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="reference",
            field=models.CharField(help_text="Its keyed digest, once erased."),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["operator", "id"], name="transfer_of_operator"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(
                fields=("reference", "operator"), name="reference_used_once"
            ),
        ),
    ]
