"""Every control, tried at every door by which money comes in, goes out or is staked."""

import ast
from itertools import count

import pytest
from django.conf import settings as site_settings
from django.test import override_settings

from casino.adminkit import pages
from casino.cases import casework
from casino.cases.models import CaseKind
from casino.players import cashier as cash
from casino.players.models import Player
from casino.players.privacy import erasure
from casino.players.protection import floor_switch
from casino.players.seamless.models import Movement
from casino.runtime.models import Rollback
from casino.staff import approvals
from casino.tables.registry import all_games
from casino.tables.rummy import separations
from casino.users.models import Token
from games.core.books import TransactionKind
from tests.support.admin_forms import send
from tests.support.people import problem
from tests.support.protections import exclude, limit
from tests.support.servers import CHECKOUT
from tests.support.wallets import correct, send_outbox

MONEY = {"amount": 100, "currency": "INR"}
TYPED = {"amount": "1.00", "currency": "INR"}
TAKES_TWO_ABOVE = 10_000

DEPOSITS = {"deposit", "deposit_through_a_provider", "deposit_page", "booked_deposit"}
IN = {*DEPOSITS, "booked_amendment", "transfer_in", "refill"}
AT_THE_DESK = {"desk", "desk_through_a_provider", "desk_page"}
AT_ONCE = {*AT_THE_DESK, "transfer_out", "transfer_all_out"}
ASKING = {"request", "queue_for_them", "queue_page"}
APPROVING = {"approval", "approval_page", "second_approval"}
OUT = AT_ONCE | ASKING | APPROVING
WITH_A_RIVAL = {"seat", "invitation", "rematch"}
STAKE = {"wager", "ticket", *WITH_A_RIVAL}
SEAMLESS = {"launch", "win", "rollback"}


class House:
    """Asha stands before every door. Each door answers with its refusal's code, or None."""

    def __init__(self, fixture):
        names = "asha ravi cashier manager upi tier baccarat rummy admin_as settings clock"
        for name in names.split():
            setattr(self, name, fixture(name))
        self.player, self.numbers = Player.objects.get(pk=self.asha.id), count()
        self.own, self.page = f"players/{self.asha.id}", f"/admin/players/player/{self.asha.id}"
        self.settings.CASINO_LARGE_WITHDRAWAL = {"INR": TAKES_TWO_ABOVE, "EUR": TAKES_TWO_ABOVE}
        self.upi.deposit(self.asha, 1000, "euros", currency="EUR")
        self.upi.deposit(self.asha, 100, "short")
        self.short, self.unrecorded = (
            self.upi.book(one, approved=False, **whose)
            for one, whose in zip(
                self.upi.breaks(("short", "deposit", 200), ("unrecorded", "deposit", 100)),
                ({}, {"player": "asha"}),
                strict=True,
            )
        )
        self.small = self.upi.withdrawal(self.asha, 100)
        self.clock.advance(hours=25)
        self.cashier.post(f"{self.upi.withdrawal(self.asha, TAKES_TWO_ABOVE + 1)}/approve")
        self.large = approvals.pending().get(kind="large_withdrawal").id
        self.clock.advance(hours=25)
        self._prepare_play(fixture)

    def _prepare_play(self, fixture):
        _, self.rematch_route = self.tier.play(self.asha, self.ravi)
        self.code = self.ravi.post("rummy/invitations", tier_id=self.tier.id)["code"]
        self.rummy.do(self.ravi, "join")
        self.slip, self.browser = self.baccarat.slip(player=1000), self.admin_as(self.cashier)
        self.shown = []
        fixture("monkeypatch").setattr(
            pages, "show_rejection", lambda form, rejection: self.shown.append(rejection.code)
        )

    def _post(self, person, route, **body):
        answer = person.request("POST", route, body)
        assert answer.status_code in (200, 201, 409), answer.content
        return problem(answer)[1] if answer.status_code == 409 else None

    def _send(self, url, **typed):
        answer = send(self.browser, url, **typed)
        return None if answer.redirect_chain else self.shown.pop()

    def _transfer(self, direction, **how_much):
        terms = {"reference": f"T{next(self.numbers)}", "direction": direction, "currency": "INR"}
        return self._post(self.cashier, f"{self.own}/transfers", **terms, **how_much)

    def deposit(self, **more):
        return self._post(self.cashier, f"{self.own}/deposits", **MONEY, **more)

    def deposit_through_a_provider(self):
        return self.deposit(**self.upi.under("in"))

    def deposit_page(self):
        return self._send(f"{self.page}/deposit/", **TYPED)

    def booked_deposit(self):
        return self._post(self.manager, f"approvals/{self.unrecorded['id']}/approve")

    def booked_amendment(self):
        return self._post(self.manager, f"approvals/{self.short['id']}/approve")

    def transfer_in(self):
        return self._transfer("in", amount=100)

    def refill(self):
        return self._post(self.asha, "me/play-money")

    def desk(self, **more):
        return self._post(self.cashier, f"{self.own}/withdrawals", **MONEY | more)

    def desk_through_a_provider(self):
        return self.desk(**self.upi.under("out"))

    def desk_page(self):
        return self._send(f"{self.page}/withdraw/", **TYPED)

    def transfer_out(self):
        return self._transfer("out", amount=100)

    def transfer_all_out(self):
        return self._transfer("out", all=True)

    def request(self):
        return self._post(self.asha, "me/withdrawal-requests", **MONEY)

    def queue_for_them(self):
        return self._post(self.cashier, f"{self.own}/withdrawal-requests", **MONEY)

    def queue_page(self):
        return self._send(f"{self.page}/queue-withdrawal/", **TYPED)

    def _once_approved(self, refusal):
        waits = not refusal and self.cashier.get(self.small)["status"] == "requested"
        return "second_person_required" if waits else refusal

    def approval(self):
        return self._once_approved(self._post(self.cashier, f"{self.small}/approve"))

    def approval_page(self):
        url = f"/admin/payments/withdrawalrequest/{self.small.partition('/')[2]}/approved/"
        return self._once_approved(self._send(url))

    def second_approval(self):
        return self._post(self.manager, f"approvals/{self.large}/approve")

    def wager(self):
        return self._post(self.asha, f"{self.baccarat.route}/wagers", **self.slip)

    def seat(self):
        return self._post(self.asha, f"{self.rummy.route}/join")

    def ticket(self):
        return self._post(self.asha, "rummy/queue", tier_id=self.tier.id)

    def invitation(self):
        return self._post(self.asha, "rummy/queue", code=self.code)

    def rematch(self):
        return self._post(self.asha, self.rematch_route)


