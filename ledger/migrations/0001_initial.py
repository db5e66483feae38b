import django.db.models.deletion
from django.db import migrations, models

import ledger.identifiers


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="UnsealedRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField()),
                ("row_id", models.UUIDField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(unique=True)),
                ("kind", models.CharField()),
                ("owner", models.CharField()),
                ("currency", models.CharField()),
                ("may_overdraw", models.BooleanField()),
                ("balance", models.BigIntegerField(db_default=0)),
                ("entry_count", models.BigIntegerField(db_default=0)),
                ("last_entry_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(fields=["owner"], name="ledger_acco_owner_e2c4ac_idx"),
                    models.Index(fields=["kind", "currency"], name="ledger_acco_kind_40de8b_idx"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("may_overdraw", True), ("balance__gte", 0), _connector="OR"
                        ),
                        name="account_not_overdrawn",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Transaction",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=ledger.identifiers.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("key", models.CharField()),
                ("kind", models.CharField()),
                ("reference", models.CharField(blank=True)),
                (
                    "cause_type",
                    models.CharField(choices=[("event", "Event"), ("person", "Person")]),
                ),
                ("cause", models.UUIDField(db_index=True)),
                ("at", models.DateTimeField()),
                ("entry_count", models.PositiveSmallIntegerField()),
            ],
            options={
                "default_permissions": ("view",),
                "indexes": [models.Index(fields=["at", "id"], name="ledger_tran_at_67b0b4_idx")],
                "constraints": [
                    models.UniqueConstraint(fields=("key",), name="transaction_posted_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(help_text="In its transaction, from 1."),
                ),
                ("number", models.BigIntegerField(help_text="In its account, from 1.")),
                ("kind", models.CharField()),
                (
                    "amount",
                    models.BigIntegerField(
                        help_text="Positive for a credit, negative for a debit."
                    ),
                ),
                ("balance_after", models.BigIntegerField()),
                (
                    "at",
                    models.DateTimeField(
                        help_text="Never earlier than the account's entry before."
                    ),
                ),
                (
                    "account",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="ledger.account",
                    ),
                ),
                (
                    "transaction",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="ledger.transaction",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(
                        fields=["account", "at", "number"], name="ledger_entr_account_ade299_idx"
                    ),
                    models.Index(fields=["at"], name="ledger_entr_at_41cf6b_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("transaction", "position"), name="entry_position"
                    ),
                    models.UniqueConstraint(fields=("account", "number"), name="entry_number"),
                    models.CheckConstraint(
                        condition=models.Q(("amount", 0), _negated=True), name="entry_moves_money"
                    ),
                ],
            },
        ),
    ]
