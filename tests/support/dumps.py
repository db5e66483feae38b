"""What somebody learns who can read the database, and has no key."""

import re
import zlib
from contextlib import suppress

from django.db import connection

from casino.api import kept_answers

CARD = re.compile(r'(?<=")(?:[A2-9TJQK][SHDC]|JK)(?=\\*")')


def readable_text(database=connection):
    """Every row of every table, with the stored answers unpacked."""
    texts = []
    with database.cursor() as cursor:
        cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        for (table,) in cursor.fetchall():
            cursor.execute(f"SELECT to_jsonb(t)::text FROM {table} t")
            texts += (text for (text,) in cursor.fetchall())
        cursor.execute("SELECT packed FROM api_idempotencykey WHERE packed IS NOT NULL")
        for (packed,) in cursor.fetchall():
            with suppress(zlib.error):
                texts.append(kept_answers.unpack(packed).decode())
    return "\n".join(texts)


def readable_cards():
    return set(CARD.findall(readable_text()))
