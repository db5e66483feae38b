"""A player's own wallets and statement."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import IsPlayer
from casino.players import play_money
from casino.players.cash.wallets import Wallet, statement_of
from casino.players.cashier import is_seamless
from casino.players.models import Player, Verification
from casino.players.protection.exclusions import exclusion_of
from casino.players.records.answers import RunningExclusion
from casino.players.seamless import balances
from casino.runtime.http import errands
from games.core.books import FIRST_OPERATOR, EntryKind, TransactionKind
from games.core.currencies import PLAY_MONEY
from games.core.money import parse_play_currency
from ledger import clock
from ledger.models import Entry


class Profile(Struct, frozen=True):
    """If it `is_seamless`, the balances are those that the player's operator keeps."""

    id: UUID
    username: str
    wallets: list[Wallet]
    suspended: bool
    exclusion: RunningExclusion | None
    display_name: str = ""
    verification: Verification = Verification.UNVERIFIED
    is_test: bool = False
    is_seamless: bool = False
    operator: str = FIRST_OPERATOR


class StatementLine(Struct, frozen=True):
    """`reference` is the cashier's, or the id of the wager, deal or approved request.

    `balance_after` is null for money that the player's operator keeps.
    """

    number: int
    at: datetime
    kind: EntryKind
    amount: int
    balance_after: int | None
    currency: str
    transaction: UUID
    transaction_kind: TransactionKind
    reference: str


class StatementFilter(Period, frozen=True):
    currency: str | None = None


def calling_player(request: Request) -> Player:
    user: Any = request.user
    return user.player


def running_exclusion(player: Player) -> RunningExclusion | None:
    return RunningExclusion.of(exclusion_of(player, clock.now()))


class Me(APIView):
    permission_classes = [IsPlayer]

    @routes.reads("The caller's wallets")
    def get(self, request: Request) -> Profile:
        player = Player.objects.select_related("user").get(pk=request.user.pk)
        balances.bring_up_to_date(player, errands.run_for(request.META, balances.Refresh))
        return Profile(
            player.pk,
            str(player),
            balances.shown_to([player])[player.pk],
            player.suspended,
            running_exclusion(player),
            player.shown_name,
            Verification(player.verification),
            is_test=player.is_test,
            is_seamless=is_seamless(player),
            operator=player.operator_id,
        )


class PlayMoney(APIView):
    permission_classes = [IsPlayer]

    @routes.changes(
        "Fill the caller's wallet of play money",
        "What is in play counts. A wallet that is full already stays as it is.",
    )
    def post(self, request: Request) -> Wallet:
        return play_money.refill(player=calling_player(request))


@routes.lists("Every entry in the caller's wallets, newest first", StatementLine, StatementFilter)
class Statement(ListView):
    permission_classes = [IsPlayer]
    ordering = ("-at", "-id")

    def get_queryset(self) -> QuerySet[Entry]:
        wanted = query(self.request, StatementFilter)
        currency = wanted.currency and parse_play_currency(wanted.currency)
        entries = statement_of(player := calling_player(self.request))
        self.is_seamless = is_seamless(player)
        if self.is_seamless:
            entries = entries.exclude(kind__in=(EntryKind.TRANSFER_IN, EntryKind.TRANSFER_OUT))
        return narrowed(entries, wanted, "at", account__currency=currency)

    def present(self, rows: Sequence[Entry]) -> list[StatementLine]:
        return list(map(self._line, rows))

    def _line(self, entry: Entry) -> StatementLine:
        is_kept_here = not self.is_seamless or entry.account.currency == PLAY_MONEY
        return record_of(
            entry,
            StatementLine,
            balance_after=entry.balance_after if is_kept_here else None,
            currency=entry.account.currency,
            transaction_kind=entry.transaction.kind,
            reference=entry.transaction.reference,
        )
