"""A log entry's values before and after, as labelled text."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from casino.adminkit.references import References
from casino.adminkit.values import Terms, Values
from casino.staff import subjects
from casino.staff.log import UNSHOWN_VALUE
from casino.staff.models import Approval, StaffLog
from ledger.models import Transaction

# An entry's values are plain JSON. These names mean the same in all of them, whatever the subject.
_MONEY = frozenset({"balance", "owed", "amount", "next_amount", "fee", "requested", "to_wallet"})
_RECORDS = {"transaction": Transaction, "approval": Approval, "seconded": Approval}
_RECORDS |= dict.fromkeys(("amends", "first", "undoes"), Transaction)


class Change(NamedTuple):
    """A side is empty if the entry does not have the value there."""

    label: str
    before: str
    after: str
    is_link: bool


def changes_of(entry: StaffLog, subject: Terms, refer: References) -> list[Change]:
    """Without a currency of the subject's, the entry's value "currency" is that of its amounts."""
    before, after = dict(_flattened(entry.before)), dict(_flattened(entry.after))
    both = before | after
    terms = replace(
        subject,
        currency=subject.currency or both.pop("currency", None),
        money=(_MONEY - subject.labels.keys()) | subject.money,
        records={**_RECORDS, **_of_higher_apps(), **subject.records},
    )
    values = Values(terms, refer)

    def change(name: str) -> Change:
        was, now = (
            values.line(name, side[name]) if name in side else "" for side in (before, after)
        )
        return Change(values.label(name), was, now, name in terms.records)

    return [change(name) for name in both]


def _of_higher_apps() -> dict[str, Any]:
    return {name: subjects.KINDS[name].model for name in ("break", "provider")}


def _flattened(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if name in ("rules", "terms", "settings") and isinstance(value, dict):
            yield from value.items()
        elif name not in ("facts_digest", UNSHOWN_VALUE):
            yield name, value
