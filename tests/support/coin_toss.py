"""A whole third game, to show that the protocol is all that a game needs.

Players call heads or tails. When time is up, a committed coin falls and right calls pay 1 to 1.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.core import records
from games.core.books import EntryKind, TransactionKind, closing_key
from games.core.commands import Command, Expire, Void
from games.core.events import Event, ShuffleRetired, ShufflesTaken
from games.core.fields import Amount, Seconds
from games.core.game import Summary
from games.core.lifecycle import take_shuffles
from games.core.records import DealStatus, WagerOpened, WagerStatus
from games.core.refusals import Refused
from games.core.shuffle import FairDice
from games.core.table import Countdown, Status
from ledger.postings import Posting, transfer

SIDES = ("heads", "tails")


class CoinRules(Struct, frozen=True, forbid_unknown_fields=True):
    call_seconds: Seconds = 10


class Call(Command, frozen=True):
    """Call a side."""

    action = "call"
    enters_play = True

    side: Literal["heads", "tails"]
    amount: Amount


class CoinReadied(Event, frozen=True):
    deal_id: str
    rules: CoinRules
    taken: ShufflesTaken


class SideCalled(Event, frozen=True):
    deal_id: str
    wager: WagerOpened


class CoinFell(Event, frozen=True):
    """With no side, the toss is void."""

    deal_id: str
    side: str | None
    wagers: tuple[WagerOpened, ...]


class Coin(Struct, frozen=True):
    toss: CoinReadied | None = None
    last_side: str | None = None


class CoinToss:
    name, title = "coin", "Coin toss"
    rules_type, play_type, view_type = CoinRules, Coin, Coin
    deal_result_type, deal_cards_type, match_summary_type = Coin, Coin, None
    events, commands = (CoinReadied, SideCalled, CoinFell), (Call,)
    shuffles_ahead = 1

    def check_rules(self, rules):
        pass

    def house_edge(self, rules):
        return dict.fromkeys(SIDES, 0.0)

    def new_play(self):
        return Coin()

    def permit(self, table, action, actor, history):
        if history.wagers_of(actor.player):
            raise Refused("already_called", "One call a toss.")

    def decide(self, table, command, context):
        toss = table.play.toss
        if isinstance(command, Call):
            wager = context.vault.new_id(), context.actor.player, command.side, command.amount
            yield SideCalled(toss.deal_id, WagerOpened(*wager, toss.deal_id))
        elif isinstance(command, Expire | Void):
            [commitment] = toss.taken.commitments
            secret = context.vault.secret(commitment)
            side = SIDES[FairDice(secret, toss.taken.seeds, "coin").below(2)]
            wagers = tuple(context.history.all_wagers())
            yield CoinFell(toss.deal_id, side if isinstance(command, Expire) else None, wagers)
            yield ShuffleRetired(commitment, secret)

    def proceed(self, table, context):
        if table.status is Status.OPEN and not table.play.toss:
            yield (taken := take_shuffles(table))
            yield CoinReadied(context.vault.new_id(), table.rules, taken)

    def evolve(self, play, event):
        if isinstance(event, CoinReadied):
            return replace(play, toss=event)
        return Coin(last_side=event.side) if isinstance(event, CoinFell) else play

    def countdown(self, play):
        return play.toss and Countdown(play.toss.deal_id, play.toss.rules.call_seconds)

    def summary(self, table):
        return Summary(table.play.toss and table.play.toss.deal_id, None, None, None, 1, None)

    def postings(self, event, books):
        if isinstance(event, SideCalled):
            yield books.stake(event.wager.id, event.wager.player, event.wager.amount)
        for wager in event.wagers if isinstance(event, CoinFell) else ():
            purse, stake = books.wallet(wager.player), wager.amount
            if event.side is None:
                yield books.refund(wager.id, wager.player, stake, TransactionKind.VOID)
                continue
            legs = transfer(books.stakes, books.house, stake, EntryKind.STAKE_LOST)
            if wager.spot == event.side:
                legs = transfer(books.stakes, purse, stake, EntryKind.STAKE_RETURNED)
                legs += transfer(books.house, purse, stake, EntryKind.WIN)
            yield Posting(closing_key(wager.id), TransactionKind.SETTLEMENT, legs, wager.id)

    def records(self, event, after):
        if isinstance(event, CoinReadied):
            yield records.DealBegan(event.deal_id, 1, event.rules, event.taken.commitments[0])
        elif isinstance(event, SideCalled):
            yield event.wager
        elif isinstance(event, CoinFell):
            status = DealStatus.FINISHED if event.side else DealStatus.VOID
            yield records.DealEnded(event.deal_id, status, after.play, None)
            outcomes = {None: (WagerStatus.VOID, 1)}
            for wager in event.wagers:
                outcome, times = (outcomes | {wager.spot: (WagerStatus.WON, 2)}).get(
                    event.side, (WagerStatus.LOST, 0)
                )
                yield records.WagerClosed(wager.id, outcome, times * wager.amount)

    def view(self, table, viewer, history):
        return table.play

    def redact(self, event, viewer, revealed):
        return event

    def referee(self):
        return CoinReferee()


class CoinReferee:
    def review(self, before, event):
        if isinstance(event, CoinFell):
            self.seeds = before.play.toss.taken.seeds
        elif isinstance(event, ShuffleRetired):
            fair = SIDES[FairDice(event.secret, self.seeds, "coin").below(2)]
            if before.play.last_side not in (None, fair):
                yield "The coin did not fall as its secret says."


COIN_TOSS = CoinToss()
