"""Play money plays anywhere, and is money nowhere."""

import pytest
from django.db import IntegrityError, transaction

from casino.audit.checks.runs import run_audit
from casino.books.months import figures
from casino.books.reports import overview
from casino.books.reports.catalogue import REPORTS
from casino.books.reports.files import beancount_file
from casino.players.models import Player
from casino.players.privacy import erasure
from games.core import books
from ledger import journal
from tests.support.files import places, run
from tests.support.lobby import ApiTier
from tests.support.people import Punter, punter
from tests.support.protections import limit
from tests.support.trading import BANKER_WINS, PLAYER_WINS, correct, lose_match

FULL = 1_000_000
FUN = {"amount": 100, "currency": "fun"}


@pytest.fixture
def salon(new_baccarat):
    return new_baccarat(name="Salon", currency="FUN", max_stake=FULL)


def refilled(*people):
    return [person.post("me/play-money") for person in people][-1]


def test_a_refill_makes_up_what_was_lost_and_no_more(asha, salon):
    assert asha.get("currencies")["FUN"] == 2
    assert refilled(asha) == {
        "currency": "FUN",
        "balance": FULL,
        "in_play": 0,
        "owed": 0,
        "held": 0,
    }
    salon.wager(asha, player=5000)
    assert refilled(asha)["balance"] == FULL - 5000
    salon.deal(BANKER_WINS)
    assert refilled(asha)["balance"] == FULL
    salon.wager(asha, player=5000)
    salon.deal(PLAYER_WINS)
    assert refilled(asha)["balance"] == FULL + 5000
    assert asha.refusal("me/play-money", amount=5) == (400, "unknown_field")
    assert asha.balance == 100_000


def test_no_door_takes_it(asha, cashier, manager, upi):
    refilled(asha)
    own, why = f"players/{asha.id}", {"reason": "Why"}
    tries = [
        *((cashier, f"{own}/{way}", {}) for way in ("deposits", "withdrawals", "repayments")),
        *((cashier, f"{own}/{way}", upi.under(way)) for way in ("deposits", "withdrawals")),
        *((cashier, f"{own}/transfers", {"direction": d, "reference": d}) for d in ("in", "out")),
        (cashier, f"{own}/withdrawal-requests", {}),
        (asha, "me/withdrawal-requests", {}),
        (cashier, f"{own}/adjustments", why),
        (manager, f"{own}/write-offs", why),
        (cashier, "providers/upi/settlements", {"reference": "S1"}),
        (asha, "me/limits", {"kind": "loss", "period": "day"}),
    ]
    for person, route, more in tries:
        assert person.refusal(route, **FUN, **more) == (400, "play_money"), route


def test_no_file_brings_it(cashier, upi):
    by = ("--by", str(cashier.user))
    players = run("import_players", "external_id,currency,balance\n1,FUN,5.00\n", *by)
    lines = "reference,type,amount,currency,date\nA1,deposit,5.00,FUN,2025-03-10\n"
    statement = run(
        "reconcile", lines, "--provider=upi", "--from=2025-03-10", "--to=2025-03-10", *by
    )
    for result in (players, statement):
        assert places(result) == [(2, "currency")]
        assert "is play money" in repr(result)


@pytest.mark.parametrize(
    "account",
    [
        *(make("FUN") for make in (books.clearing, books.bank, books.adjustments, books.opening)),
        *(
            books.operator_wallet("FUN", "operator"),
            books.write_offs("FUN"),
            books.held("a", "FUN"),
        ),
        books.AccountName("play_money", "operator", "INR", True),
    ],
    ids=lambda account: account.code,
)
def test_the_database_opens_no_account_that_would_mix_it_with_money(db, account):
    with pytest.raises(IntegrityError, match="only played with"), transaction.atomic():
        journal.lock([account])


@pytest.mark.parametrize("beside_money", [False, True])
def test_it_is_in_no_figure_and_meets_no_limit(
    asha, ravi, new_baccarat, new_rummy, auditor, clock, admin_as, manager, cashier, beside_money
):
    limits = {"min_stake": 100, "max_stake": FULL}
    rules = {"currencies": {"FUN": limits}} if beside_money else {"currency": "FUN", **limits}
    salon, start = new_baccarat(**rules), clock.time
    refilled(asha, ravi)
    limit(asha, "wager", 0)
    salon.do(asha, "wagers", currency="FUN", **salon.slip(banker=FULL // 2))
    salon.deal(BANKER_WINS)
    lose_match(new_rummy(currency="FUN", deals=1), asha, ravi)
    salon.do(ravi, "wagers", currency="FUN", **salon.slip(tie=100))
    clock.advance(seconds=1)

    ledgers = {"trial-balance", "journal", "player-days", "statement", "pair-deals"}
    for slug in REPORTS.keys() - ledgers:
        rows = auditor.all(f"reports/{slug}") if "currency" in REPORTS[slug].takes else []
        assert "FUN" not in {row["currency"] for row in rows} or slug in ("deals", "wagers"), slug
    assert auditor.all("reports/pair-deals", player="asha", rival="ravi") == []
    assert auditor.all("reports/journal", currency="FUN")
    assert overview.takings_by_day(clock.time.date()) == {}
    assert [one.currency for one in overview.player_liability()] == ["INR"]
    assert "FUN" not in repr(figures.compute(start, clock.time))
    named = [line for line in b"".join(beancount_file.chunks()).split(b"\n") if b" open " in line]
    assert {line.split()[2][:16] for line in named if b"FUN" in line} == {b"Equity:PlayMoney"}
    page = f"/admin/players/player/{asha.id}"
    assert "FUN" in admin_as(manager).get(f"{page}/change/").text
    for form in ("deposit", "withdraw", "queue-withdrawal", "adjust", "limit"):
        assert 'value="FUN"' not in admin_as(cashier).get(f"{page}/{form}/").text


def test_a_debt_of_it_stops_nothing_and_a_refill_clears_it(asha, salon, baccarat, cashier):
    refilled(asha)
    salon.wager(asha, player=FULL)
    misread = salon.deal(PLAYER_WINS)
    for _ in range(2):
        salon.wager(asha, player=FULL)
        salon.deal(BANKER_WINS)
    correct(salon, misread, BANKER_WINS)
    assert asha.wallet("FUN")["owed"] == 2 * FULL

    baccarat.wager(asha, player=1000)
    cashier.post(f"players/{asha.id}/withdrawals", amount=100, currency="INR")
    assert "debt" not in {one["alert"] for one in cashier.all("alerts")}
    wallet = refilled(asha)
    assert (wallet["balance"], wallet["owed"]) == (FULL, 0)
    assert run_audit().sound


def test_a_site_of_play_money_needs_no_cashier(manager, clock, client, settings):
    settings.CASINO_SELF_REGISTRATION, settings.CASINO_RETAIN_DAYS = True, 0
    details = {"username": "mira", "password": "seven green parrots", "date_of_birth": "1990-01-31"}
    client.post("/api/v1/auth/register", details, content_type="application/json")
    player = Player.objects.get()
    mira, rival = Punter(player.user), punter(None, balance=0)
    refilled(mira, rival)
    ApiTier(manager, clock, options={"currency": "FUN"}, deals=1).play(rival, mira)
    assert mira.wallet("FUN")["balance"] == FULL + 800

    manager.post(f"players/{mira.id}/close", reason="Asked")
    assert erasure.erase(player=player, reason="Asked", by=manager.user)
    assert run_audit().sound
