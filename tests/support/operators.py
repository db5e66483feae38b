"""An operator's site, which uses the product through its own token."""

from io import StringIO

from django.core.management import call_command

from casino.evidence.history import sequencer
from casino.users.models import User
from tests.support.people import Person, Punter


def token_for(code, by, *scopes):
    printed = StringIO()
    more = (f"--scope={one}" for one in scopes)
    call_command("operator_token", code, f"--by={by.user.username}", *more, stdout=printed)
    return printed.getvalue().strip()


class Site(Person):
    def __init__(self, manager, code, *scopes, is_new=True, **more):
        if is_new:
            self.record = manager.post("operators", code=code, name=code.title(), **more)
        self.code, self.token = code, token_for(code, manager, *scopes)

    def player(self, external_id, balance=100_000, currency="INR", **details):
        made = self.post("players", external_id=external_id, **details)
        person = Punter(User.objects.get(pk=made["id"]))
        if balance:
            self.transfer(person, f"in-{external_id}", "in", amount=balance, currency=currency)
            person.opening_balance = balance
        return person

    def transfer(self, person, reference, direction, currency="INR", **terms):
        terms |= {"reference": reference, "direction": direction, "currency": currency}
        return self.post(f"players/{person.id}/transfers", **terms)

    def feed(self):
        sequencer.place_waiting_rows()
        return self.get("feed", limit=1000)["results"]
