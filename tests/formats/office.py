"""For record.py: all that a site stores beside the play at its tables."""

from contextlib import closing
from unittest import mock
from uuid import UUID

from django_otp.oath import totp

from casino import days
from casino.audit.checks.runs import run_audit
from casino.books.months import closing as months
from casino.books.reports import day_sums, overview
from casino.evidence.history import sequencer
from casino.evidence.tree import cosigning, head, identity
from casino.jobs.running import run_queued_jobs
from casino.jobs.uploads.store import SentFile
from casino.operations import key_prints, seal_key, shuffle_key, watcher
from casino.operations.rollbacks import going_back
from casino.operators.feed import delivering, posting
from casino.payments.statements import breaks
from casino.payments.statements.models import Break
from casino.players.adjustments import request_adjustment
from casino.players.imports import requests as imports
from casino.players.imports.models import Import
from casino.players.models import Player
from casino.players.protection.unlinking import request_lift
from casino.players.records.notes import add_note
from casino.runtime.database import data_folder
from casino.runtime.models import Rollback
from casino.staff import approvals
from casino.tables.rummy.separations import keep_apart
from casino.users import authenticators
from examples.wallet.server import statement as wallet_statement
from tests.support.files import PLAYERS, run
from tests.support.protections import exclude, limit
from tests.support.receiver import Receiver
from tests.support.transparency import RunningWitness
from tests.support.wallets import send_outbox


def take_payments(upi, cashier, manager, person):
    upi.deposit(person, 50_000, "pay_1", fee=1000)
    cashier.post(f"{upi.withdrawal(person, 400, 'paid', fee=10)}/returned", reason="No such bank")
    person.post(f"{upi.withdrawal(person, 300)}/cancel")
    cashier.post(f"chargebacks/{upi.charge_back('pay_1', 2500)['id']}/reverse")
    today = days.today()
    statement = (
        "reference,type,amount,fee,currency,date\n"
        f"pay_1,deposit,500.00,10.00,INR,{today}\npay_9,deposit,1.00,0,INR,{today}\n"
    )
    period = f"--from={today}", f"--to={today}", "--slip-days=1"
    assert run("reconcile", statement, "--provider=upi", "--by=cashier", *period)["matched"]
    upi.book(*upi.breaks(("pay_1", "deposit", 50_000, 1010)))
    upi.book(*upi.breaks(("out_9", "withdrawal", 100)), player=person.id)
    for reference, direction in (("set_1", "to_bank"), ("top_1", "from_bank")):
        upi.settle(1000, reference, direction=direction)
    for reference, refunded in (("fee_1", False), ("fee_2", True)):
        terms = {"amount": 50, "currency": "INR", "refunded": refunded}
        cashier.post("providers/upi/fees", reference=reference, **terms)
    upi.statement(("set_1", "settlement", 1000))
    manager.post("account-codes", codes={"wallet": "2100"})
    breaks.explain(breaks=Break.objects.all(), reason="In the next statement", by=manager.user)


def write_off(debtor, manager, second_manager):
    terms = {"amount": 1, "currency": "INR", "reason": "Untraceable"}
    asked = manager.post(f"players/{debtor.id}/write-offs", **terms)
    second_manager.post(f"approvals/{asked['id']}/approve")


def win_a_dispute_after_a_write_off(upi, person, cashier, manager, second_manager):
    upi.deposit(person, 700, "pay_2")
    cashier.post(f"players/{person.id}/withdrawals", amount=700, currency="INR")
    chargeback = upi.charge_back("pay_2", 700)
    write_off(person, manager, second_manager)
    cashier.post(f"chargebacks/{chargeback['id']}/reverse")


def repay_a_debt(debtor, cashier, manager):
    terms = {"amount": 2000, "currency": "INR"}
    player = Player.objects.get(pk=debtor.id)
    asked = request_adjustment(player=player, reason="Goodwill", by=cashier.user, **terms)
    approvals.approve(asked.id, by=manager.user)


def import_players(cashier, manager):
    file = SentFile("players.csv", PLAYERS.encode())
    origin = Import.objects.get(id=imports.PLAYER_FILES.upload(file=file, by=cashier.user).id)
    run_queued_jobs()
    approvals.approve(
        imports.ask(origin=origin, reason="Moving", by=cashier.user).id, by=manager.user
    )
    run_queued_jobs()


