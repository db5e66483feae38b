from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command

from casino.audit.checks import projections
from casino.tables.models import Deal
from tests.support.evidence import event_of, faults, rewrite

DAMAGE = [
    "UPDATE tables_wager SET payout = 1, amount = 2, placed_at = now()",
    "UPDATE tables_deal SET cards = NULL, number = 9, players = '{}'",
    "UPDATE tables_match SET status = 'void', started_at = now()",
    "UPDATE tables_shuffle SET secret = '', seeds = '[1]'",
    "UPDATE tables_table SET snapshot = '', head = '', version = 999, name = '', deadline = now()",
    "DELETE FROM tables_wager; DELETE FROM tables_deal; DELETE FROM tables_table",
    """INSERT INTO tables_wager SELECT gen_random_uuid(), spot, amount, currency, status, payout,
        commission, placed_at, closed_at, deal_id, match_id, player_id, table_id
        FROM tables_wager""",
]


def rebuild(*tables):
    call_command("rebuild", *tables, stdout=StringIO(), stderr=StringIO())


@pytest.mark.parametrize("batch", [1, 1000])
def test_damaged_projections_are_found_and_then_restored(played, as_owner, monkeypatch, batch):
    monkeypatch.setattr(projections, "BATCH_CHANGES", batch)
    for statement in DAMAGE:
        as_owner(statement)
        assert {one.check for one in faults()} == {"projections"}, statement
        rebuild()
        assert faults() == [], statement


def test_play_goes_on_after_a_rebuild_in_the_middle_of_a_deal(baccarat, asha, as_owner):
    baccarat.wager(asha, player=1000)
    as_owner("DELETE FROM tables_wager; UPDATE tables_table SET snapshot = ''")
    rebuild(baccarat.id)
    baccarat.deal("9S 2H KC 3D")
    assert asha.net == 1000


def test_a_log_that_is_cut_or_rewritten_is_not_built_on(played, as_owner, undone):
    opened, table = event_of(played.baccarat, "table_opened"), played.baccarat.id
    for damage in (
        lambda: as_owner("DELETE FROM tables_event WHERE type = 'deal_settled'"),
        lambda: as_owner("UPDATE tables_event SET salt = '00'"),
        lambda: rewrite(as_owner, opened, opened.payload | {"reason": "Never said."}),
    ):
        with undone():
            damage()
            with pytest.raises(CommandError, match="1 of 1 tables could not be rebuilt"):
                rebuild(table)
            assert Deal.objects.get(id=played.deal).status == "finished"


def test_an_unknown_table_is_refused(db):
    with pytest.raises(CommandError, match="There is no table"):
        rebuild(str(uuid4()))
