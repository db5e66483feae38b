import io
from datetime import UTC, datetime

import msgspec
import pytest
from django.core.management import call_command

from casino import days
from casino.audit.checks.runs import run_audit
from casino.books.months import closing, periods
from casino.books.months.checklist import checklist
from casino.cases.models import Case
from casino.demo.history import weeks
from casino.demo.history.past import going_back_to
from casino.demo.management.commands.demo import Command
from casino.evidence.receipts.making import receipt_for
from casino.evidence.seals.store import public_key
from casino.evidence.tree import head
from casino.payments.models import Payment, WithdrawalRequest
from casino.payments.statements import breaks
from casino.payments.statements.models import Break
from casino.staff import approvals
from casino.tables.actors import actor_for
from casino.tables.models import Deal, Event, Table, Wager
from casino.tables.rummy.models import Tier
from casino.users.models import User
from games.baccarat.rules import SideBet
from ledger import clock
from ledger.models import Transaction
from tests.support.people import staff
from tests.support.transparency import judged

pytestmark = pytest.mark.slow


def obstacles(month):
    return [one.text for item in checklist(month) for one in item.obstacles]


@pytest.mark.parametrize(
    ("now", "zone", "hour", "last_month", "length_days"),
    [
        ("2026-03-01 00:00:01", "UTC", 0, "February 2026", 28),
        ("2026-03-31 23:59:00", "Europe/London", 5, "February 2026", 34),
    ],
    ids=["the first second of a month", "the 31st, after a day of 23 hours"],
)
def test_the_history_is_sound_and_its_month_can_be_closed(
    db, settings, tmp_path, now, zone, hour, last_month, length_days
):
    settings.CASINO_DAY_TIME_ZONE, settings.CASINO_DAY_START_HOUR = zone, hour
    with going_back_to(datetime.fromisoformat(now).replace(tzinfo=UTC)):
        weeks.make_history()
        month, _ = periods.closable()
        assert str(month) == last_month
        assert Transaction.objects.latest("at").at < clock.now()
        for game, share in (("baccarat", 1), ("rummy", 0.55)):
            deals = Deal.objects.filter(table__game=game, status="finished")
            assert len({days.day_of(deal.ended_at) for deal in deals}) >= share * length_days
        assert set(WithdrawalRequest.objects.values_list("status", flat=True)) == {
            *("requested", "approved", "sent", "paid", "rejected")
        }
        assert Payment.objects.filter(kind="chargeback").count() == 1
        assert not Payment.objects.exclude(player=None).filter(fee=0).exists()
        assert Payment.objects.filter(kind="settlement").exists()
        assert sorted(case.kind for case in Case.objects.open()) == ["complaint", "laundering"]
        assert [tier.name for tier in Tier.objects.filter(is_open=False)] == ["Four turns"]
        dropped_from = Event.objects.filter(type="player_dropped").values("deal_id")
        assert Case.objects.open().filter(deal_id__in=dropped_from).count() == 1
        assert Wager.objects.filter(spot__in=list(SideBet)).exists()
        revenue = staff("auditor").all(
            "reports/operators", first_day=month.first_day, last_day=days.today()
        )
        assert {(one["operator"], one["currency"]) for one in revenue if one["turnover"]} == {
            *(("operator", "INR"), ("lotus", "INR"), ("lotus", "USD"))
        }

        manager, supervisor = (User.objects.get(username=n) for n in ("manager", "supervisor"))
        assert "DemoPay: 1 break is not booked or explained." in obstacles(month)
        breaks.explain(breaks=Break.objects.all(), reason="They will refund it.", by=manager)
        [large_withdrawal] = approvals.pending()
        approvals.approve(large_withdrawal.id, by=manager)
        assert run_audit().findings == []
        assert obstacles(month) == []
        close = closing.prepare(first_day=month.first_day, by=manager)
        approvals.approve(close.approval_id, by=supervisor)
        assert closing.recheck(close.id) == []

        bundle, told = tmp_path / "bundle.gz", io.StringIO()
        call_command("export", bundle, f"--from={month.first_day}", f"--to={days.today()}")
        call_command("verify", bundle, f"--public-key={public_key()}", stdout=told)
        assert "Sound" in told.getvalue()


def test_settings_that_refuse_the_history_leave_none_of_it_and_the_true_clock(db, settings):
    settings.CASINO_LARGE_SUM = {"INR": 100}
    true_clock, told = clock.now, io.StringIO()
    assert Command(stderr=told).begin_with_history() is None
    assert "opens with no history" in told.getvalue()
    assert clock.now is true_clock
    assert not (User.objects.exists() or Table.objects.exists() or Transaction.objects.exists())


def test_every_player_of_every_deal_has_a_true_receipt(db):
    with going_back_to(datetime(2026, 3, 1, tzinfo=UTC)):
        weeks.make_history()
    head.covering_everything()
    actors = {user.pk: actor_for(user) for user in User.objects.all()}
    verdicts = [
        judged(msgspec.to_builtins(receipt_for(deal=deal, player=actors[player])))
        for deal in Deal.objects.exclude(status="running")
        for player in {*deal.players, *deal.wagers.values_list("player_id", flat=True)}
    ]
    assert len(verdicts) > 100
    assert {verdict.faults for verdict in verdicts} == {""}
