"""A tier of the Rummy lobby, driven through the API."""

from casino.tables.rummy import matcher
from casino.tables.rummy.models import Tier
from tests.support.tables import RummyTable


class ApiTier:
    def __init__(self, manager, clock, *, options=None, **rules):
        self.clock = clock
        earlier = Tier.objects.count()
        terms = {
            "name": f"Low {earlier + 1}" if earlier else "Low",
            "currency": "INR",
            "rules": rules,
        } | (options or {})
        self.id = manager.post("rummy/tiers", **terms)["id"]

    def queue(self, *people, **body):
        """Each one's ticket, taken a moment after the last."""
        taken = []
        for person in people:
            self.clock.advance(milliseconds=1)
            taken.append(Held(person, person.post("rummy/queue", **{"tier_id": self.id} | body)))
        return taken

    def seat(self, *people, **body):
        tickets = self.queue(*people, **body)
        matcher.run_once()
        table = RummyTable.at(tickets[0].now["table_id"], *people)
        table.clock = self.clock
        return table

    def play(self, loser, winner):
        """A finished match of one deal: its table, and the route of its rematch."""
        table = self.seat(loser, winner)
        return table, f"matches/{table.lose_deal(loser)['last_match_id']}/rematch"


class Held:
    def __init__(self, person, ticket):
        self.person, self.id, self.route = person, ticket["id"], f"rummy/queue/{ticket['id']}"

    @property
    def now(self):
        return self.person.get(self.route)

    @property
    def status(self):
        return self.now["status"]

    def cancel(self):
        return self.person.post(f"{self.route}/cancel")


def statuses(tickets):
    return [ticket.status for ticket in tickets]
