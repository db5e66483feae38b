"""Tables in the database, driven through the API."""

from casino.tables import deadlines
from casino.tables.models import Table


class ApiTable:
    game = None
    default_rules = {}

    def __init__(self, manager, clock, *, name="Table", currency="INR", opened=True, **rules):
        self.manager, self.clock = manager, clock
        rules = self.default_rules | rules
        made = manager.post("tables", name=name, game=self.game, currency=currency, rules=rules)
        self.id = made["id"]
        self.route = f"tables/{self.id}"
        if opened:
            self.do(manager, "open")

    def do(self, person, action, **body):
        return person.post(f"{self.route}/{action}", **body)

    def refusal(self, person, action, **body):
        return person.refusal(f"{self.route}/{action}", **body)

    def seen_by(self, person=None):
        return (person or self.manager).get(self.route)

    def events(self, person=None):
        return (person or self.manager).all(f"{self.route}/events")

    @property
    def row(self):
        return Table.objects.get(id=self.id)

    def expire(self):
        """Moves the clock to the deadline, and does what a worker then would."""
        self.clock.reach(self.row.deadline)
        deadlines.apply_due_deadlines()


class BaccaratTable(ApiTable):
    """Dealt by a dealer, so that a test chooses the cards, unless dealing="automatic"."""

    game = "baccarat"
    default_rules = {"dealing": "dealer"}

    def __init__(self, manager, dealer, clock, **options):
        super().__init__(manager, clock, **options)
        self.dealer = dealer

    def betting_deal(self):
        return self.seen_by()["deal_id"] or self.do(self.dealer, "open-betting")["deal_id"]

    def slip(self, **stakes):
        wagers = [{"spot": spot, "amount": amount} for spot, amount in stakes.items()]
        return {"deal_id": self.betting_deal(), "wagers": wagers}

    def wager(self, person, **stakes):
        return self.do(person, "wagers", **self.slip(**stakes))

    def deal(self, cards):
        deal_id = self.betting_deal()
        if "close-betting" in self.seen_by(self.dealer)["legal_actions"]:
            self.do(self.dealer, "close-betting")
        self.do(self.dealer, "cards", deal_id=deal_id, cards=cards.split())
        return deal_id


class RummyTable(ApiTable):
    game = "rummy"

    @classmethod
    def at(cls, table_id, *seated):
        """A table that exists already, watched by the first of its players."""
        table = cls.__new__(cls)
        table.id, table.route, table.manager = table_id, f"tables/{table_id}", seated[0]
        table.people = {person.id: person for person in seated}
        return table

    def seat(self, *people):
        self.people = {person.id: person for person in people}
        for person in people:
            match_id = self.do(person, "join")["match_id"]
        return match_id

    @property
    def on_turn(self):
        return self.people[self.seen_by()["state"]["turn"]]

    def draw(self, person):
        return self.do(person, "draw", source="closed")["state"]["hand"]

    def pass_turn(self):
        person = self.on_turn
        return self.do(person, "discard", card=self.draw(person)[0])

    def lose_deal(self, person):
        """Plays until the person's turn, on which they declare wrongly, for 80 points."""
        while self.on_turn is not person:
            self.pass_turn()
        finish, *hand = self.draw(person)
        return self.do(person, "declare", card=finish, groups=[hand])
