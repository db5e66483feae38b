"""Who a person is, as a fold over the staff log."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from casino.audit.checks.people.timelines import Happening, logged
from casino.players.models import Verification
from casino.players.records.identity import DETAILS, digests
from games.core.books import FIRST_OPERATOR

ACTIONS = ["player_registered", "player_changed", "staff_added", "administrator_created"]
# What `ledger_opened` makes of a text that is not there to read. The texts' own check names it.
_LOST = ("(erased)", "(altered)")


class Identity:
    """`known` has a digest of each detail that the log binds, and None is a verdict not known."""

    def __init__(self) -> None:
        self.known: dict[str, str] = {}
        self.verification: str | None = None
        self.lost = False
        self.operator = FIRST_OPERATOR
        self.is_test = False

    def follow(self, row: Happening) -> Iterator[str]:
        """Yields how the row does not follow from those before it."""
        facts = logged(row)
        after, changed = facts.after, facts.after.get("changed", ())
        bound = after.get("identity") or after.get("username") or ""
        self.lost = bound in _LOST
        known = {name: one for name, one in self.known.items() if name not in changed}
        if self.lost:
            known = {}
        elif "identity" in after:
            now = dict(zip(DETAILS, bound.split(), strict=False))
            if strange := _listed(name for name in known if known[name] != now[name]):
                yield f"It found the player's {strange} changed, with no row of the log to say so."
            known = now
        elif bound:  # a member of staff, or a player of 0.1.0, has no other detail
            known = dict(zip(DETAILS, digests({"username": bound}), strict=True))
        self.known = known

        found = facts.before.get("verification")
        if found and self.verification not in (None, found):
            yield f"It found the player {found}, where the log had left them {self.verification}."
        if row.what == "player_registered":
            self.operator = after.get("operator", FIRST_OPERATOR)
        if row.what == "player_registered" and self.verification is None:
            self.is_test = after.get("is_test") is True
        if row.what.startswith("player_"):
            self.verification = str(after.get("verification", Verification.UNVERIFIED))

    def differences(self, details: Mapping[str, Any], verification: str | None) -> Iterator[str]:
        """No sentence quotes a detail."""
        found = dict(zip(DETAILS, digests(details), strict=True))
        if self.lost:
            yield "The text that binds who they are is gone or altered."
        if strange := _listed(name for name, one in self.known.items() if found[name] != one):
            yield f"The staff log binds another {strange}."
        if verification and self.verification not in (None, verification):
            yield f"They are marked {verification}, but the staff log has {self.verification}."


def _listed(names: Iterable[str]) -> str:
    return " and ".join(name.replace("_", " ") for name in names)
