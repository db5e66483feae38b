"""A rummy table for tests. Stacked deals replace the shuffle; any others are shuffled for real."""

from itertools import pairwise

from games.core.books import CHIPS, chip_stack
from games.core.commands import Open
from games.rummy.commands import Declare, Discard, Draw, DrawSource, Join
from games.rummy.game import RUMMY
from games.rummy.play import deck
from tests.support.memory import MANAGER, MemoryTable

NAMES = ("asha", "bela", "chen", "dev", "esha", "faiz")
BALANCE = 100_000

# With twos wild, as they are in a stacked deal unless it says otherwise.
READY = "3S 4S 5S 6S 7S 8H 9H TH JH QH KD KC KS"
WORTH_10 = "3H 4H 5H 6H 7C 8C 9C TC JD JC JS JH AD"
WORTH_25 = "3D 4D 5D 6D 7D 8S 9S TS JS QS AH KH 5C"
WORTH_80 = "AC 3C 6C 9D QD KH 4H 7H TS 8D 5D JC QC"


class RummyTable(MemoryTable):
    def __init__(self, patch=None, seed=0, **rules):
        super().__init__(RUMMY, seed, **rules)
        self.patch = patch
        self.players = {name: self.player(name, BALANCE) for name in NAMES}
        self.send(MANAGER, Open())

    @property
    def seen(self):
        return self.view(MANAGER)

    def stack(self, *hands, first=0, cut="2C", open_card="9S", closed="4C"):
        """Every deal from now on is this one."""
        held = [tuple(hand.split()) for hand in hands]
        size = len(deck.pack(len(hands))) - 13 * len(hands) - 2
        layout = deck.Layout(held, cut, open_card, (closed.split() * size)[:size])
        self.patch.setattr(deck, "lay_out", lambda secret, seeds, players: layout)
        self.patch.setattr(deck, "toss", lambda secret, seeds, players: players[first])

    def start(self, *hands, **layout):
        if hands:
            self.stack(*hands, **layout)
        for name in NAMES[: self.state.rules.seats]:
            self.do(name, Join())
        return self

    def next_deal(self, *hands, **layout):
        self.stack(*hands, **layout)
        return self.expire()

    def do(self, name, command):
        return self.send(self.players[name], command)

    def move(self, command):
        return self.do(self.seen.turn, command)

    def hand(self, name):
        return self.view(self.players[name]).hand

    def draw(self, source="closed"):
        return self.move(Draw(DrawSource(source)))[0].card

    def pass_turn(self):
        return self.move(Discard(self.draw()))

    def declare(self, *groups):
        sent = tuple(tuple(group.split()) for group in groups) or None
        return self.move(Declare(self.draw(), sent))

    def last(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)][-1]

    def scores(self):
        return {score.player: (score.points, score.reason) for score in self.seen.last_deal.scores}

    def ranks(self):
        return [(s.player, s.chips, s.rank) for s in self.seen.last_match.standings]

    def chips(self):
        """From the ledger, in seat order."""
        seen = self.seen
        return [self.ledger[chip_stack(seen.match.id, seat.player)] for seat in seen.seats]

    def nets(self):
        seated = NAMES[: self.state.rules.seats]
        return [self.balance(self.players[name]) - BALANCE for name in seated]

    def is_settled(self):
        chips = [n for account, n in self.ledger.items() if account.currency == CHIPS]
        return not (any(chips) or self.ledger[self.books.stakes] or self.open_wagers)

    def faults(self):
        referee = RUMMY.referee()
        pairs = pairwise(self.steps)
        return [f for before, step in pairs for f in referee.review(before.after, step.event)]