class SeamlessHouse(House):
    """Asha's operator keeps her money. A win and a rollback of hers are in the outbox."""

    def __init__(self, fixture):
        names = "hub ravi cashier manager upi tier baccarat rummy admin_as clock"
        for name in names.split():
            setattr(self, name, fixture(name))
        self.asha, self.settings = self.hub.player(self.baccarat, "asha", 10**7), site_settings
        self.player, self.numbers = Player.objects.get(pk=self.asha.id), count()
        self.own, self.page = f"players/{self.asha.id}", f"/admin/players/player/{self.asha.id}"
        self.baccarat.wager(self.asha, banker=1000)
        self.won = self.baccarat.deal("2S 9H 3D KC")
        self.baccarat.wager(self.asha, banker=500)
        self.baccarat.do(self.manager, "void", reason="A card fell")
        self._prepare_play(fixture)

    def launch(self):
        return self.hub.launch(self.baccarat, "asha").json().get("code")

    def _sent(self, kind, amount):
        send_outbox()
        state = Movement.objects.get(kind=kind, amount=amount).state
        return {"done": None, "waiting": "waits"}[state]

    def win(self):
        return self._sent("win", 1950)

    def rollback(self):
        return self._sent("rollback", 500)


def nothing(house):
    return None, set()


def excluded(house):
    exclude(house.asha)
    return "player_excluded", IN | STAKE


def excluded_on_another_account(house):
    other = house.cashier.post("players", external_id="other", email="A@example.org")
    house.cashier.post(f"{house.own}/profile", email="a@example.org")
    house.cashier.post(f"players/{other['id']}/exclusion", kind="time_out", days=1, reason="Asked")
    return "player_excluded", IN | STAKE


def suspended(house):
    house.manager.post(f"{house.own}/suspend", reason="Checks")
    return "player_suspended", IN | OUT | STAKE


