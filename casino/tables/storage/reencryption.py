"""Changes how stored values are encrypted, and never what they are."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import connection, transaction
from django.db.models import Model

from casino.api import kept_answers
from casino.runtime.keys import encryption, keyring
from casino.tables.models import Deal, Event, Secret, Table
from casino.tables.path import vault
from casino.tables.registry import game_named
from casino.tables.storage import event_store, hidden, snapshots
from games.core.records import DealStatus
from games.core.refusals import Rejection

_BATCH_SECRETS = 500


def encrypt_secrets_again() -> None:
    """Under the newest data key, a few at a time, so that play waits for a moment at most."""
    ring, after = keyring.fresh(), ""
    head, in_order = encryption.newest(ring), Secret.objects.order_by("pk")
    while batch := list(in_order.filter(pk__gt=after)[:_BATCH_SECRETS]):
        after, changed = batch[-1].pk, []
        for row in batch:
            kept = bytes(row.ciphertext)
            secret = vault.decrypted(kept, row.pk)
            again = vault.encrypted(secret, row.pk, ring) if secret else kept
            if len(again) != len(kept) or (secret and not kept.startswith(head)):
                changed.append(Secret(row.pk, again))
        if changed:
            with _unguarded(Secret):
                Secret.objects.bulk_update(changed, ["ciphertext"])


def encrypt_live_hands() -> None:
    """Of the deals that an earlier release left running."""
    live = Deal.objects.filter(status=DealStatus.RUNNING).exclude(players=[])
    for deal in live.exclude(table__snapshot__contains='"hidden":'):
        # A damaged table is for the audit and `rebuild`, which this must not keep from starting.
        with suppress(ValueError, Rejection), transaction.atomic():
            table = Table.objects.select_for_update(no_key=True).get(id=deal.table_id)
            game = game_named(table.game)
            if snapshots.hides_cards(game, table.state):
                table.snapshot = snapshots.encode(game, table.state)
                table.save(update_fields=["snapshot"])
                _encrypt_events(table, deal)
                kept_answers.encrypt_since(deal.started_at, deal.players)


def _encrypt_events(table: Table, deal: Deal) -> None:
    game, plain = game_named(table.game), Event.objects.filter(deal_id=deal.id, hidden=None)
    with _unguarded(Event), connection.cursor() as cursor:
        for stored in event_store.load(plain):
            event = stored.decode(game)
            is_as_stored = event.hides_cards and stored.schema_version == event.schema_version
            sealed = stored.salt, stored.digest, stored.payload
            if is_as_stored and (split := hidden.hide(game, event, *sealed)):
                change = (
                    "UPDATE tables_event SET payload = %s, hidden = %s, salt = '' WHERE id = %s"
                )
                cursor.execute(change, (split[0].decode(), split[1], stored.id))


@contextmanager
def _unguarded(model: type[Model]) -> Iterator[None]:
    """No other session ever sees the guard off. Those that would write wait for the commit."""
    switch = f"ALTER TABLE {model._meta.db_table} {{}} TRIGGER append_only"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"SET CONSTRAINTS ALL IMMEDIATE; {switch.format('DISABLE')}")
        yield
        cursor.execute(f"{switch.format('ENABLE')}; SET CONSTRAINTS ALL DEFERRED")
