"""What a manager does to a case."""

from datetime import date
from functools import partial
from typing import Annotated, Any
from uuid import UUID

from django import forms
from msgspec import Meta, Struct

from casino import days
from casino.adminkit.forms import ReadField
from casino.adminkit.pages import Done
from casino.adminkit.record_forms import Choices, look
from casino.adminkit.references import list_url, page_url
from casino.adminkit.templatetags.kit import zoned
from casino.cases import casework
from casino.cases.api import Text, for_staff, with_notes
from casino.cases.casework import HANDLE, CaseCredit
from casino.cases.models import Case, CaseOutcome
from casino.players.actions.resource import only
from casino.players.cash.wallets import money_wallets_of
from casino.players.locks import lock_player
from casino.staff.actions import Action, Resource
from casino.staff.models import Approval
from casino.tables.baccarat.admin.typed_cards import split_cards
from games.core.fields import CardText

MEANINGS = {
    CaseOutcome.UPHELD: "Upheld: the player was right",
    CaseOutcome.DECLINED: "Declined: nothing went wrong",
    CaseOutcome.CLEARED: "Cleared: it has an innocent explanation, and withdrawals go ahead",
    CaseOutcome.REPORTED: "Reported: the authority has it, and withdrawals stay held",
}
Prose = Annotated[Text, look(widget=forms.Textarea)]


class NewCaseNote(Struct, frozen=True):
    text: Annotated[
        Prose, look(label="Note", help="It can never be changed. The player never sees it.")
    ]


class CaseAssignment(Struct, frozen=True):
    """`owner` is an id from `cases/owners`. Without `due`, a gaming day, the due date stays."""

    owner: UUID
    due: Annotated[date, look(label=zoned("Due by the end of"))] | None = None


class CaseLink(Struct, frozen=True):
    """`record` is the id of a deal, or of a payment or transaction of the case's players."""

    record: Annotated[
        UUID, look(label="Id", help="As on the page of a deal, payment or transaction.")
    ]


class CaseClosing(Struct, frozen=True):
    """A complaint is `upheld` or `declined`, and needs an `answer`, which its player reads.

    Upholding may ask for a `credit`, or for the deal's `cards` to be corrected. Either then waits
    for a second person, and so does the answer. Any other case is `cleared` or `reported`.
    """

    outcome: Annotated[CaseOutcome, look(widget=forms.RadioSelect)]
    reason: Annotated[Prose, look(help="For staff and auditors. The player never sees it.")]
    answer: Annotated[
        Prose,
        look(
            help="The player reads this, once any credit or correction is approved.", required=True
        ),
    ] = ""
    credit: CaseCredit | None = None
    cards: Annotated[
        tuple[CardText, ...],
        Meta(max_length=6),
        look(
            label="The right cards",
            help="If upheld, and instead of a credit: in the order dealt, such as 9S 2H KD 3C. "
            "A second person must approve the correction.",
            field=partial(ReadField, split_cards),
        ),
    ] = ()


class CaseRelease(Struct, frozen=True):
    reason: Annotated[
        Prose, look(help="Such as the authority's consent. The player never sees it.")
    ]


def _creditable(case: Case, user: Any) -> Choices:
    currencies = [wallet.currency for wallet in money_wallets_of(case.player)]
    return only(currencies) if case.is_complaint and currencies else []


def _before_closing(case: Case) -> str:
    if case.needs_new_answer:
        return "The remedy was not approved, and the player has had no answer. Decide again."
    if case.is_complaint:
        return "A closed case cannot be opened again."
    return (
        "The same facts open no other case. Reporting files nothing with any authority: do "
        "that first, and release the withdrawals from this case's page when you may."
    )


def _closed(before: Case, closed: Case) -> str | Done:
    message = f"{closed}: {closed.outcome}."
    if closed.remedy_id:
        waits = "Its remedy waits for a second person, and the answer with it."
        return Done(f"{message} {waits}", page_url(Approval, closed.remedy_id))
    if closed.awaits_release:
        return f"{message} Withdrawals stay held until a manager releases them."
    return Done(message, list_url(Case))


Resource(
    records=Case.objects.select_related("player__user"),
    name="case",
    route="cases",
    page="cases/case",
    answer=for_staff,
    state=lambda case: (case.transactions, case.signs, case.owner_id, case.due_at),
    lock=lambda case: lock_player(case.player),
    template="cases/step.html",
)
Action(
    on=Case,
    name="notes",
    title="Add a note",
    permission=HANDLE,
    run=casework.add_note,
    takes=NewCaseNote,
    summary="Add a note to a case",
    answer=with_notes,
    status=201,
    page="note",
    open_when=lambda case, user: False,  # its form stands on the case's page
    done="The note is added.",
)
Action(
    on=Case,
    name="assign",
    title="Owner and due date",
    permission=HANDLE,
    run=casework.assign,
    takes=CaseAssignment,
    summary="Give a case an owner, and perhaps another due date",
    open_when=lambda case, user: case.is_open,
    submit="Save",
    choices={"owner": lambda case, user: [(one.pk, str(one)) for one in casework.owners()]},
    initial=lambda case, user: {"owner": case.owner_id or user.pk, "due": days.day_of(case.due_at)},
    done=lambda _, case: (
        f"{case.owner} owns this case, which is due on {days.day_of(case.due_at)}."
    ),
)
Action(
    on=Case,
    name="link",
    title="Link a record",
    permission=HANDLE,
    run=casework.link,
    takes=CaseLink,
    summary="Link a deal or a payment to a case",
    open_when=lambda case, user: case.is_open,
    submit="Link",
    done="It is linked.",
)
Action(
    on=Case,
    name="close",
    title="Close the case",
    permission=HANDLE,
    run=casework.close,
    takes=CaseClosing,
    summary="Close a case",
    open_when=lambda case, user: case.is_open or case.needs_new_answer,
    leads=True,
    rests_on_page=True,
    intro=_before_closing,
    choices={
        "outcome": lambda case, user: [(one, MEANINGS[one]) for one in case.outcomes],
        "answer": lambda case, user: None if case.is_complaint else [],
        "currency": _creditable,
        "amount": lambda case, user: None if _creditable(case, user) else [],
        "cards": lambda case, user: None if casework.correctable_deal(case) else [],
    },
    done=_closed,
)
Action(
    on=Case,
    name="release",
    title="Release withdrawals",
    permission=HANDLE,
    run=casework.release,
    takes=CaseRelease,
    summary="Release the withdrawals that a reported case holds",
    open_when=lambda case, user: case.awaits_release,
    intro="Cashiers can then approve them, unless another case holds them. This cannot be undone.",
    done="This case no longer holds withdrawals.",
)
