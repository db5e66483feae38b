"""Wallets by their last activity."""

from tests.support.operators import Site
from tests.support.trading import adjust


def test_only_what_a_player_does_keeps_a_wallet_awake(
    new_player, baccarat, cashier, manager, auditor, clock
):
    idle, active = new_player("idle", balance=500), new_player("active", balance=700)
    new_player("empty", balance=0)
    opened = str(clock.time.date())
    clock.advance(days=20)
    adjust(idle, 50, "Goodwill", by=cashier, approver=manager)
    baccarat.wager(active, banker=100)
    clock.advance(days=3)

    def listed(**filters):
        rows = auditor.all("reports/dormant-balances", **filters)
        return [(row["player"], row["idle_days"], row["balance"]) for row in rows]

    assert listed() == [("idle", 23, 550), ("active", 3, 600)]
    assert listed(min_idle_days=23) == [("idle", 23, 550)]
    assert listed(last_day=opened) == [("idle", 0, 500), ("active", 0, 700)]
    [total] = auditor.get("reports/dormant-balances", min_idle_days=4)["totals"]
    assert sum(entry["amount"] for entry in auditor.all(total["links"]["balance"])) == 550


def test_it_can_be_kept_to_one_operators_players(asha, manager, auditor):
    theirs = Site(manager, "acme").player("1001", 700)
    report = auditor.get("reports/dormant-balances", operator="acme")
    assert [row["player_id"] for row in report["results"]] == [theirs.id]
    [total] = report["totals"]
    assert sum(entry["amount"] for entry in auditor.all(total["links"]["balance"])) == 700
