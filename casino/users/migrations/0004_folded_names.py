from typing import Any

from django.db import migrations, models

from casino import usernames

# The oldest of those who fold alike is 0, as every new user is: so the name stays taken.
NUMBER_NAMESAKES = """
UPDATE users_user u SET namesake = ranked.place
FROM (
    SELECT id, row_number() OVER (PARTITION BY folded_name ORDER BY date_joined, id) - 1 AS place
    FROM users_user
) ranked
WHERE ranked.id = u.id AND ranked.place > 0
"""


def fold_names(apps: Any, schema_editor: Any) -> None:
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT username FROM users_user")
        names = [name for (name,) in cursor.fetchall()]
        cursor.execute(
            """
            UPDATE users_user SET folded_name = given.folded
            FROM unnest(%s::text[], %s::text[]) given (name, folded) WHERE username = given.name
            """,
            [names, [usernames.fold(name) for name in names]],
        )


class Migration(migrations.Migration):
    dependencies = [("users", "0003_session_epoch")]

    operations = [
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                max_length=150,
                unique=True,
                validators=[usernames.validate],
                error_messages={"unique": "That username is taken."},
            ),
        ),
        migrations.AddField(
            "user",
            "folded_name",
            usernames.FoldedName(db_collation="C", editable=False, blank=True),
        ),
        migrations.AddField(
            "user",
            "namesake",
            models.PositiveSmallIntegerField(default=0, db_default=0, editable=False),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
        migrations.RunSQL(NUMBER_NAMESAKES, migrations.RunSQL.noop),
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(fields=["folded_name", "namesake"], name="username_taken_once"),
        ),
    ]
