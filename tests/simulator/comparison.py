"""Reads what the product stored, and holds it against the model."""

import hashlib
import json

from casino.tables.storage import event_store
from ledger import sql
from tests.simulator.model import agree, require

TABLES = "SELECT id::text, version, status, deadline, head FROM tables_table ORDER BY id"
BALANCES = """
    SELECT code, coalesce((SELECT balance FROM ledger_account a WHERE a.code = named.code), 0)
    FROM unnest(%s::text[]) AS named(code)
"""
FUNDED = "SELECT code, balance FROM ledger_account WHERE balance <> 0"
IN_PLAY = ("stakes:", "tickets:", "held:", "chip_")
OPEN_WAGERS = "SELECT coalesce(sum(amount), 0) FROM tables_wager WHERE status = 'open'"


def new_events(table):
    """Those that deadlines caused, and those that a person did."""
    by_deadline, by_person = [], []
    for stored in event_store.page(table.id, after=table.version, limit=100_000):
        (by_person if stored.actor_id else by_deadline).append(
            (stored.type, json.loads(stored.payload))
        )
    return by_deadline, by_person


def changed_tables(tables):
    return [tables[id] for id, version, *_ in sql.run(TABLES) if version != tables[id].version]


def check_touched_accounts(house):
    if house.touched:
        for code, balance in sql.run(BALANCES, (sorted(house.touched),)):
            agree(f"The balance of {code}", house.balances[code], balance)
            if not balance:
                del house.balances[code]  # or every match's chips would stay in memory
        house.touched.clear()


def check_everything(house, tables):
    """The model only ever moves money and chips, so agreeing with it shows them conserved."""
    funded = dict(sql.run(FUNDED))
    for code in sorted(funded.keys() | house.balances.keys()):
        agree(f"The balance of {code}", house.balances[code], funded.get(code, 0))
    held = sum(balance for code, balance in house.balances.items() if code.startswith("stakes:"))
    agree("The sum of open wagers", held, sql.run(OPEN_WAGERS)[0][0])
    for id, *found, _ in sql.run(TABLES):
        table = tables[id]
        agree(f"Table {id}", [table.version, table.status, table.deadline], found)


def check_nothing_is_stranded():
    stranded = [code for code, _ in sql.run(FUNDED) if code.startswith(IN_PLAY)]
    require(not stranded, f"No play is running, but these are not empty: {stranded}.")


def fingerprint():
    """A table's last hash covers all its events, with their ids, cards and times."""
    stored = [head for *_, head in sql.run(TABLES)], sorted(sql.run(FUNDED))
    return hashlib.sha256(repr(stored).encode()).hexdigest()[:16]