def closed(house):
    """Without the closing itself, which also signs her out."""
    Player.objects.filter(pk=house.asha.id).update(closed_at=house.clock.time)
    return "player_closed", IN | STAKE


def under_age(house):
    house.cashier.post(f"{house.own}/profile", date_of_birth=f"{house.clock.time.year - 9}-01-01")
    return "under_age", IN | STAKE


def from_a_barred_country(house):
    house.cashier.post(f"{house.own}/profile", country="IN")
    house.settings.CASINO_BARRED_COUNTRIES = {"IN"}
    return "country_barred", IN | STAKE


def due_a_reality_check(house):
    Token.objects.filter(user=house.asha.id).update(reality_check_due_at=house.clock.time)
    return "reality_check_due", STAKE


def identity_rejected(house):
    house.cashier.post(f"{house.own}/profile", verification="rejected")
    return "verification_required", IN | OUT | STAKE


def unverified(house):
    house.settings.CASINO_VERIFIED_TO_PLAY = house.settings.CASINO_VERIFIED_TO_WITHDRAW = True
    house.cashier.post(f"players/{house.ravi.id}/profile", verification="verified")
    return "verification_required", OUT | STAKE


def in_debt_in_another_currency(house):
    """Without the chargeback's other steps, which reject her withdrawals."""
    counter = cash.LockedWallet(house.player, cash.clearing("EUR"))
    counter.move(TransactionKind.CHARGEBACK, -1001, reference="", by=house.cashier.user)
    return "debt_outstanding", OUT | STAKE


def held_by_a_reported_case(house):
    case = casework.open_case(CaseKind.LAUNDERING, house.player)
    house.manager.post(f"cases/{case.id}/close", outcome="reported", reason="A mule")
    return "case_open", AT_ONCE | APPROVING


def held_as_the_rival_in_a_case(house):
    casework.open_case(CaseKind.COLLUSION, Player.objects.get(pk=house.ravi.id), rival=house.player)
    return "case_open", AT_ONCE | APPROVING


def held_on_another_account(house):
    other = house.cashier.post("players", external_id="other", email="A@example.org")
    house.cashier.post(f"{house.own}/profile", email="a@example.org")
    casework.open_case(CaseKind.LAUNDERING, Player.objects.get(pk=other["id"]))
    return "case_open", AT_ONCE | APPROVING


def paid_enough_on_another_account(house):
    other = f"players/{house.cashier.post('players', external_id='2', email='A@example.org')['id']}"
    house.cashier.post(f"{house.own}/profile", email="a@example.org")
    for route in ("deposits", "withdrawals"):
        house.cashier.post(f"{other}/{route}", amount=TAKES_TWO_ABOVE, currency="INR")
    return "second_person_required", AT_THE_DESK | {"approval", "approval_page"}


def showing_a_sign_of_laundering(house):
    house.settings.CASINO_LARGE_SUM = {"INR": 100_000}
    return "case_open", AT_ONCE


def paid_enough_today(house):
    assert house.desk(amount=TAKES_TWO_ABOVE - 1000) is None
    assert house.desk(amount=901, currency="EUR") is None
    return "second_person_required", AT_THE_DESK | {"approval", "approval_page"}


def at_her_deposit_limit(house):
    limit(house.asha, "deposit", 0)
    return "deposit_limit_reached", IN - {"refill"}


def at_her_wager_limit(house):
    limit(house.asha, "wager", 0)
    return "wager_limit_reached", STAKE


def at_her_loss_limit(house):
    limit(house.asha, "loss", 0)
    return "loss_limit_reached", STAKE


def kept_apart(house):
    rival = Player.objects.get(pk=house.ravi.id)
    separations.keep_apart(player=house.player, rival=rival, reason="Kin", by=house.manager.user)
    return "match_unavailable", WITH_A_RIVAL


def floor_stopped(house):
    floor_switch.stop(reason="Fire", by=house.manager.user)
    return "floor_stopped", STAKE


def restore_unconfirmed(house):
    now = house.clock.time
    Rollback.objects.create(cause="restore", back_to=now, noticed_at=now)
    return "restore_unconfirmed", STAKE | AT_ONCE | APPROVING | {
        "booked_deposit",
        "booked_amendment",
    }


