"""What happens on each day, from a few weeks ago until now."""

from datetime import date, timedelta
from itertools import combinations, cycle
from random import Random
from uuid import UUID

from django.conf import settings
from django.db import transaction

from casino import days
from casino.cases import casework, complaints
from casino.cases.models import Case, CaseOutcome
from casino.demo import floor, setup
from casino.demo.history import partner
from casino.demo.history.money import Money
from casino.demo.history.past import Past, going_back_to
from casino.demo.history.play import Play
from casino.evidence.seals.store import seal_waiting_rows
from casino.payments.models import WithdrawalStatus as Status
from casino.players.adjustments import request_adjustment
from casino.players.models import Player, Verification
from casino.players.protection import house_rules
from casino.players.registration import change_details, register_player
from casino.staff import approvals
from casino.tables import starts
from casino.tables.actors import actor_for
from casino.tables.rummy import tier_tables, tiers
from casino.tables.rummy.models import Tier
from casino.users.models import User
from ledger import clock

REGULARS = tuple(
    f"demo-{word}" for word in ("acorn", "birch", "comet", "delta", "fjord", "grove", "heron")
)
# One of them is played each day, in turn.
BACCARAT = (floor.PUNTO_BANCO, floor.SIDE_BETS, floor.WORLD)
# Short matches keep the history quick to make. The tier is closed when the demo opens.
QUICK_RULES = {"seats": 2, "deals": 1, "max_turns": 4, "turn_seconds": 60, "entry_fee": 25_000}
# Far more than a regular loses and withdraws in two months.
FIRST_DEPOSIT = 12_000_000
# Each day adds to the wait for the demo. These fill the charts, and leave a month to close.
SHORTEST = timedelta(weeks=4)
LAST_MONTHS_PART = timedelta(days=3)
# Long enough for both games, and for the Rummy table to retire.
TODAYS_PLAY = timedelta(minutes=30)


@transaction.atomic
def make_history() -> setup.Logins:
    """For a database with no users. It is one transaction, so a kill leaves none of it.

    It makes those who sign in too, since they were there from the first day.
    """
    now = clock.now()
    today = days.day_of(now)
    last_months_end = today.replace(day=1) - days.ONE_DAY
    first_day = min(today - SHORTEST, last_months_end - LAST_MONTHS_PART)
    yesterday = today - days.ONE_DAY
    with going_back_to(days.start_of(first_day)) as past:
        past.wait_for_hour(first_day, 8)
        starts.enter_in_log()
        house_rules.enter_in_log()
        staff = setup.staff_logins({})
        partner.add()
        logins = setup.Logins(staff, setup.player_logins({}))
        weeks = Weeks(past)
        for number, day in enumerate(days.between(first_day, yesterday)):
            weeks.live(day, number=number, days_ago=(today - day).days)
        if now - TODAYS_PLAY >= days.start_of(today):
            past.wait_until(now - TODAYS_PLAY)
            weeks.play_both_games()
        weeks.close_quick_tier()
    weeks.money.reconcile(first_day, last_months_end, overcharged=True)
    if last_months_end < yesterday:
        weeks.money.reconcile(today.replace(day=1), yesterday)
    for table_id in weeks.baccarat:
        setup.open_table(table_id)
    return logins


