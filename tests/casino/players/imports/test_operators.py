"""An import names whose players it brings."""

from casino.jobs.running import run_queued_jobs
from casino.jobs.sheets.choices import Choices
from casino.jobs.uploads.store import SentFile
from casino.players.imports.requests import PLAYER_FILES, NewImport
from casino.players.imports.running import import_players
from casino.players.models import Player
from tests.support.evidence import faults

FUNDED = b"external_id,currency,balance\n1001,INR,5.00\n"


def run(content, by, operator=None):
    return import_players(
        name="a.csv", content=content, choices=Choices(), by=by.user, operator=operator
    )


def test_two_operators_can_import_the_same_id(manager, cashier):
    manager.post("operators", code="acme", name="Acme")
    assert run(FUNDED, manager).summary.created == 1
    given = {"file": SentFile("a.csv", FUNDED), "given": NewImport("acme"), "by": cashier.user}
    id = PLAYER_FILES.upload(**given).id
    run_queued_jobs()
    asked = cashier.post(f"imports/{id}/ask", reason="From Acme")
    assert (asked["facts"]["Operator"], asked["terms"]["operator"]) == ("Acme", "acme")
    manager.post(f"approvals/{asked['id']}/approve")
    run_queued_jobs()
    owners = Player.objects.filter(external_id="1001").values_list("operator", flat=True)
    assert sorted(owners) == ["acme", "operator"]
    assert [run(FUNDED, manager, code).summary.unchanged for code in owners] == [1, 1]
    assert faults() == []


def test_a_file_adds_nothing_to_another_operators_player(manager):
    manager.post("operators", code="acme", name="Acme")
    run(b"username,country\ntara,IN\n", manager)
    [problem] = run(b"username,email\ntara,t@example.org\n", manager, "acme").sheet.problems
    assert "is taken" in problem.detail


def test_a_seamless_operators_players_bring_no_balance(hub, manager):
    [problem] = run(FUNDED, manager, "hub").sheet.problems
    assert (problem.row, problem.column, Player.objects.count()) == (2, "balance", 0)
    assert run(b"external_id,excluded_until\n1001,2098-01-01\n", manager, "hub").summary.exclusions
    assert Player.objects.get().operator_id == "hub"
