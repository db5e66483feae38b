"""The Rummy lobby, from the manual: tickets, who may sit with whom, and a tier's table."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations

from tests.simulator.model import agree, require
from tests.simulator.model.house import House
from tests.simulator.model.protection import NEVER, Sum
from tests.simulator.model.rummy import RummyModel
from tests.simulator.model.table import RUNNING

TAKING = ("queue", "accept", "rematch")
SEED_SECONDS = 5


@dataclass
class Party:
    """Those who may be seated together: a tier's public, an invitation or a rematch."""

    tier: dict
    kind: str
    until: datetime = NEVER
    needs: frozenset = frozenset()  # the host, or all of a rematch's players
    seated: frozenset = frozenset()

    @property
    def seats(self):
        return len(self.needs) if self.kind == "rematch" else self.tier["rules"]["seats"]


@dataclass(eq=False)
class Ticket:
    player: str
    party: Party
    will_seed: bool
    given_at: datetime
    expires_at: datetime
    stake: Sum

    @property
    def account(self):
        return f"tickets:{self.player}:{self.stake.currency}"


class LobbyHouse(House):
    """`answer` is the product's to the move being judged, from which the model learns only ids."""

    def __init__(self):
        super().__init__()
        self.parties, self.waiting, self.matched, self.apart = {}, {}, set(), set()
        self.answer = None

    def queue_of(self, party):
        return [ticket for ticket in self.waiting.values() if ticket.party is party]

    def separates(self, players):
        return any(frozenset(pair) in self.apart for pair in combinations(players, 2))

    def allows(self, move):
        if move.action in TAKING:
            return self._may_take(move.person, self.parties[move.body["party"]])
        if move.action == "cancel-ticket":
            return move.body["ticket"] not in self.matched
        if move.action == "invite":
            return self.parties[move.body["party"]].tier["invitations"]
        return move.action == "keep-apart" or super().allows(move)

    def _may_take(self, player, party):
        there = {ticket.player for ticket in self.queue_of(party)}
        if party.kind == "rematch" and player in there | party.seated:
            return True  # and gets the same ticket
        if player in there or party.seated or self.now >= party.until:
            return False
        together = there | party.needs | {player}
        apart = any(self.separates([player, one]) for one in together)
        if party.kind != "public" and (len(together) > party.seats or apart):
            return False
        return self.admits(player, party.tier["currency"], party.tier["rules"]["entry_fee"])

    def obey(self, move):
        party = self.parties.get(move.body.get("party"))
        if move.action in TAKING:
            self._give(move.person, party, move.body["will_seed"])
        elif move.action == "cancel-ticket":
            self.give_back(move.body["ticket"])
        elif move.action == "invite":
            until, host = self.now + timedelta(hours=1), frozenset({move.person})
            self.parties[self.answer] = Party(party.tier, "invitation", until, host)
        elif move.action == "keep-apart":
            self.apart.add(pair := frozenset(move.body["pair"]))
            for table in [table for table in self.tables if pair <= set(table.waiting)]:
                self._release(table, parted=max(pair, key=table.waiting.index))
        else:
            super().obey(move)

    def _give(self, player, party, will_seed):
        if player in {ticket.player for ticket in self.queue_of(party)} | party.seated:
            return
        rules, currency = party.tier["rules"], party.tier["currency"]
        stake = self.protection[player].stake(currency, rules["entry_fee"])
        stake.at = NEVER  # it counts in every period for as long as it waits
        lapses = self.now + timedelta(seconds=rules["wait_seconds"])
        lapses = party.until if party.kind == "rematch" else lapses
        ticket = Ticket(player, party, will_seed, self.now, lapses, stake)
        self.waiting[self.answer] = ticket
        self.put_up(player, currency, stake.amount, ticket.account)

    def give_back(self, id):
        if ticket := self.waiting.pop(id, None):
            stake = ticket.stake
            self.pay(ticket.account, f"wallet:{ticket.player}:{stake.currency}", stake.amount)
            self.protection[ticket.player].stakes.remove(stake)

    def _unseat(self, player):
        super()._unseat(player)
        if not (self.bars(player) or self.owes(player)):
            return
        for id in [id for id, ticket in self.waiting.items() if ticket.player == player]:
            self.give_back(id)
            self.seen["ticket released"] += 1

    def judge_match(self, tickets):
        party, players = tickets[0].party, frozenset(ticket.player for ticket in tickets)
        require(all(one.party is party for one in tickets), "Strangers sat in a private match.")
        require(not self.separates(players), "A pair that is kept apart was seated together.")
        require(not any(map(self.owes, players)), "A debtor was seated.")
        require(party.needs <= players, "A match lacks somebody whom it was for.")
        require(not self.floor_stopped, "A match began while new play was stopped.")
        live = all(self.now < ticket.expires_at for ticket in tickets)
        require(live or party.kind == "rematch", "An expired ticket was seated.")
        if len(tickets) != party.seats:
            waited = (self.now - min(ticket.given_at for ticket in tickets)).total_seconds()
            allowed = waited >= (party.tier["short_handed_seconds"] or float("inf"))
            require(allowed and len(tickets) >= 2, "A match began short-handed too soon.")
            self.seen["short-handed match"] += 1
        if party.kind != "public":
            party.seated = players
        self.seen[f"{party.kind} match"] += 1

    def require_nobody_overlooked(self):
        """After a pass of the matcher that met no crash."""
        for ticket in self.waiting.values():
            require(self.now < ticket.expires_at, "A ticket waits on past its time.")
            players = {one.player for one in self.queue_of(ticket.party)}
            ready = len(players) >= ticket.party.seats and not self.separates(players)
            require(self.floor_stopped or not ready, "Enough rivals were left waiting.")


