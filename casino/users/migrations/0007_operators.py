import django.db.models.deletion
from django.db import migrations, models

TO_THE_FIRST_OPERATOR = """
    UPDATE users_token SET operator_id = 'operator' WHERE scopes ? 'operator_site';
    SET CONSTRAINTS ALL IMMEDIATE
"""


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0009_operators"),
        ("users", "0006_authenticator"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="operator",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.operator",
                to_field="code",
            ),
        ),
        migrations.RunSQL(TO_THE_FIRST_OPERATOR, migrations.RunSQL.noop),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("operator__isnull", False),
                    models.Q(("scopes__contains", ["operator_site"]), _negated=True),
                    _connector="OR",
                ),
                name="site_token_has_operator",
            ),
        ),
    ]
