"""A player's complaints, and the managers' cases."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import IsPlayer, needs
from casino.cases import casework, complaints, models
from casino.cases.models import CaseKind, CaseOutcome, CaseStatus
from casino.players.api.me import calling_player

Text = Annotated[str, Meta(max_length=casework.TEXT_LENGTH)]


class NewComplaint(Struct, frozen=True):
    text: Text
    deal_id: UUID | None = None


class Complaint(Struct, frozen=True):
    """`outcome` and `answer` are null while it is open, as it is until a remedy is approved.

    The id of a `remedy` that credits the wallet is the `reference` of its line in the statement.
    """

    id: UUID
    status: CaseStatus
    text: str
    deal_id: UUID | None
    opened_at: datetime
    due_at: datetime
    closed_at: datetime | None
    outcome: CaseOutcome | None
    answer: str | None
    remedy: UUID | None


class Case(Complaint, frozen=True):
    """Never pass one on to a player. `remedy` is the request that upholding it made.

    A suspicion `holds_withdrawals` while it is open, and once reported until it is released.
    A complaint `needs_new_answer` if its remedy was rejected or withdrawn: close it again.
    """

    kind: CaseKind
    player: UUID
    rival: UUID | None
    owner: UUID | None
    signs: list[str]
    deals: list[UUID]
    transactions: list[UUID]
    reason: str | None
    holds_withdrawals: bool
    needs_new_answer: bool


class CaseNote(Struct, frozen=True):
    at: datetime
    author: UUID | None
    text: str


class CaseWithNotes(Case, frozen=True):
    notes: list[CaseNote]


class CaseOwner(Struct, frozen=True):
    id: UUID
    username: str


class CaseFilter(Period, frozen=True):
    player: UUID | None = None
    status: CaseStatus | None = None
    kind: CaseKind | None = None


def _for_its_player(row: models.Case) -> Complaint:
    return _complaint(row.as_its_player_sees_it())


def _complaint(row: models.Case) -> Complaint:
    return record_of(row, Complaint, outcome=row.outcome or None, answer=row.answer or None)


def for_staff(row: models.Case) -> Case:
    row = row.as_last_decided()
    return record_of(
        row,
        Case,
        **asdict(_complaint(row)),
        signs=row.grounds,
        reason=row.reason or None,
        holds_withdrawals=(row.is_open and not row.is_complaint) or row.awaits_release,
    )


def with_notes(row: models.Case) -> CaseWithNotes:
    added = casework.history(row).filter(action="case_note_added")
    notes = [CaseNote(one.at, one.actor_id, one.after["note"]) for one in added]
    return CaseWithNotes(**asdict(for_staff(row)), notes=notes)


@routes.lists("The caller's complaints, newest first", _for_its_player)
class OwnComplaints(ListView):
    permission_classes = [IsPlayer]

    def get_queryset(self) -> QuerySet[models.Case]:
        return complaints.made_by(calling_player(self.request))

    @routes.changes("Complain, about one of the caller's deals or in general", status=201)
    def post(self, request: Request, sent: NewComplaint) -> Complaint:
        return _for_its_player(complaints.complain(player=calling_player(request), **asdict(sent)))


@routes.lists("List cases, newest first", for_staff, CaseFilter)
class Cases(ListView):
    permission_classes = [needs("cases.view_case")]

    def get_queryset(self) -> QuerySet[models.Case]:
        wanted, cases = query(self.request, CaseFilter), models.Case.objects
        rows = cases.about(wanted.player) if wanted.player else cases.all()
        rows = rows.select_related("remedy")
        return narrowed(rows, wanted, "opened_at", status=wanted.status, kind=wanted.kind)


class OneCase(APIView):
    permission_classes = [needs("cases.view_case")]

    @routes.reads("One case")
    def get(self, request: Request, id: UUID) -> CaseWithNotes:
        return with_notes(get_object_or_404(models.Case, id=id))


@routes.lists("Those who can own a case", CaseOwner)
class Owners(ListView):
    permission_classes = [needs(casework.HANDLE)]

    def get_queryset(self) -> QuerySet:
        return casework.owners()


urlpatterns = [
    path("me/complaints", OwnComplaints.as_view()),
    path("cases", Cases.as_view()),
    path("cases/<uuid:id>", OneCase.as_view()),
    path("cases/owners", Owners.as_view()),
]