@pytest.mark.parametrize(
    "control",
    [
        *(nothing, excluded, excluded_on_another_account, suspended, closed, under_age),
        *(identity_rejected, unverified, in_debt_in_another_currency, held_by_a_reported_case),
        *(held_as_the_rival_in_a_case, showing_a_sign_of_laundering, paid_enough_today),
        *(at_her_deposit_limit, at_her_wager_limit, at_her_loss_limit, kept_apart),
        *(floor_stopped, restore_unconfirmed, from_a_barred_country, due_a_reality_check),
        *(held_on_another_account, paid_enough_on_another_account),
    ],
)
def test_a_control_shuts_its_doors_and_no_others(control, request, undone):
    house, found = House(request.getfixturevalue), {}
    code, shut = control(house)
    for door in sorted(IN | OUT | STAKE):
        with undone():
            found[door] = getattr(house, door)()
    assert found == {door: code if door in shut else None for door in found}


def in_debt_after_a_correction(house):
    correct(house.manager, house.baccarat, house.won, "9S 2H KC 3D")
    return "debt_outstanding", STAKE


def at_her_limit_on_what_she_draws(house):
    """Her operator has yet to be sent what she has won back."""
    return at_her_deposit_limit(house)[0], STAKE


STOP_ONLY_STAKES = (
    *(nothing, excluded, excluded_on_another_account, suspended, under_age, identity_rejected),
    *(unverified, in_debt_after_a_correction, kept_apart, at_her_limit_on_what_she_draws),
    *(at_her_wager_limit, at_her_loss_limit, floor_stopped, from_a_barred_country),
    due_a_reality_check,
)
# Each control, and what it does to a seamless player beside shutting the same stakes.
FOR_SEAMLESS = {
    **{control: {} for control in STOP_ONLY_STAKES},
    held_by_a_reported_case: {"win": "waits"},
    held_as_the_rival_in_a_case: {"win": "waits"},
    held_on_another_account: {"win": "waits"},
    closed: {"launch": "player_closed"},
    restore_unconfirmed: {"launch": "restore_unconfirmed", "win": "waits", "rollback": "waits"},
}


def test_a_control_shuts_a_seamless_players_doors_before_their_wallet_is_asked(request, undone):
    house = SeamlessHouse(request.getfixturevalue)
    heard = house.hub.wallet.heard
    for control, others in FOR_SEAMLESS.items():
        with undone(), override_settings():
            (code, shut), found, asked = control(house), {}, set()
            for door in sorted(STAKE | SEAMLESS):
                with undone():
                    bets, found[door] = heard["bet"], getattr(house, door)()
                    asked |= {door} if heard["bet"] > bets else set()
        wanted = dict.fromkeys(found) | dict.fromkeys(shut & STAKE, code) | others
        assert (found, asked & STAKE) == (wanted, STAKE - shut), control.__name__


def test_a_seamless_player_has_no_other_door(request):
    house = SeamlessHouse(request.getfixturevalue)
    doors = (IN | AT_ONCE | ASKING) - {"refill", "booked_deposit", "booked_amendment"}
    found = {door: getattr(house, door)() for door in doors}
    assert found == dict.fromkeys(doors, "seamless_wallet")


@pytest.mark.parametrize("control", [excluded, suspended])
def test_what_a_barred_player_has_in_play_still_reaches_their_operator(control, request):
    house = SeamlessHouse(request.getfixturevalue)
    send_outbox()
    before = house.hub.balance("asha")
    assert (house.wager(), house.ticket()) == (None, None)
    control(house)
    house.baccarat.deal("9S 2H KC 3D")
    send_outbox()
    assert house.hub.balance("asha") == before + 1000


