from django.db import migrations, models

import ledger.private_fields
import ledger.short_ids

OPENED = """
    CREATE FUNCTION ledger_opened(stored text) RETURNS text
    LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
    BEGIN
        IF NOT starts_with(stored, 'private:') OR length(stored) <> 72 THEN
            RETURN stored;
        END IF;
        RETURN coalesce((
            SELECT CASE
                WHEN token = 'private:' || encode(sha256(convert_to(salt || text, 'UTF8')), 'hex')
                THEN text ELSE '(altered)' END
            FROM ledger_privatetext WHERE token = stored COLLATE "C"
        ), '(erased)');
    END $$;

    CREATE FUNCTION ledger_opened(stored jsonb) RETURNS jsonb
    LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
    BEGIN
        RETURN CASE
            WHEN strpos(stored::text, '"private:') = 0 THEN stored
            WHEN jsonb_typeof(stored) = 'string' THEN to_jsonb(ledger_opened(stored #>> '{}'))
            WHEN jsonb_typeof(stored) = 'object' THEN (
                SELECT jsonb_object_agg(key, CASE
                    WHEN jsonb_typeof(value) = 'string' THEN ledger_opened(value) ELSE value END
                ) FROM jsonb_each(stored)
            )
            ELSE stored
        END;
    END $$
"""


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0004_system_cause"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transaction",
            name="reference",
            field=ledger.private_fields.OpenedCharField(blank=True),
        ),
        migrations.CreateModel(
            name="PrivateText",
            fields=[
                ("token", models.CharField(db_collation="C", primary_key=True, serialize=False)),
                ("about", models.CharField(help_text="The person's id.")),
                ("salt", models.CharField()),
                ("text", models.TextField()),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["about"], name="ledger_priv_about_bf65bb_idx"),
                    models.Index(ledger.short_ids.Brief("text"), name="private_text_quoted"),
                ],
            },
        ),
        migrations.RunSQL(OPENED, "DROP FUNCTION ledger_opened(text), ledger_opened(jsonb)"),
    ]
