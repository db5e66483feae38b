import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import ledger.private_fields


class Migration(migrations.Migration):
    dependencies = [
        ("payments", "0002_approved_at"),
        ("statements", "0002_break_status"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="statement",
            name="statement_once",
        ),
        migrations.AddField(
            model_name="break",
            name="withdrawn_at",
            field=models.DateTimeField(
                help_text="Set while every statement that shows it is withdrawn.", null=True
            ),
        ),
        migrations.AddField(
            model_name="statement",
            name="closing_balances",
            field=models.JSONField(
                db_default={},
                help_text="By currency, what the provider says that it holds at the end.",
            ),
        ),
        migrations.AddField(
            model_name="statement",
            name="house_kinds",
            field=models.JSONField(
                db_default=[], help_text="Which of settlement and fee are among its lines."
            ),
        ),
        migrations.AddField(
            model_name="statement",
            name="replaced_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="replaced",
                to="statements.statement",
            ),
        ),
        migrations.AddField(
            model_name="statement",
            name="withdrawn_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="statement",
            name="withdrawn_because",
            field=ledger.private_fields.OpenedTextField(blank=True, db_default=""),
        ),
        migrations.AddField(
            model_name="statement",
            name="withdrawn_by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="break",
            name="kind",
            field=models.CharField(
                choices=[
                    ("deposit", "Deposit"),
                    ("withdrawal", "Withdrawal"),
                    ("chargeback", "Chargeback"),
                    ("reversal", "Chargeback reversed"),
                    ("return", "Withdrawal returned"),
                    ("settlement", "Settlement"),
                    ("fee", "Provider's fee"),
                    ("other", "Other movement"),
                ]
            ),
        ),
        migrations.AddConstraint(
            model_name="statement",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_at", None)),
                fields=("provider", "first_day", "last_day", "digest"),
                name="statement_once",
            ),
        ),
    ]
