import django.contrib.postgres.fields
import django.contrib.postgres.indexes
from django.db import migrations, models

from ledger.guards import append_only

# What was damaged stays damaged: a digest or a source that is none still fails its seal.
PLACE_SEALED_ROWS = """
INSERT INTO audit_placedrow (place, row_id, source, digest)
SELECT row_number() OVER (ORDER BY seal_id, position), row_id,
    coalesce(array_position(ARRAY['event', 'transaction', 'staff_log'], source::text), 0),
    CASE WHEN length(digest) = 64 AND digest !~ '[^0-9a-f]' THEN decode(digest, 'hex') ELSE '' END
FROM audit_sealedrow ORDER BY seal_id, position;

INSERT INTO audit_sealspan (number, last_place, times, tables, versions)
SELECT seal_id, sum(count(*)) OVER (ORDER BY seal_id), array_agg(at ORDER BY position),
    array_agg(table_id ORDER BY position), array_agg(version ORDER BY position)
FROM audit_sealedrow GROUP BY seal_id;

DROP TABLE audit_sealedrow;

CREATE VIEW audit_sealedrow AS
SELECT number AS seal_id, position::integer,
    coalesce((ARRAY['event', 'transaction', 'staff_log'])[source], 'unknown') AS source, row_id,
    coalesce(at, '-infinity') AS at, encode(digest, 'hex') AS digest, table_id, version
FROM audit_sealspan,
    LATERAL (SELECT last_place - cardinality(times) AS before OFFSET 0) span,
    unnest(times, tables, versions) WITH ORDINALITY AS leaf(at, table_id, version, position),
    LATERAL (SELECT * FROM audit_placedrow WHERE place = before + position OFFSET 0) placed;

CREATE TRIGGER append_only INSTEAD OF UPDATE OR DELETE ON audit_sealedrow
FOR EACH ROW EXECUTE FUNCTION ledger_refuse_edit();
"""


def array_of(field: models.Field) -> models.Field:
    return django.contrib.postgres.fields.ArrayField(base_field=field, size=None)


class Migration(migrations.Migration):
    dependencies = [("audit", "0003_seal_versions_and_keys")]

    operations = [
        migrations.CreateModel(
            name="PlacedRow",
            fields=[
                ("place", models.BigIntegerField(primary_key=True, serialize=False)),
                ("row_id", models.UUIDField()),
                (
                    "source",
                    models.SmallIntegerField(
                        choices=[(1, "Event"), (2, "Transaction"), (3, "Staff Log")]
                    ),
                ),
                ("digest", models.BinaryField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.CreateModel(
            name="SealSpan",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("last_place", models.BigIntegerField(unique=True)),
                ("times", array_of(models.DateTimeField())),
                ("tables", array_of(models.UUIDField(null=True))),
                ("versions", array_of(models.BigIntegerField(null=True))),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunSQL(
            PLACE_SEALED_ROWS,
            state_operations=[
                migrations.RemoveConstraint("sealedrow", "sealed_once"),
                migrations.RemoveIndex("sealedrow", "sealed_event"),
                migrations.AlterModelOptions(
                    "sealedrow", {"default_permissions": (), "managed": False}
                ),
            ],
        ),
        migrations.AddIndex("placedrow", models.Index(fields=["row_id"], name="place_of_row")),
        migrations.AddIndex(
            "sealspan",
            django.contrib.postgres.indexes.GinIndex(
                fields=["tables"], name="seals_of_table", fastupdate=False
            ),
        ),
        append_only("audit_placedrow"),
        append_only("audit_sealspan"),
    ]
