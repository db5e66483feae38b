"""What staff see of the outbox, and do about it."""

import json

import pytest
from django.db import connection
from django.test import Client

from casino.cases import casework
from casino.cases.models import CaseKind
from casino.operators.wallets.alerts import outbox_late
from casino.players.seamless.models import Movement
from ledger.models import Account
from tests.support.access import Phone, admin_login
from tests.support.evidence import bundle, faults, judged
from tests.support.operators import token_for
from tests.support.people import Person, problem
from tests.support.wallets import assert_settled, send_outbox

BANKER_WINS = "2S 9H 3D KC"
LIST = "/admin/seamless/movement/"


def page(person, address):
    browser = Client()
    browser.force_login(person.user)
    response = browser.get(address, follow=True)
    assert response.status_code == 200, response.redirect_chain
    return response.content.decode()


@pytest.fixture
def stuck(hub, sam, baccarat):
    """A win of 19.50 that the wallet has refused once, and will go on refusing."""
    baccarat.wager(sam, banker=1000)
    baccarat.deal(BANKER_WINS)
    hub.misbehave("win", "RS_ERROR_USER_DISABLED", times=99)
    send_outbox()
    return Movement.objects.get(state="waiting")


def refused_again(clock, times=2):
    for _ in range(times):
        clock.advance(seconds=40)
        send_outbox()


def test_a_late_outbox_is_an_alert_and_a_metric_until_it_is_sent(
    hub, stuck, cashier, clock, settings, client
):
    settings.CASINO_METRICS_TOKEN = "scraper"
    assert list(outbox_late(clock.time)) == []
    refused_again(clock)
    [notice] = outbox_late(clock.time)
    assert "Hub's wallet has yet to accept 1 movement" in notice.text
    assert "RS_ERROR_USER_DISABLED" in page(cashier, notice.url)
    scraped = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).content.decode()
    assert 'casino_outbox_lag_seconds{operator="hub"} 80.' in scraped
    [backlog] = cashier.get("outbox")["operators"]
    assert (backlog["movements"], backlog["owed"], backlog["is_late"]) == (1, {"INR": 1950}, True)
    hub.behave()
    send_outbox()
    assert hub.balance("sam") == 99_000
    cashier.post(f"movements/{stuck.id}/send")
    send_outbox()
    assert (hub.balance("sam"), list(outbox_late(clock.time))) == (100_950, [])
    assert cashier.refusal(f"movements/{stuck.id}/send") == (409, "not_waiting")
    assert faults() == []


def test_the_oldest_waits_first_and_no_token_is_shown(hub, stuck, baccarat, auditor, clock):
    clock.advance(seconds=1)
    baccarat.wager(hub.player(baccarat, "pat"), banker=2000)
    baccarat.deal(BANKER_WINS)
    waiting = auditor.all("movements", state="waiting")
    assert [(one["external_id"], one["amount"]) for one in waiting] == [
        ("sam", 1950),
        ("pat", 3900),
    ]
    outbox = page(auditor, LIST)
    assert outbox.index("19.50 INR") < outbox.index("39.00 INR")
    assert "10.00 INR" not in outbox and "10.00 INR" in page(auditor, f"{LIST}?kind=bet")
    shown = [
        outbox,
        json.dumps(
            [waiting, auditor.get(f"movements/{stuck.id}"), auditor.get("reports/movements")]
        ),
        *(page(auditor, f"/admin/find/?q={id}") for id in (stuck.id, stuck.player_id)),
    ]
    assert "Its round" in shown[2]
    assert [text for text in shown if stuck.token in text] == []


def test_an_operators_token_sees_only_its_own(hub, stuck, new_seamless, manager):
    new_seamless("other")
    own, other = Person(manager.user), Person(manager.user)
    own.token, other.token = token_for("hub", manager), token_for("other", manager)
    assert (len(own.all("movements")), other.all("movements")) == (2, [])
    assert problem(other.request("GET", f"movements/{stuck.id}")) == (404, "not_found")
    assert [one["operator"] for one in other.get("outbox")["operators"]] == ["other"]
    assert own.refusal(f"movements/{stuck.id}/send") == (403, "permission_denied")


