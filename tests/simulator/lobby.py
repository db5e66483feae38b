"""A run in which the same crowd also uses the Rummy lobby."""

import json
from contextlib import suppress
from random import Random

from casino.tables.models import Match, Table
from casino.tables.rummy import matcher, parties, separations, tickets, tier_tables, tiers
from casino.tables.rummy.models import Ticket
from tests.simulator import comparison
from tests.simulator.model import agree, require
from tests.simulator.model.house import CURRENCIES
from tests.simulator.model.lobby import LobbyHouse, Party, TierTableModel
from tests.simulator.product import REASON, Product
from tests.simulator.simulation import Simulation
from tests.simulator.world import Crash

# Each tier's seats, its fee, and the wait before it starts short-handed.
TIERS = [(2, 1000, None), (2, 0, None), (4, 333, 3)]
HOW_TO_TAKE = {"public": "queue", "invitation": "accept", "rematch": "rematch"}


class LobbyProduct(Product):
    def _at_desk(self, move):
        by, body = self.users[move.person], move.body
        terms = {"player": getattr(by, "player", None), "will_seed": body.get("will_seed")}
        terms |= {"debit": self.debits.get(id(move))}
        match move.action:
            case "queue":
                return tickets.queue(tier_id=body["party"], **terms).id
            case "accept":
                return parties.accept(code=body["party"], **terms).id
            case "rematch":
                return parties.rematch(match=Match.objects.get(id=body["party"]), **terms).id
            case "invite":
                return parties.invite(host=by.player, tier_id=body["party"]).code
            case "cancel-ticket":
                return tickets.cancel(ticket=Ticket.objects.get(id=body["ticket"])).id
            case "keep-apart":
                player, rival = (self.users[one].player for one in body["pair"])
                return separations.keep_apart(player=player, rival=rival, reason=REASON, by=by).id
        return super()._at_desk(move)


class LobbySimulation(Simulation):
    def __init__(self, seed):
        super().__init__(seed)
        self.house, self.product = LobbyHouse(), LobbyProduct()
        self.seating_dice, self.given = Random(f"seating {seed}"), []

    def _open_floor(self):
        super()._open_floor()
        for number, (seats, fee, short) in enumerate(TIERS):
            rules = self.crowd.settings("rummy") | {"seats": seats, "entry_fee": fee}
            rules |= {"wait_seconds": 10, "max_turns": 2, "deals": 1, "turn_seconds": 6}
            options = {"short_handed_seconds": short, "invitations": fee > 0}
            terms = {"currency": CURRENCIES[number // 2], "rules": rules}
            made = tiers.create(
                **terms,
                name=f"Tier {number}",
                **options,
                by=self.product.users[self.crowd.managers[0]],
            )
            self.house.parties[str(made.id)] = Party(terms | options, "public")

    def _close_floor(self):
        for id, ticket in list(self.house.waiting.items()):
            self._attempt(self.crowd.move(ticket.player, "cancel-ticket", {"ticket": id}))
        super()._close_floor()

    def _step(self):
        roll = self.dice.random()
        busy = [t for t in self.tables.values() if isinstance(t, TierTableModel) and t.running]
        if roll < 0.15:
            self._send(self._in_the_lobby())
        elif roll < 0.2:
            self._run_matcher()
        elif roll < 0.5 and busy:
            self._send(self._at_tier_table(self.dice.choice(busy)))
        else:
            super()._step()

    def _in_the_lobby(self):
        dice, crowd, house = self.dice, self.crowd, self.house
        player, public = dice.choice(crowd.players), list(house.parties)[: len(TIERS)]
        if self.given and crowd.chance(0.1):
            holder, id = dice.choice(self.given)
            return crowd.move(holder, "cancel-ticket", {"ticket": id})
        if crowd.chance(0.05):
            return crowd.move(player, "invite", {"party": dice.choice(public)})
        if crowd.chance(0.05) and len(house.apart) < 20:
            pair = dice.sample(crowd.players, 2)
            return crowd.move(crowd.managers[0], "keep-apart", {"pair": pair})
        id = dice.choice(list(house.parties)[-3:] if crowd.chance(0.5) else public)
        party = house.parties[id]
        if party.needs and crowd.chance(0.9 if party.kind == "rematch" else 0.4):
            player = dice.choice(sorted(party.needs))
        body = {"party": id, "will_seed": crowd.chance(0.3)}
        return crowd.move(player, HOW_TO_TAKE[party.kind], body)

    def _at_tier_table(self, table):
        if table.started or self.crowd.chance(0.2):
            return self.crowd.at_table(table)
        shown = table.commitment if self.crowd.chance(0.9) else "0" * 64
        seed = {"client_seed": "lucky", "commitment": shown}
        return self.crowd.move(self.dice.choice(table.seats), "seat-seed", seed, table)

    def _judge(self, subject, move, key, answer, *rest, **options):
        self.house.answer = answer and move.table is None and json.loads(answer)
        if answer and move.action in HOW_TO_TAKE.values():
            self.given = [*self.given[-9:], (move.person, self.house.answer)]
        return super()._judge(subject, move, key, answer, *rest, **options)

    def _run_matcher(self):
        self._begin("the matcher")
        crash_point = self.dice.randint(1, 40) if self.crowd.chance(0.25) else None
        with suppress(Crash), self.fuse.lit(crash_point):
            matcher.run_once(dice=self.seating_dice)
            tier_tables.retire_idle_tables()
        for row in Table.objects.exclude(id__in=self.tables).order_by("id"):
            rules = row.events.get(version=1).payload["rules"]
            self.tables[str(row.id)] = TierTableModel(self.house, str(row.id), row.currency, rules)
        for table in comparison.changed_tables(self.tables):
            self._observe(table, comparison.new_events(table)[0], None)

        still = {str(id) for id in tickets.waiting().values_list("id", flat=True)}
        for id in sorted(self.house.waiting.keys() - still):
            ticket = self.house.waiting[id]
            due = ticket.expires_at <= self.house.now or self.house.owes(ticket.player)
            require(due, "A ticket was returned before its time.")
            self.house.give_back(id)
            self.house.seen["ticket expired"] += 1
        agree("The waiting tickets", set(self.house.waiting), still)
        self.house.settle_up()
        comparison.check_touched_accounts(self.house)
        if crash_point is None:
            self.house.require_nobody_overlooked()
