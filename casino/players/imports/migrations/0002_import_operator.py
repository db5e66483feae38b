import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0001_initial"),
        ("players", "0010_test_accounts"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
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
    ]
