"""Whatever ends badly tells whoever waits for it: every kind of request, job and table."""

from dataclasses import replace
from uuid import uuid4

from casino.home.attention import alerts_for
from casino.jobs import kinds, requests, running
from casino.jobs.models import Job
from casino.jobs.uploads.store import SentFile
from casino.players.imports.models import Import
from casino.players.imports.requests import PLAYER_FILES, ask, run_again
from casino.staff import approvals
from casino.tables.registry import all_games
from games.core.refusals import Refused
from ledger import clock as database_clock
from tests.support.files import PLAYERS
from tests.support.pages import Seen
from tests.support.trading import BANKER_WINS, PLAYER_WINS


def told(person, label):
    found = alerts_for(person.user, database_clock.now())
    return [(one.text, one.url) for one in found if one.label == label]


def test_whoever_asked_hears_of_every_kind_of_request_that_is_turned_down(
    dealer, administrator, clock
):
    def ask_for(kind, subject):
        terms = {"subject_type": "thing", "subject_id": subject, "facts": {}, "payload": {}}
        return approvals.request(kind, summary=kind.title, reason="Why", by=dealer.user, **terms)

    assert len(approvals.KINDS) >= 7
    for kind in approvals.KINDS.values():
        asked = ask_for(kind, subject := uuid4())
        approvals.reject(asked.id, by=administrator.user, comment="Not so.")
        page = f"/admin/staff/approval/{asked.id}/change/"
        text = f"{kind.title}: rejected by administrator. Not so."
        assert (told(dealer, "Turned down"), told(administrator, "Turned down")) == (
            [(text, page)],
            [],
        )
        approvals.withdraw(ask_for(kind, subject).id, by=dealer.user)
        assert told(dealer, "Turned down") == []

    approvals.lapse(ask_for(kind, uuid4()).id, by=administrator.user, comment="It has ended.")
    assert len(told(dealer, "Turned down")) == 1
    clock.advance(days=7)
    assert told(dealer, "Turned down") == []


def test_a_dealer_hears_of_a_rejected_correction_at_the_console(
    baccarat, new_baccarat, dealer, manager, admin_as
):
    route = f"deals/{baccarat.deal(BANKER_WINS)}/corrections"
    asked = dealer.post(route, cards=PLAYER_WINS.split(), reason="Misread")
    manager.post(f"approvals/{asked['id']}/reject", comment="The camera agrees with the first.")
    here, elsewhere = (
        Seen(admin_as(dealer), f"/admin/dealer/{one.id}/").text
        for one in (baccarat, new_baccarat(name="Other"))
    )
    assert "Correct deal 1 at Baccarat: rejected by manager. The camera agrees" in here
    assert "rejected" not in elsewhere


def test_whoever_asked_hears_of_every_kind_of_job_that_fails(administrator, manager, monkeypatch):
    def fail(arguments, progress):
        raise Refused("broken", "It broke.")

    assert len(kinds._kinds) >= 8
    for name, kind in kinds._kinds.items():
        failing = replace(kind, work=fail, arguments_type=str)
        monkeypatch.setitem(kinds._kinds, name, failing)
        job = requests.start(kind=failing, arguments=uuid4(), title=name, by=administrator.user)
        running.run_queued_jobs()
        assert told(administrator, "Job failed") == [
            (f"{name} failed. It broke.", f"/admin/jobs/{job.id}/")
        ]
        assert told(manager, "Job failed") == []
        requests.delete(job)

    requests.enqueue(kind=kinds.named("audit"), arguments=uuid4(), title="Audit", by=None)
    running.run_queued_jobs()
    assert told(manager, "Job failed") == [("Audit failed. It broke.", "")]


def test_both_who_asked_and_who_approved_hear_of_an_import_that_stops(
    cashier, manager, second_manager
):
    id = PLAYER_FILES.upload(file=SentFile("old.csv", PLAYERS.encode()), by=cashier.user).id
    running.run_queued_jobs()
    asked = ask(origin=Import.objects.get(), reason="Moving in", by=cashier.user)
    approvals.approve(asked.id, by=manager.user)
    assert told(cashier, "Import stopped") == []

    requests.delete(Job.objects.unfinished().get())
    news = [
        ("old.csv was approved, but it stopped, and nobody was imported.", f"/admin/imports/{id}/")
    ]
    everybody = (cashier, manager, second_manager)
    assert [told(one, "Import stopped") for one in everybody] == [news, news, []]

    run_again(origin=Import.objects.get(), by=manager.user)
    running.run_queued_jobs()
    assert told(cashier, "Import stopped") == []


def test_managers_hear_of_every_kind_of_table_that_is_paused_with_money_on_it(
    baccarat, rummy, tier, new_baccarat, new_player, manager
):
    baccarat.wager(new_player(), banker=500)
    rummy.seat(new_player())
    held = {baccarat: "5.00", rummy: "10.00", tier.seat(new_player(), new_player()): "20.00"}
    assert {table.row.game for table in held} == all_games().keys()
    new_baccarat(name="Empty").do(manager, "pause", reason="A break")
    for table, money in held.items():
        table.do(manager, "pause", reason="A dispute")
        text = f"{table.row.name} is paused, and its players wait with {money} INR in play."
        assert told(manager, "Paused") == [(text, f"/admin/tables/table/{table.id}/change/")]
        table.do(manager, "void", reason="Called off")
        assert told(manager, "Paused") == []