class Weeks:
    def __init__(self, past: Past) -> None:
        self.past, self.dice = past, Random(1)
        self.manager, self.cashier = (User.objects.get(username=n) for n in ("manager", "cashier"))
        self.play = Play(past, self.dice, actor_for(self.manager))
        self.money = Money(past, cashier=self.cashier, manager=self.manager)
        self.baccarat = [setup.closed_table(one) for one in BACCARAT]
        self.heads_up = Tier.objects.get(id=setup.tier_ids()[floor.HEADS_UP])
        self.quick = tiers.create(
            currency=floor.CURRENCY,
            rules=QUICK_RULES,
            name="Four turns",
            by=self.manager,
        )
        self.player1 = change_details(
            player=Player.objects.get(user__username=next(iter(setup.PLAYERS))),
            verification=Verification.VERIFIED,
            by=self.cashier,
        )
        self.regulars = [self._newcomer(name) for name in REGULARS]
        for regular in self.regulars:
            self.money.deposit(regular, FIRST_DEPOSIT)
        self.visitor = partner.funded_player(self.cashier)
        # No pair meets often enough to look like chip dumping.
        pairs = list(combinations([self.player1, *self.regulars], 2))
        self.pairs = cycle(self.dice.sample(pairs, len(pairs)))

    def live(self, day: date, *, number: int, days_ago: int) -> None:
        self.past.wait_for_hour(day, self.dice.uniform(9, 11))
        self._routine_payments(number)
        self.past.wait_for_hour(day, self.dice.uniform(12, 14))
        self._incidents(days_ago)
        self.past.wait_for_hour(day, self.dice.uniform(17, 19))
        bettors = [*self.dice.sample(self.regulars, self.dice.randint(1, 4)), self.visitor]
        if days_ago % 3 == 1:
            bettors.append(self.player1)
        self.play.baccarat(self.baccarat[number % len(self.baccarat)], bettors)
        self.past.wait_for_hour(day, self.dice.uniform(20, 21))
        if number % 5 in (0, 2, 4):
            self.play.rummy(self.quick, next(self.pairs))
        if days_ago % 7 == 1:
            seal_waiting_rows()

    def play_both_games(self) -> None:
        self.play.baccarat(self.baccarat[-1], [*self.regulars[:2], self.visitor])
        self.play.rummy(self.quick, next(self.pairs))

    def close_quick_tier(self) -> None:
        self.past.wait(tier_tables.RETIRES_AFTER.total_seconds())
        tiers.change(self.quick.id, is_open=False, by=self.manager)
        tier_tables.retire_idle_tables()

    def _routine_payments(self, number: int) -> None:
        player, amount = self.dice.choice(self.regulars), self.dice.randint(2, 12) * 50_000
        if number % 7 == 5:
            self.money.withdraw(player, amount, until=Status.PAID)
        elif number % 3 == 1:
            self.money.deposit(player, amount)
        if number % 14 == 3:
            self.money.settle()

    def _incidents(self, days_ago: int) -> None:
        """The history is at least 28 days long, so each of these happens."""
        acorn, birch, comet, delta, fjord, grove, heron = self.regulars
        match days_ago:
            case 24:
                self.disputed = self.money.deposit(grove, 300_000)
            case 16:
                self._answered_complaint(fjord)
            case 12:
                self.money.withdraw(self.player1, 200_000, until=Status.PAID)
            case 9:
                self.money.charge_back(self.disputed)
            case 6:
                self.money.withdraw(fjord, 400_000, until=Status.REJECTED)
            case 5:
                self._goodwill(delta)
            case 4:
                self.money.deposit(comet, settings.CASINO_LARGE_WITHDRAWAL[floor.CURRENCY])
            case 3:
                self._disputed_match(heron)
            case 2:
                self.money.withdraw(acorn, 350_000, until=Status.SENT)
            case 1:
                self.money.withdraw(birch, 150_000, until=Status.APPROVED)
                self._large_withdrawal(comet)
                self.money.ask(delta, 250_000)
                self._money_passes_through(self._newcomer("demo-mirage"))

    def _answered_complaint(self, player: Player) -> None:
        case = complaints.complain(player=player, text="Why does a win on Banker pay me less?")
        self.past.wait(3600)
        casework.close(
            case.id,
            outcome=CaseOutcome.DECLINED,
            reason="The commission is in the table's rules.",
            answer="A win on Banker pays 1 to 1, less the 5% commission that the table shows.",
            by=self.manager,
        )

    def _goodwill(self, player: Player) -> None:
        asked = request_adjustment(
            player=player,
            amount=50_000,
            currency=floor.CURRENCY,
            reason="Goodwill, for a deposit that came late.",
            by=self.cashier,
        )
        self.past.wait(900)
        approvals.approve(asked.id, by=self.manager)

    def _large_withdrawal(self, player: Player) -> None:
        """It is left waiting for its second person, once any suspicion of it has been cleared."""
        request = self.money.ask(player, settings.CASINO_LARGE_WITHDRAWAL[floor.CURRENCY] + 500_000)
        self.past.wait(1800)
        for case in Case.objects.open().filter(player=player):
            reason = "The bank's letter shows where the money came from."
            casework.close(case.id, outcome=CaseOutcome.CLEARED, reason=reason, by=self.manager)
        self.money.work_on(request, until=Status.APPROVED)

    def _disputed_match(self, leaver: Player) -> None:
        deal_id = self.play.rummy(self.heads_up, [self.player1, leaver], leaver=leaver)
        self.past.wait(300)
        text = "My connection failed, and the game dropped me. I want my entry fee back."
        complaints.complain(player=leaver, text=text, deal_id=UUID(deal_id))

    def _money_passes_through(self, player: Player) -> None:
        """Much comes in and is asked for again, with no play. That opens a laundering case."""
        for amount in (12_000_000, 13_000_000):
            self.money.deposit(player, amount)
            self.past.wait(1500)
        self.money.ask(player, 24_500_000)

    def _newcomer(self, username: str) -> Player:
        """One with an external id needs no password, and so no time is spent on hashing it."""
        return register_player(
            username=username,
            external_id=username,
            display_name=username,
            verification=Verification.VERIFIED,
            by=self.cashier,
        )