def serve_an_operator(cashier, manager, settings):
    """Its webhook is left disabled, so that a site on the dump sends nothing."""
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    with Receiver() as receiver, closing(posting.WebhookClient(receiver.url)) as client:
        webhook = manager.post("webhooks", url=receiver.url)["id"]
        player = f"players/{cashier.post('players', external_id='000417')['id']}"
        cashier.post(f"{player}/sessions")
        for direction in ("in", "out"):
            terms = {"reference": f"T-{direction}", "currency": "INR", "amount": 5000}
            cashier.post(f"{player}/transfers", direction=direction, **terms)
        sequencer.place_waiting_rows()
        delivering.deliver_some(UUID(webhook), client)
    manager.post(f"webhooks/{webhook}/disable")


def settle_a_refused_win(hub, manager, second_manager, clock):
    """Then the wallet's file is reconciled, and lacks it."""
    hub.misbehave("win", "RS_ERROR_USER_DISABLED", times=3)
    for _ in range(3):
        clock.advance(seconds=3)
        send_outbox()
    [win] = manager.all("movements", state="waiting")
    asked = manager.post(f"movements/{win['id']}/settle", reason="Paid by bank")
    second_manager.post(f"approvals/{asked['id']}/approve")
    terms = f"--operator={hub.code}", f"--day={days.today()}", "--unit=major", "--by=manager"
    found = run("reconcile_wallet", wallet_statement(hub.wallet), *terms)
    assert (found["breaks"], found["findings"]["settled"]) == (0, [win["id"]])


def look_after_players(new_player, tier, cashier, manager, settings):
    careful, rival, gone = new_player(), new_player(), new_player(balance=0)
    one, other = (Player.objects.get(pk=person.id) for person in (careful, rival))
    limit(careful, "loss", 10_000)
    add_note(player=one, text="Rang about a limit", by=cashier.user)
    keep_apart(player=one, rival=other, reason="One household", by=manager.user)
    careful.post("rummy/invitations", tier_id=tier.id)
    tier.queue(careful)[0].cancel()
    rival.post("me/complaints", text="My withdrawal is slow")
    exclude(gone)
    settings.CASINO_RETAIN_DAYS = 0
    for step in ("close", "erase"):
        manager.post(f"players/{gone.id}/{step}", reason="Asked")


def change_keys():
    data_folder().keys.mkdir(exist_ok=True)
    key_prints.require_known_keys()
    head.covering_everything()
    seal_key.rotate()
    shuffle_key.rotate()


def restore(clock, manager, *others):
    """It signs everybody out, and gives the log a new origin."""
    going_back.go_back(Rollback.Cause.RESTORE, back_to=clock.time)
    going_back.confirm(by=manager.user)
    for person in (manager, *others):
        person.__init__(person.user)


def lift_an_exclusion(one, other, cashier, manager):
    for person in (one, other):
        cashier.post(f"players/{person.id}/profile", email="family@example.org")
    exclude(one)
    cashier.post(f"players/{other.id}/profile", email=None)
    asked = request_lift(player=Player.objects.get(pk=other.id), reason="Kin", by=cashier.user)
    approvals.approve(asked.id, by=manager.user)


def raise_and_mail_alerts(manager):
    offered = manager.post("me/mail", email="manager@example.org")["alerts_offered"]
    manager.post("me/mail", alerts=offered)
    manager.post("me/mail/reports", report="games", every="month")
    watcher.look()


def close_month(first_day, manager, second_manager):
    assert run_audit().sound
    prepared = months.prepare(first_day=first_day, by=manager.user)
    approvals.approve(prepared.approval_id, by=second_manager.user)


def leave_work_waiting(upi, person, cashier, auditor):
    upi.withdrawal(person, 200)
    imports.PLAYER_FILES.upload(file=SentFile("faulty.csv", b"a,b"), by=cashier.user)
    auditor.post("reports/files", report="liability", format="csv")
    run_queued_jobs()


def have_witnessed(folder, settings):
    witness = RunningWitness(folder, identity.log_keys().keys[-1].key)
    settings.CASINO_WITNESSES = [f"{witness.key} {witness.url}"]
    head.covering_everything()
    cosigning.gather()
    witness.stop()
    settings.CASINO_WITNESSES = []


def enrol(person):
    key = b"1" * 20
    authenticators.enrol(user=person.user, key=key.hex(), code=f"{totp(key):06}")


def mark_turnover():
    with mock.patch.object(overview, "ENTRIES_PER_MARK", 1):
        overview.takings_by_day(days.today())
    with mock.patch.object(day_sums, "FINISHED_AFTER", -days.ONE_DAY):
        day_sums.catch_up()
