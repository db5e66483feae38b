"""What a forger would do to a log, and what an audit then says."""

import json
from io import BufferedReader, BytesIO

from django.conf import settings
from django.db import connection
from msgspec.structs import replace

from casino import days
from casino.audit.bundle.export import export
from casino.audit.bundle.verify import verify
from casino.audit.checks.runs import run_audit, verdict_of
from casino.evidence.history import stored
from casino.evidence.seals.store import seal_waiting_rows
from casino.evidence.tlog.ed25519 import public_key_of
from casino.staff import log
from casino.tables import execution
from casino.tables.models import Event
from casino.tables.registry import all_games
from games.baccarat.commands import CorrectDeal
from games.core.chain import payload_digest
from games.core.codec import canonical


def faults(**options):
    return verdict_of(run_audit(**options)).findings


def bundle(day=None):
    day = day or days.today()
    return b"".join(export(first_day=day, last_day=day))


def judged(content, **options):
    options["public_key"] = options.get("public_key") or public_key_of(settings.CASINO_SEAL_KEY)
    return verify(BufferedReader(BytesIO(content)), games=all_games(), **options)[1]


def places(findings, check, *parts):
    """The distinct places that one check names, each as a tuple of those parts."""
    named = (one.place for one in findings if one.check == check)
    return {tuple(getattr(place, part) for part in parts) for place in named}


def event_of(table, event_type):
    return Event.objects.filter(table_id=table.id, type=event_type).earliest("version")


def give_the_deal_to_player(played, manager):
    cards = ("9S", "2H", "KC", "3D")
    command = CorrectDeal(cards=cards, deal_id=played.deal, reason="Misread", requested_by=None)
    execution.execute(played.baccarat.id, command, actor=manager.actor)


def rewrite(as_owner, event, payload):
    """Replaces a payload, and mends every hash from there to the table's head."""
    table, previous = str(event.table_id), event.previous
    [salt] = (one.salt for one in stored.events(table, event.version - 1, event.version))
    plain = "UPDATE tables_event SET payload = %s, salt = %s, hidden = NULL WHERE id = %s"
    as_owner(plain, json.dumps(payload), salt, event.id)
    for record in list(stored.events(table, event.version - 1)):
        digest = payload_digest(record.salt, canonical(json.loads(record.payload)))
        link = replace(record.link, digest=digest, previous=previous)
        change = "UPDATE tables_event SET digest = %s, previous = %s, hash = %s WHERE id = %s"
        as_owner(change, digest, previous, link.hash, link.id)
        previous = link.hash
    as_owner("UPDATE tables_table SET head = %s WHERE id = %s", previous, table)


def note():
    return str(log.record(actor_id=None, action="note", subject_type="test", subject_id="").id)


def in_thread(work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    return run


def assert_sound():
    seal_waiting_rows()
    assert faults() == judged(bundle()).findings == []
