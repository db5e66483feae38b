"""The lists of play and of the ledger."""

from datetime import timedelta

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.adminkit.references import list_url
from casino.tables.models import Deal, Event, Match, Wager
from ledger.models import Account, Entry, Transaction
from tests.support.pages import Seen

MODELS = [Deal, Match, Wager, Event, Account, Transaction, Entry]


def queries(client, model, **parameters):
    with CaptureQueriesContext(connection) as made:
        rows = Seen(client, list_url(model), **parameters).rows
    return len(rows), [query["sql"] for query in made]


def test_a_list_takes_a_fixed_number_of_queries_and_never_counts_or_scans_for_choices(
    new_baccarat, new_rummy, new_player, admin_as, auditor, monkeypatch
):
    def play():
        table, players = new_baccarat(), (new_player(), new_player())
        table.wager(players[0], banker=100)
        table.deal("2H 9S 3C KD")
        new_rummy().seat(*players)

    client = admin_as(auditor)
    play()
    few = {model: queries(client, model) for model in MODELS}
    play()
    play()
    for model, (few_rows, few_queries) in few.items():
        rows, made = queries(client, model)
        assert rows > few_rows
        assert len(made) == len(few_queries), model
        monkeypatch.setattr(admin.site.get_model_admin(model), "list_per_page", 2)
        own = [sql for sql in queries(client, model)[1] if f'FROM "{model._meta.db_table}"' in sql]
        assert len(own) == 2
        assert all("LIMIT" in sql and "COUNT(" not in sql and "DISTINCT" not in sql for sql in own)


@pytest.mark.parametrize("model", MODELS)
def test_an_index_serves_the_order_of_each_list(db, model):
    rows = model.objects.order_by(*admin.site.get_model_admin(model).ordering)[:50]
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
    assert "Sort" not in rows.explain()


def test_each_filter_keeps_only_its_own_rows(
    corrected_deal, abandoned_deal, admin_as, auditor, asha, clock
):
    client, match = admin_as(auditor), abandoned_deal.match
    today, baccarat = corrected_deal.started_at.date(), corrected_deal.table_id
    wallet = Account.objects.get(kind="wallet", owner=asha.id)
    settled = Event.objects.get(type="deal_settled")

    def rows(model, **parameters):
        return Seen(client, list_url(model), **parameters).rows

    assert rows(Deal, table=baccarat) == [corrected_deal]
    assert rows(Deal, match=match.id) == rows(Deal, q=match.id) == [abandoned_deal]
    assert set(rows(Deal, player=asha.id, status="finished")) == {corrected_deal, abandoned_deal}
    assert corrected_deal in rows(Deal, day=today)
    assert rows(Deal, day=today - timedelta(days=1)) == rows(Deal, status="void") == []
    assert (rows(Match, player=asha.id), rows(Match, table=baccarat)) == ([match], [])
    assert {w.spot for w in rows(Wager, player=asha.id, status="lost")} == {"banker", "tie"}
    assert len(rows(Event, match=match.id, type="turn_missed")) == 3
    assert rows(Account, player=asha.id, kind="wallet") == [wallet]
    assert {a.kind for a in rows(Account, table=baccarat)} == {"stakes", "house", "commission"}
    assert len(rows(Transaction, event=settled.id)) == 3
    assert len(rows(Transaction, match=match.id, kind="chips")) == 3
    numbers = [entry.number for entry in rows(Entry, account=wallet.id)]
    assert numbers == list(range(wallet.entry_count, 0, -1))
    assert len(rows(Entry, player=asha.id)) == wallet.entry_count


def test_a_filter_that_makes_no_sense_is_explained_and_shows_nothing(asha, admin_as, auditor):
    client = admin_as(auditor)
    for name, value, message in [
        ("deal", "7", "Deal: Enter a valid UUID."),
        ("day", "9999-12-31", "Day (UTC): Ensure this value"),
        ("account", "9" * 30, "Account: Ensure this value"),
        ("kind", "theft", "theft is not one of the available choices"),
        ("amount__gt", "0", "This list cannot be filtered by “amount__gt”."),
    ]:
        seen = Seen(client, list_url(Entry), answer=400 if "__" in name else 200, **{name: value})
        assert message in seen.text
        assert seen.rows == []