class TierTableModel(RummyModel):
    def _clear(self):
        super()._clear()
        self.tickets, self.seeds_due = [], set()

    def allows(self, move):
        if move.action == "seat-seed":
            due = move.person in self.seeds_due and not self.started and self.status in RUNNING
            return due and move.body["commitment"] == self.commitment
        return move.action not in ("join", "leave", "seed", "rules") and super().allows(move)

    def obey_play(self, move):
        if move.action == "seat-seed":
            self.seeds_due.remove(move.person)
        else:
            super().obey_play(move)

    def leave(self, player):
        for everybody in list(self.seats):
            super().leave(everybody)

    def on_shuffles_committed(self, event):
        self.commitment = event["commitments"][0]

    def on_seat_taken(self, event):
        ticket = self.house.waiting.pop(event["wager_id"], None)
        require(ticket, "A seat was given without a waiting ticket.")
        agree("The rules", ticket.party.tier["rules"] | {"seats": self.rules["seats"]}, self.rules)
        self.house.matched.add(event["wager_id"])
        self.house.pay(ticket.account, self.account("stakes"), ticket.stake.amount)
        ticket.stake.at, self.fees[ticket.player] = self.house.now, ticket.stake
        self.seats.append(ticket.player)
        self.tickets.append(ticket)
        if ticket.will_seed:
            self.seeds_due.add(ticket.player)
            self.wait(SEED_SECONDS)
        if len(self.seats) == self.rules["seats"]:
            self.house.judge_match(self.tickets)

    def on_match_started(self, event):
        require(self.overdue or not self.seeds_due, "Cards were dealt before a promised seed.")
        super().on_match_started(event)

    def on_clock_restarted(self, event):
        if self.started:
            super().on_clock_restarted(event)
        else:
            self.wait(SEED_SECONDS)

    def on_match_finished(self, event):
        until, tier = self.house.now + timedelta(seconds=15), self.tickets[0].party.tier
        self.house.parties[self.running] = Party(tier, "rematch", until, frozenset(self.seats))
        super().on_match_finished(event)
