"""PostgreSQL guards these tables with the triggers in migrations/0002_guards.py."""

from copy import copy

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from casino.books.months import models as months  # noqa: F401 (they are this app's)
from casino.players.models import Player
from casino.staff.models import Approval, ApprovalStatus, StaffLog
from ledger.identifiers import new_id
from ledger.private_fields import OpenedTextField
from ledger.short_ids import short_id

SUBJECT = "case"
RELEASED = "case_released"
ANSWERED_AGAIN = "case_answered_again"


class CaseKind(models.TextChoices):
    COMPLAINT = "complaint"
    LAUNDERING = "laundering", "Signs of laundering"
    COLLUSION = "collusion", "Signs of chip dumping"


class CaseStatus(models.TextChoices):
    OPEN = "open"
    CLOSED = "closed"


class CaseOutcome(models.TextChoices):
    CLEARED = "cleared"
    REPORTED = "reported"
    UPHELD = "upheld"
    DECLINED = "declined"


class CaseQuerySet(models.QuerySet["Case"]):
    def open(self) -> "CaseQuerySet":
        return self.filter(status=CaseStatus.OPEN)

    def about(self, player: object) -> "CaseQuerySet":
        return self.filter(Q(player=player) | Q(rival=player))

    def complaints(self) -> "CaseQuerySet":
        """The only cases that a player may know of."""
        return self.filter(kind=CaseKind.COMPLAINT)

    def live(self) -> "CaseQuerySet":
        """Open, reported and not released, or with an answer that its player cannot read yet."""
        return self.filter(_open_or_reported() | _unanswered())

    def unanswered(self) -> "CaseQuerySet":
        """Complaints that were upheld with a remedy which is waiting, or was not approved."""
        return self.filter(_unanswered())

    def holding(self) -> "CaseQuerySet":
        """Those that stop every payout to their players."""
        return self.filter(_open_or_reported()).exclude(kind=CaseKind.COMPLAINT)


def _steps(action: str) -> models.QuerySet[StaffLog]:
    """A closed case's row never changes, so what follows is only in the staff log."""
    own = Cast(OuterRef("id"), models.CharField())
    return StaffLog.objects.filter(subject_type=SUBJECT, subject_id=own, action=action)


def _open_or_reported() -> Q:
    return Q(status=CaseStatus.OPEN) | Q(~Exists(_steps(RELEASED)), outcome=CaseOutcome.REPORTED)


def _unanswered() -> Q:
    unapproved = Approval.objects.exclude(status=ApprovalStatus.APPROVED)
    again = _steps(ANSWERED_AGAIN).alias(remedy=Cast(KT("after__remedy"), models.UUIDField()))
    stands = again.filter(~Exists(unapproved.filter(id=OuterRef("remedy"))))
    first_waits = Exists(unapproved.filter(id=OuterRef("remedy")))
    return Q(first_waits, ~Exists(stands), player__erased_at=None)


class Case(models.Model):
    """It changes only under its player's lock, and never once closed. Its notes are log rows."""

    id = models.UUIDField(primary_key=True, default=new_id)
    kind = models.CharField(choices=CaseKind)
    status = models.CharField(choices=CaseStatus, default=CaseStatus.OPEN)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    rival = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", help_text="Who was given the chips."
    )
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField()
    due_at = models.DateTimeField()
    text = OpenedTextField(blank=True, help_text="A complaint, in the player's words.")
    # Ids, and no foreign keys: deals are projections, which a rebuild makes again.
    deal_id = models.UUIDField(null=True, help_text="The one that was complained of.")
    deals = ArrayField(models.UUIDField(), default=list)
    transactions = ArrayField(models.UUIDField(), default=list)
    signs = models.JSONField(default=dict, help_text="Sentences, under their currency or game.")
    seen_through = models.JSONField(
        default=dict, help_text="By currency, the number of the last wallet entry that it covers."
    )
    outcome = models.CharField(choices=CaseOutcome, blank=True)
    reason = OpenedTextField(blank=True)
    answer = OpenedTextField(blank=True, help_text="What a complaint's player is told.")
    remedy = models.ForeignKey(Approval, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    objects = CaseQuerySet.as_manager()

    class Meta:
        default_permissions = ("view",)
        permissions = [("handle_case", "Can work on cases and close them")]
        indexes = [models.Index(fields=["status", "due_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["player"],
                condition=Q(kind="laundering", status="open"),
                name="one_open_laundering_case",
            ),
            models.UniqueConstraint(
                fields=["player", "rival"],
                condition=Q(kind="collusion", status="open"),
                name="one_open_case_of_a_pair",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} …{short_id(self.id)}"

    @property
    def is_open(self) -> bool:
        return self.status == CaseStatus.OPEN

    @property
    def is_complaint(self) -> bool:
        return self.kind == CaseKind.COMPLAINT

    @property
    def awaits_release(self) -> bool:
        is_reported = self.outcome == CaseOutcome.REPORTED
        return is_reported and Case.objects.holding().filter(id=self.id).exists()

    @property
    def needs_new_answer(self) -> bool:
        """Its remedy was rejected or withdrawn, so its answer may not be true."""
        return _was_dropped(self.as_last_decided().remedy) and not self.player.erased_at

    def as_last_decided(self) -> "Case":
        """A copy with the latest decision, if the complaint was answered again. Never save it."""
        steps = StaffLog.objects.filter(subject_id=str(self.id), action=ANSWERED_AGAIN)
        if not (_was_dropped(self.remedy) and (last := steps.order_by("at", "id").last())):
            return self
        case = copy(self)
        case.outcome, case.answer = last.after["outcome"], last.after["note"]
        case.reason, case.remedy_id = last.reason, last.after.get("remedy")
        case.closed_at, case.closed_by_id = last.at, last.actor_id
        return case

    def as_its_player_sees_it(self) -> "Case":
        """A copy that stays open until its remedy is approved. Never save it."""
        case = copy(self.as_last_decided())
        if case.remedy and case.remedy.status == ApprovalStatus.APPROVED:
            case.closed_at = case.remedy.decided_at
        elif case.remedy:
            case.status, case.outcome, case.answer, case.closed_at = CaseStatus.OPEN, "", "", None
            case.remedy = None
        return case

    @property
    def outcomes(self) -> tuple[CaseOutcome, ...]:
        if self.is_complaint:
            return CaseOutcome.UPHELD, CaseOutcome.DECLINED
        return CaseOutcome.CLEARED, CaseOutcome.REPORTED

    @property
    def grounds(self) -> list[str]:
        return [sign for signs in self.signs.values() for sign in signs]


def _was_dropped(remedy: Approval | None) -> bool:
    dropped = (ApprovalStatus.REJECTED, ApprovalStatus.WITHDRAWN)
    return remedy is not None and remedy.status in dropped
