"""A Baccarat table in memory, driven in the game's own words."""

from contextlib import contextmanager
from itertools import pairwise

import pytest

from games.baccarat import commands
from games.baccarat.game import BACCARAT
from games.baccarat.play.preview import preview
from games.core.commands import Open
from games.core.parsing import parse
from games.core.refusals import Refused
from tests.support.memory import DEALER, MANAGER, MemoryTable

START = 100_000

PLAYER_WINS = "9S 2H KD 3C"
BANKER_WINS = "2H 9S 3C KD"
TIE = "9S 9H KD QC"


class BaccaratTable(MemoryTable):
    def __init__(self, seed=0, **rules):
        super().__init__(BACCARAT, seed, **rules)
        self.send(MANAGER, Open())

    @property
    def play(self):
        return self.state.play

    def net(self, actor):
        return self.balance(actor) - START

    def open_betting(self):
        self.send(DEALER, commands.OpenBetting())
        return self.play.deal_id

    def slip(self, actor, *stakes, deal_id=None):
        wagers = [{"spot": spot, "amount": amount} for spot, amount in stakes]
        body = {"deal_id": deal_id or self.play.deal_id or "none", "wagers": wagers}
        (placed,) = self.send(actor, parse(body, commands.PlaceWagers))
        return [bet.wager_id for bet in placed.wagers]

    def wager(self, actor, **stakes):
        return self.slip(actor, *stakes.items())

    def cancel(self, actor, wager_id):
        return self.send(actor, commands.CancelWager(wager_id))

    def close_betting(self):
        self.send(DEALER, commands.CloseBetting())

    def enter(self, cards, deal_id=None):
        body = {"deal_id": deal_id or self.play.deal_id or "none", "cards": cards.split()}
        return self.send(DEALER, parse(body, commands.EnterCards))

    def preview(self, cards):
        return preview(self.state, commands.Preview(tuple(cards.split())))

    def deal(self, cards):
        """Settles the running deal, or a new one, with these cards."""
        deal_id = self.play.deal_id or self.open_betting()
        self.close_betting()
        self.enter(cards)
        return deal_id

    def correct(self, deal_id, cards, reason="Misread"):
        command = commands.CorrectDeal(tuple(cards.split()), deal_id, reason, "dealer")
        (corrected,) = self.send(MANAGER, command)
        return corrected

    def finish_shoe(self):
        while self.play.shoe.in_use:
            self.expire()

    def all(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    def faults(self):
        referee = BACCARAT.referee()
        return [
            fault
            for before, step in pairwise(self.steps)
            for fault in referee.review(before.after, step.event)
        ]

    @contextmanager
    def refuses(self, code, kind=Refused):
        before = (self.state, self.ledger.copy(), len(self.steps))
        with pytest.raises(kind) as caught:
            yield caught
        assert caught.value.code == code
        assert (self.state, self.ledger, len(self.steps)) == before
