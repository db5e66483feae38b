"""One deal of rummy. Every card of the pack is always in exactly one place."""

from collections import Counter

from tests.simulator.model import agree, require
from tests.simulator.model.melds import is_declaration, is_wild, score
from tests.simulator.model.table import DECK


class DealModel:
    def __init__(self, players, dealt, max_turns):
        self.max_turns = max_turns
        self.hands = {hand["player"]: list(hand["cards"]) for hand in dealt["hands"]}
        agree("The hands' sizes", dict.fromkeys(players, 13), self._hand_sizes())
        first = players.index(dealt["toss_winner"])
        self.order = players[first:] + players[:first]
        self.turn, self.turns, self.drawn = self.order[0], 0, None
        self.wild_rank = "A" if dealt["cut_card"] == "JK" else dealt["cut_card"][0]
        self.open, self.covered = [dealt["open_card"]], False
        self.closed = Counter([*DECK, "JK"] * (1 if len(players) == 2 else 2))
        for cards in ([dealt["cut_card"]], self.open, *self.hands.values()):
            for card in cards:
                self._take_closed(card)
        self.has_drawn, self.missed, self.out = set(), Counter(), {}
        self.declared_by = None

    def _hand_sizes(self):
        return {player: len(hand) for player, hand in self.hands.items()}

    def _take_closed(self, card):
        require(self.closed[card] > 0, f"{card} came out, but the closed deck does not hold it.")
        self.closed[card] -= 1

    @property
    def hand(self):
        return self.hands[self.turn]

    def allows(self, player, action, body):
        if player != self.turn or bool(self.drawn) != (action in ("discard", "declare")):
            return False
        if action == "drop":
            return len(self.order) > 2
        if action == "draw":
            barred = self.covered and is_wild(self.open[-1], self.wild_rank)
            return body["source"] == "closed" or not barred
        if groups := body.get("groups"):
            shown = [body["card"], *(card for group in groups for card in group)]
            return sorted(shown) == sorted(self.hand)
        return body["card"] in self.hand

    def draw(self, source, card):
        if source == "open":
            agree("The open card", self.open.pop(), card)
        else:
            self._take_closed(card)
        self.hand.append(card)
        self.has_drawn.add(self.turn)
        self.drawn = card

    def discard(self, card):
        self._lay_down(card)
        self.missed[self.turn] = 0
        self._pass_on()

    def declare(self, card, groups):
        self._lay_down(card)
        if groups:
            valid = is_declaration(groups, self.wild_rank)
        else:
            _, valid = score(self.hand, self.wild_rank)
        if valid:
            self.declared_by = self.turn
        else:
            self.out[self.turn] = 80
        self._pass_on()

    def drop(self):
        self.out[self.turn] = 40 if self.turn in self.has_drawn else 20
        self._pass_on()

    def miss(self):
        if self.drawn:
            self._lay_down(self.drawn)
        self.missed[self.turn] += 1
        if self.missed[self.turn] == 3:
            self.out[self.turn], _ = score(self.hand, self.wild_rank)
        self._pass_on()

    def reshuffle(self):
        require(not self.closed.total(), "The closed deck was refilled before it was empty.")
        self.closed, self.open = Counter(self.open[:-1]), self.open[-1:]

    @property
    def still_in(self):
        return [player for player in self.order if player not in self.out]

    @property
    def over(self):
        return bool(self.declared_by) or len(self.still_in) == 1 or self.turns >= self.max_turns

    def result(self):
        """The winner, and each loser's points."""
        if len(self.still_in) == 1:
            return self.still_in[0], self.out
        held = {player: score(self.hands[player], self.wild_rank)[0] for player in self.still_in}
        winner = self.declared_by or min(held, key=held.get)
        del held[winner]
        return winner, held | self.out

    def _lay_down(self, card):
        self.hand.remove(card)
        self.open.append(card)
        self.drawn, self.covered = None, True

    def _pass_on(self):
        after = self.order.index(self.turn) + 1
        circle = self.order[after:] + self.order[:after]
        self.turn = next(player for player in circle if player not in self.out)
        self.turns += 1