# Each function that moves money, with its doors or the reason why it is none.
MOVERS = {
    "players/cashier.py:move": "The one that asks; the rest call it",
    "players/cashier.py:deposit": DEPOSITS,
    "players/play_money.py:refill": {"refill"},
    "players/cashier.py:withdraw": AT_THE_DESK,
    "operators/transfers.py:transfer": {"transfer_in", "transfer_out", "transfer_all_out"},
    "payments/withdrawals.py:ask": ASKING,
    "payments/withdrawals.py:mark_paid": APPROVING,
    "tables/path/storing.py:_money": {"wager", "seat"},
    "tables/rummy/tickets.py:_posting": {"ticket", "invitation", "rematch"},
    "players/seamless/movements.py:posting": "For a seamless player; the next four call it",
    "players/seamless/debits.py:staking": STAKE,
    "players/seamless/outbox.py:_record": {"win", "rollback"},
    "players/seamless/returns.py:returning": "Fills the outbox, and stays in the house",
    "players/seamless/outbox.py:_repay": "Collects a debt, and puts any more in the outbox",
    "operators/wallets/interventions.py:_settle": "Takes two people, and never a win that is held",
    "payments/withdrawals.py:mark_returned": "Gives back the player's own",
    "payments/withdrawals.py:_release": "Gives back the player's own",
    "payments/chargebacks.py:_post": "Records what a provider did",
    "payments/house_payments.py:record": "Is between the house and a provider",
    "payments/amendments.py:amend": {"booked_amendment"},
    "payments/late_payouts.py:record": "Records what a provider did, and takes two people",
    "payments/statements/bookings/booking.py:_return": "Gives back the player's own",
    "players/write_offs.py:_write_off": "Takes two people, and stays in the house",
    "players/adjustments.py:_adjust": "Takes two people, and stays in the house",
    "players/cashier.py:_reverse_write_offs": "Stays in the house",
    "players/cashier.py:repay": "Stays in the house",
    "players/cash/debts.py:repaying": "Stays in the house",
    "players/imports/writing.py:open_wallets": "Brings what the player had before",
}
NO_DOOR = {
    *("adjustment", "repayment", "opening_balance", "cancellation", "void", "settlement"),
    *("correction", "chips", "ticket_return", "withdrawal_released", "withdrawal_returned"),
    *("chargeback", "chargeback_reversed"),
    *("provider_settlement", "provider_top_up", "provider_fee", "provider_fee_refund"),
    *("late_withdrawal", "write_off", "write_off_reversed", "seamless_held", "seamless_settled"),
}


def moves_money(function):
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value).lower()
            if (node.attr, owner) in (("post", "journal"), ("posting", "movements")) or (
                node.attr == "move" and ("wallet" in owner or "locked" in owner)
            ):
                return True
    return False


def test_no_door_is_missing_from_this_file():
    source = CHECKOUT / "casino"
    found = {
        f"{path.relative_to(source)}:{node.name}"
        for path in source.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.FunctionDef) and moves_money(node)
    }
    assert found == set(MOVERS)
    listed = (doors for doors in MOVERS.values() if isinstance(doors, set))
    assert set().union(*listed) == IN | OUT | STAKE | SEAMLESS - {"launch"}
    asked = {*cash.INFLOWS, *cash.EXITS, "withdrawal_paid", "stake", "ticket", "payment_amended"}
    asked |= {"seamless_debit", "seamless_sent"}
    assert set(TransactionKind) == asked | NO_DOOR
    commands = (command for game in all_games().values() for command in game.commands)
    assert {one.action for one in commands if one.enters_play} == {"wagers", "join"}


def test_an_erased_account_takes_no_change_by_any_form(
    new_player, administrator, manager, admin_as, settings
):
    settings.CASINO_RETAIN_DAYS, gone = 0, new_player(balance=0)
    manager.post(f"players/{gone.id}/close", reason="Asked")
    erasure.erase(player=Player.objects.get(pk=gone.id), reason="Asked", by=manager.user)
    why, password = {"reason": "Why"}, "seven green parrots"
    forms = {
        "adjust": {"direction": 1, **TYPED, **why},
        "limit": {"kind": "loss", "period": "day", **TYPED, **why},
        "exclude": {"kind": "time_out", "days": 1, **why},
        "details": {"email": "a@example.org"},
        "note": {"text": "A note"},
        **dict.fromkeys(("suspend", "reinstate", "close", "lift"), why),
    }
    urls = {f"/admin/players/player/{gone.id}/{name}/": typed for name, typed in forms.items()}
    new_password = {"new_password": password, "repeated": password, **why}
    urls[f"/admin/access/players/{gone.id}/password/"] = new_password
    for url, typed in urls.items():
        assert "This account is erased" in send(admin_as(administrator), url, **typed).text, url
