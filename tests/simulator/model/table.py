"""Any table: its status, its settings and its clock."""

from datetime import timedelta

from tests.simulator.model import require

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "SHDC"]
RUNNING = ("open", "closing")
MANAGED_WHEN = {
    "open": ("closed", "closing"),
    "pause": RUNNING,
    "resume": ("paused",),
    "close": ("open", "paused"),
}


class TableModel:
    """A game adds `running`, `allows_play`, `obey_play`, and `on_<event>` for what it heeds."""

    waiting = ()  # those who have a seat at a match that has not started

    def __init__(self, house, id, currency, settings):
        self.house, self.id, self.currency, self.settings = house, id, currency, settings
        house.tables.append(self)
        self.version = 0
        self.status = "closed"
        self.resumes_as = self.deadline = self.time_left = None
        self.move = None  # whose events are being observed; None for a deadline's

    def account(self, kind, owner=None, currency=None):
        return f"{kind}:{owner or self.id}:{currency or self.currency}"

    def hold(self, player, amount, currency=None):
        """Returns the stake, as the player's limits count it."""
        currency = currency or self.currency
        self.house.put_up(player, currency, amount, self.account("stakes", currency=currency))
        return self.house.protection[player].stake(currency, amount)

    def give_back(self, player, amount, currency=None):
        stakes = self.account("stakes", currency=currency)
        self.house.pay(stakes, self.account("wallet", player, currency), amount)

    def call_off(self, player, stake):
        self.give_back(player, stake.amount, stake.currency)
        self.house.protection[player].stakes.remove(stake)

    @property
    def overdue(self):
        return self.deadline is not None and self.deadline <= self.house.now

    def allows(self, move):
        if move.action in MANAGED_WHEN:
            return move.role == "manager" and self.status in MANAGED_WHEN[move.action]
        if move.action == "void":
            return move.role == "manager" and bool(self.running and move.body["reason"])
        if move.action == "rules":
            return move.role == "manager" and move.body["changes"].keys() <= self.settings.keys()
        if move.action == "seed":
            return move.role == "player"
        return self.allows_play(move)

    def obey(self, move):
        if move.action == "rules":
            self.settings = self.settings | move.body["changes"]
        else:
            self.obey_play(move)

    def observe(self, kind, event, move):
        self.version += 1
        self.move = move
        if heed := getattr(self, f"on_{kind}", None):
            heed(event)

    def asked(self, action):
        return self.move is not None and self.move.action == action

    def wait(self, seconds):
        """None stops the clock."""
        self.deadline = None
        self.time_left = None if seconds is None else timedelta(seconds=seconds)
        if self.status != "paused":
            self._run_clock()

    def _run_clock(self):
        if self.time_left is not None:
            self.deadline, self.time_left = self.house.now + self.time_left, None

    def on_table_opened(self, event):
        self.status = "open"

    def on_table_paused(self, event):
        self.resumes_as, self.status = self.status, "paused"
        self.time_left, self.deadline = self.deadline and self.deadline - self.house.now, None

    def on_table_resumed(self, event):
        self.status = self.resumes_as
        self._run_clock()

    def on_table_closing(self, event):
        self.status = "closing"
        self._run_clock()

    def on_table_closed(self, event):
        require(not self.running, "The table closed with play running.")
        self.status = "closed"
