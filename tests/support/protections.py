"""Limits and exclusions, set as a player would, and what the audit then says of people."""

from tests.support.evidence import faults


def limit(person, kind, amount, period="day"):
    person.post("me/limits", kind=kind, period=period, currency="INR", amount=amount)


def exclude(person, days=None):
    kind = "time_out" if days and days < 180 else "self_exclusion"
    person.post("me/exclusion", kind=kind, days=days)


def deposit(cashier, person, amount):
    return cashier.post(f"players/{person.id}/deposits", amount=amount, currency="INR")["id"]


def told(**options):
    """The sentences of an audit that finds nothing wrong with anything but people."""
    found = faults(**options)
    assert {one.check for one in found} <= {"people"}, found
    return [one.detail for one in found]
