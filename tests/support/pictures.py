import json


class Picture:
    """A table as a client knows it from the live view alone."""

    def __init__(self):
        self.table, self.events, self.balance = {"state": {}}, [], None

    def take(self, message):
        frame = json.loads(message.partition("data: ")[2])
        self.table |= frame["table"]
        self.table["state"] |= frame["state"]
        self.events += frame["events"]
        self.balance = frame.get("balance", self.balance)

    def agrees_with(self, table):
        assert self.table | {"server_time": None} == table | {"server_time": None}
        return True
