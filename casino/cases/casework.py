"""Opening a case, working on it and closing it.

Each step is a staff log row whose subject is the case and never the player, so that no export or
feed of a player's history meets it.
"""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Annotated, Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec import Struct
from msgspec.structs import asdict

from casino import days
from casino.adminkit.record_forms import look
from casino.api.permissions import require
from casino.cases.models import (
    ANSWERED_AGAIN,
    RELEASED,
    SUBJECT,
    Case,
    CaseKind,
    CaseOutcome,
    CaseStatus,
)
from casino.players import screening
from casino.players.adjustments import request_adjustment
from casino.players.locks import lock_player, lock_to_change
from casino.players.models import Player
from casino.staff import log
from casino.staff.models import Approval, StaffLog
from casino.tables.baccarat.corrections import request_correction
from casino.tables.models import Deal
from games.baccarat.game import BACCARAT
from games.core.fields import Amount
from games.core.refusals import Malformed, Missing, Refused
from ledger import clock
from ledger.models import Transaction

HANDLE = "cases.handle_case"
TEXT_LENGTH = 4000
# Money waits on a suspicion, so it is due sooner than a complaint.
DAYS_TO_DECIDE_A_SUSPICION = 3
FURTHEST_DUE_DAYS = 366


class CaseCredit(Struct, frozen=True):
    amount: Annotated[
        Amount, look(label="Credit", help="If upheld. A second person must approve it.")
    ]
    currency: Annotated[str, look(label="Currency of a credit")]


def open_case(
    kind: CaseKind, player: Player, *, text: str = "", by: Any = None, **rest: Any
) -> Case:
    """Call it under the lock of its players."""
    now, is_complaint = clock.now(), kind == CaseKind.COMPLAINT
    allowed = settings.CASINO_COMPLAINT_DAYS if is_complaint else DAYS_TO_DECIDE_A_SUSPICION
    due_at = now + timedelta(days=allowed)
    case = Case(kind=kind, player=player, opened_at=now, due_at=due_at, **rest)
    facts = {"kind": kind, "rival": case.rival_id, "deal": case.deal_id, "signs": case.grounds}
    opening = _record(case, "case_opened", by, text, **facts)
    case.text = opening.reason
    case.save(force_insert=True)
    case.text = text
    for held in filter(None, (player, case.rival)):
        screening.reconsider(held)
    return case


def add_signs(case: Case, *, under: str, signs: list[str], transactions: Iterable[UUID]) -> None:
    """Call it under the player's lock."""
    case.signs[under] = signs
    case.transactions = list(dict.fromkeys([*case.transactions, *transactions]))
    case.save(update_fields=["signs", "transactions", "seen_through"])
    _record(case, "case_signs_added", None, signs=signs)


@transaction.atomic
def add_note(case_id: UUID, *, text: str, by: Any) -> Case:
    """A closed case takes notes too, such as what the authority answered."""
    case = _locked(case_id)
    lock_to_change(case.player)
    _record(case, "case_note_added", by, note=required_text(text, "text"))
    return case


@transaction.atomic
def assign(case_id: UUID, *, owner: UUID, due: date | None = None, by: Any) -> Case:
    """A new `due` day makes it due at that day's end."""
    case = _open(case_id)
    case.owner = owners().filter(pk=owner).first()
    if not case.owner:
        raise Malformed("invalid", "Choose somebody whose role works on cases.", "owner")
    if due and due != days.day_of(case.due_at):
        if not 0 <= (due - days.today()).days <= FURTHEST_DUE_DAYS:
            raise Malformed("invalid", "Choose a day from today to a year ahead.", "due")
        case.due_at = days.end_of(due) - days.ONE_DAY.resolution
    case.save(update_fields=["owner", "due_at"])
    _record(case, "case_assigned", by, owner=owner, due_at=case.due_at)
    return case


@transaction.atomic
def link(case_id: UUID, *, record: UUID, by: Any) -> None:
    """`record` is a deal, or a transaction of one of the case's players, as a payment is."""
    case = _open(case_id)
    people = [str(case.player_id), str(case.rival_id)]
    if Deal.objects.filter(id=record).exists():
        field = "deals"
    elif Transaction.objects.filter(id=record, entries__account__owner__in=people).exists():
        field = "transactions"
    else:
        detail = "That is not the id of a deal, nor of a payment or transaction of this player."
        raise Malformed("unknown_record", detail, "record")
    if record not in getattr(case, field):
        getattr(case, field).append(record)
        case.save(update_fields=[field])
        _record(case, "case_linked", by, "", **{field: [record]})


