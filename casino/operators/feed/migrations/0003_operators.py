import django.db.models.deletion
from django.db import migrations, models

# Nothing says whose server a webhook leads to, so none may come to hear of a second operator.
TO_THE_FIRST_OPERATOR = """
    UPDATE feed_webhook SET operator_id = 'operator';
    SET CONSTRAINTS ALL IMMEDIATE
"""


class Migration(migrations.Migration):
    dependencies = [
        ("feed", "0002_alerts"),
        ("users", "0007_operators"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="operator",
            field=models.ForeignKey(
                db_index=False,
                help_text="It gets only what is that operator's own.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operator",
                to_field="code",
            ),
        ),
        migrations.RunSQL(TO_THE_FIRST_OPERATOR, migrations.RunSQL.noop),
    ]
