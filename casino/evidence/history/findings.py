"""What a check reports. No sentence here may quote a payload: it could hold a live hand."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

# Per check, so that one flood of faults neither fills memory nor hides the others.
KEPT_PER_CHECK = 200
KEPT_NOTES = 200


class Check(StrEnum):
    CHAIN = "chain"
    RULES = "rules"
    POSTINGS = "postings"
    BALANCES = "balances"
    IN_PLAY = "in_play"
    PROJECTIONS = "projections"
    STAFF_LOG = "staff_log"
    PEOPLE = "people"
    SEALS = "seals"
    LOG = "log"
    SOFTWARE = "software"
    BUNDLE = "bundle"
    RECEIPT = "receipt"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Place(Struct, frozen=True, omit_defaults=True):
    table: str | None = None
    version: int | None = None
    transaction: str | None = None
    account: str | None = None
    staff_log: str | None = None
    seal: int | None = None
    line: int | None = None
    person: str | None = None

    @property
    def subject(self) -> str | None:
        """What an acknowledgement of a fault here would be about."""
        return self.person or self.table

    def __str__(self) -> str:
        parts = ((name.replace("_", " "), getattr(self, name)) for name in self.__struct_fields__)
        return ", ".join(f"{name} {value}" for name, value in parts if value is not None)


class Finding(Struct, frozen=True, omit_defaults=True):
    """`let_through` is the sealed row that should never have been written as it is. Only a fault
    with one can be acknowledged.
    """

    check: Check
    place: Place
    detail: str
    let_through: str | None = None

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.check, str(self.place), self.detail)))


class Acknowledged(Struct, frozen=True):
    """Faults about one person or table that two people have owned up to. `staff_log` is the
    request's row, and `findings` are those of the faults that this audit met.
    """

    staff_log: str
    person: str | None
    fault_count: int
    requested_by: str
    approved_by: str
    approved_at: str
    reason: str = ""
    findings: list[Finding] = []
    table: str | None = None


class Verdict(Struct, frozen=True):
    """`notes` say what could not be judged. `fault_count` includes findings that were not kept."""

    sound: bool
    fault_count: int
    findings: list[Finding]
    notes: list[str]
    checked: dict[str, int]
    acknowledged: list[Acknowledged] = []


class Report:
    def __init__(self, kept_per_check: int | None = None) -> None:
        self._most = kept_per_check or KEPT_PER_CHECK
        self.checked = Counter[str]()
        self.acknowledged: list[Acknowledged] = []
        self._owned: dict[tuple[str | None, str | None], Acknowledged] = {}
        self._owned_kept = 0
        self._faults = Counter[Check]()
        self._findings: list[Finding] = []
        self._notes: list[str] = []
        self._notes_left_out = 0

    def fault(
        self, check: Check, place: Place, detail: str, let_through: str | None = None
    ) -> None:
        self.add([Finding(check, place, detail, let_through)])

    def add(self, findings: Iterable[Finding]) -> None:
        for one in findings:
            if not (owned := self._owned.get((one.place.subject, one.let_through))):
                self._faults[one.check] += 1
                if self._faults[one.check] <= self._most:
                    self._findings.append(one)
            elif self._owned_kept < self._most:
                self._owned_kept += 1
                owned.findings.append(one)

    def acknowledge(self, one: Acknowledged, rows: Iterable[str]) -> None:
        """From now on, what was let through in those rows is listed under it, and is no fault."""
        self.acknowledged.append(one)
        self._owned |= {(one.person or one.table, row): one for row in rows}

    def note(self, sentence: str) -> None:
        if sentence in self._notes:
            return
        if len(self._notes) < KEPT_NOTES:
            self._notes.append(sentence)
        else:
            self._notes_left_out += 1

    @property
    def fault_count(self) -> int:
        return self._faults.total()

    def verdict(self) -> Verdict:
        more = [f"{self._notes_left_out:,} more notes are left out."] * bool(self._notes_left_out)
        faults, notes, checked = self.fault_count, self._notes + more, dict(self.checked)
        return Verdict(not faults, faults, self._findings, notes, checked, self.acknowledged)