def test_two_people_settle_a_win_outside(hub, stuck, cashier, manager, auditor, clock):
    refused_again(clock)
    asked = cashier.post(f"movements/{stuck.id}/settle", reason="Paid by bank, ticket 71")["id"]
    assert cashier.refusal(f"movements/{stuck.id}/settle", reason="Again")[1] == "already_requested"
    assert cashier.refusal(f"approvals/{asked}/approve")[1] == "own_request"
    assert "instead of the player" in page(manager, f"/admin/staff/approval/{asked}/change/")
    manager.post(f"approvals/{asked}/approve")
    tries = hub.wallet.heard["win"]
    assert_settled(clock)
    assert (hub.wallet.heard["win"], manager.get(f"movements/{stuck.id}")["state"]) == (
        tries,
        "settled",
    )
    balances = dict(Account.objects.values_list("kind", "balance"))
    assert (balances["held"], balances["transfers"]) == (0, 950)
    assert judged(bundle()).findings == []
    [total] = auditor.get("reports/movements", operator="hub")["totals"]
    assert (total["taken"], total["returned"], total["waiting"]) == (1000, 1950, 0)


def test_nothing_is_settled_that_the_wallet_may_accept_or_has(hub, stuck, cashier, manager, clock):
    asked = cashier.post(f"movements/{stuck.id}/settle", reason="Paid by bank")["id"]
    clock.advance(seconds=5)
    assert manager.refusal(f"approvals/{asked}/approve") == (409, "being_sent")
    hub.behave()
    send_outbox()
    assert manager.refusal(f"approvals/{asked}/approve") == (409, "not_waiting")
    assert (hub.balance("sam"), faults()) == (100_950, [])


def test_a_win_that_a_case_holds_is_not_late_nor_settled_nor_explained_to_the_operator(
    stuck, cashier, manager, clock
):
    asked = cashier.post(f"movements/{stuck.id}/settle", reason="Paid by bank")["id"]
    casework.open_case(CaseKind.LAUNDERING, stuck.player)
    refused_again(clock)
    assert manager.refusal(f"approvals/{asked}/approve") == (409, "case_open")
    assert list(outbox_late(clock.time)) == []
    site = Person(manager.user)
    site.token = token_for("hub", manager)
    told = [one.get(f"movements/{stuck.id}")["outcome"] for one in (cashier, site)]
    assert ("case" in told[0], told[1]) == (True, "")


def test_the_audit_faults_a_win_that_is_only_marked_as_settled(stuck):
    connection.cursor().execute("UPDATE seamless_movement SET state = 'settled' WHERE kind = 'win'")
    assert [one for one in faults() if "movements come to" in one.detail]


def test_a_seamless_players_page_offers_no_cash(stuck, sam, asha, cashier):
    theirs, ours = (page(cashier, f"/admin/players/player/{one.id}/change/") for one in (sam, asha))
    for end in ("/deposit/", "/withdraw/", "/queue-withdrawal/", "/adjust/"):
        assert (end in theirs, end in ours) == (False, True), end
    assert "Their money is with Hub" in theirs


def test_only_a_site_with_a_seamless_operator_meets_any_of_this(new_seamless, manager):
    # The form for a token is shown only to somebody who has an authenticator.
    desk, _ = admin_login(manager.user.username, otp=Phone.enrolled(manager).code())

    def mentions():
        pages = ("/admin/payments/payment/", "/admin/reports/", "/admin/access/tokens/add/")
        return [any(word in desk.get(one).text for word in ("Outbox", "eamless")) for one in pages]

    assert mentions() == [False] * 3
    hub = new_seamless("hub")
    assert mentions() == [True] * 3
    shown = desk.get(f"/admin/players/operator/{hub.record['id']}/change/").text
    assert hub.url in shown and hub.record["our_public_key"] in shown