@transaction.atomic
def close(
    case_id: UUID,
    *,
    outcome: CaseOutcome,
    reason: str,
    by: Any,
    answer: str = "",
    credit: CaseCredit | None = None,
    cards: Sequence[str] = (),
) -> Case:
    """Upholding may ask for a `credit`, or for the deal to be settled again with these `cards`.

    A complaint whose remedy was rejected or withdrawn is decided again in the same way.
    """
    case, reason = _locked(case_id), log.required_reason(reason)
    if not (case.is_open or case.needs_new_answer):
        raise _closed(case)
    if outcome not in case.outcomes:
        detail = f"This case can be {' or '.join(case.outcomes)}, and not {outcome}."
        raise Malformed("wrong_outcome", detail, "outcome")
    if case.is_complaint:
        answer = required_text(answer, "answer")
    elif answer.strip():
        detail = "Only a complaint has an answer. The player is never told of this case."
        raise Malformed("invalid", detail, "answer")
    case.remedy = _ask_for_remedy(case, outcome, credit, cards, by) if credit or cards else None
    facts = {"outcome": outcome, "note": answer.strip(), "remedy": case.remedy_id}
    if not case.is_open:
        _record(case, ANSWERED_AGAIN, by, reason, **facts)
        return Case.objects.get(id=case.id).as_last_decided()
    closing = _record(case, "case_closed", by, reason, **facts)
    case.answer = closing.after.get("note", "")
    case.status, case.outcome, case.reason = CaseStatus.CLOSED, outcome, closing.reason
    case.closed_at, case.closed_by, case.owner = closing.at, by, case.owner or by
    closed = ("status", "outcome", "reason", "answer", "remedy", "closed_at", "closed_by", "owner")
    case.save(update_fields=closed)
    return Case.objects.get(id=case.id)


@transaction.atomic
def release(case_id: UUID, *, reason: str, by: Any) -> Case:
    """Reporting a suspicion leaves its hold standing, since the authority may want the money."""
    case, reason = _locked(case_id), log.required_reason(reason)
    if not case.awaits_release:
        detail = "Only a case that was closed as reported can be released, and only once."
        raise Refused("nothing_to_release", detail)
    _record(case, RELEASED, by, reason)
    return case


def owners() -> QuerySet:
    """Those who work on cases."""
    backend = "django.contrib.auth.backends.ModelBackend"
    allowed = get_user_model().objects.with_perm(HANDLE, backend=backend)
    return allowed.filter(is_staff=True).order_by("username")


def history(case: Case) -> QuerySet[StaffLog]:
    rows = StaffLog.objects.filter(subject_type=SUBJECT, subject_id=str(case.id))
    return rows.select_related("actor").order_by("at", "id")


def remedied_by(approval: Approval) -> QuerySet[Case]:
    """The complaint, whether this was its first remedy or came with a later answer."""
    again = StaffLog.objects.filter(action=ANSWERED_AGAIN, after__remedy=str(approval.id))
    later = list(again.values_list("subject_id", flat=True))
    return Case.objects.filter(Q(remedy=approval) | Q(id__in=later))


def correctable_deal(case: Case) -> Deal | None:
    deals = Deal.objects.select_related("table").filter(table__game=BACCARAT.name)
    return deals.filter(id=case.deal_id, rules__dealing="dealer").first() if case.deal_id else None


def required_text(text: str, attr: str) -> str:
    if not text.strip():
        raise Malformed("required", f"Write the {attr}.", attr)
    if len(text) > TEXT_LENGTH:
        raise Malformed("too_long", f"Keep it to {TEXT_LENGTH:,} characters.", attr)
    return text.strip()


def _ask_for_remedy(
    case: Case, outcome: CaseOutcome, credit: CaseCredit | None, cards: Sequence[str], by: Any
) -> Approval:
    if outcome != CaseOutcome.UPHELD or (credit and cards):
        detail = "Only upholding starts a remedy, which is a credit or a correction, and not both."
        raise Malformed("invalid_remedy", detail, "outcome")
    require(
        by,
        "players.request_adjustment" if credit else "tables.manage_table",
        "Your role does not allow asking for that remedy.",
    )
    # Not the case's own reason: other players read a correction's, and it can never be erased.
    reason = f"{case} was upheld."
    if credit:
        return request_adjustment(player=case.player, reason=reason, by=by, **asdict(credit))
    if not (deal := correctable_deal(case)):
        detail = "Only a Baccarat deal whose cards a dealer entered can be corrected."
        raise Malformed("invalid_remedy", detail, "cards")
    return request_correction(deal=deal, cards=cards, reason=reason, by=by)


def _locked(case_id: UUID) -> Case:
    if not (found := Case.objects.filter(id=case_id).select_related("player").first()):
        raise Missing("not_found", "There is no such case.")
    lock_player(found.player)
    return Case.objects.select_related("player").get(id=case_id)


def _open(case_id: UUID) -> Case:
    case = _locked(case_id)
    if not case.is_open:
        raise _closed(case)
    return case


def _closed(case: Case) -> Refused:
    case = case.as_last_decided()
    return Refused("case_closed", f"This was already {case.outcome} by {case.closed_by}.")


def _record(case: Case, action: str, by: Any, reason: str = "", **facts: Any) -> StaffLog:
    """The row that comes back holds tokens in place of its `reason` and its `note`."""
    return log.record(
        actor_id=by and by.pk,
        action=action,
        subject_type=SUBJECT,
        subject_id=case.id,
        reason=reason,
        after={"player": case.player_id, **{name: one for name, one in facts.items() if one}},
        about=case.player_id,
    )
