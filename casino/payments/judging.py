"""What somebody who decides a withdrawal needs to know of its player."""

from typing import Any

from django.db.models import Sum
from django.http import HttpRequest

from casino.payments import late_payouts
from casino.payments.models import WithdrawalRequest
from casino.players.cash import outflows
from casino.players.cash.wallets import money_wallets_of, statement_of
from casino.players.models import Player
from casino.players.protection.exclusions import exclusion_of
from casino.players.sections import Section
from casino.staff.approvals import Effect
from casino.staff.models import Approval, ApprovalStatus
from games.core.books import EntryKind
from ledger import clock

LATEST = 5
# A wallet's entries under each heading, and the sign that they are shown with.
_TOTALS = (
    ("Deposited", 1, (EntryKind.DEPOSIT,)),
    ("Staked", -1, (EntryKind.STAKE, EntryKind.REFUND)),
    (
        "Paid back by play",
        1,
        (EntryKind.STAKE_RETURNED, EntryKind.WIN, EntryKind.PRIZE, EntryKind.COMMISSION),
    ),
    (
        "Withdrawn or asked for",
        -1,
        (
            *(EntryKind.WITHDRAWAL, EntryKind.WITHDRAWAL_HELD),
            *(EntryKind.WITHDRAWAL_RELEASED, EntryKind.WITHDRAWAL_RETURNED),
        ),
    ),
    ("Charged back", -1, (EntryKind.CHARGEBACK, EntryKind.CHARGEBACK_REVERSED)),
)


def totals(player: Player, currency: str) -> list[tuple[str, int]]:
    """Since the wallet was opened. Any other kind of entry stands under its own name."""
    entries = statement_of(player).filter(account__currency=currency)
    sums = dict(entries.order_by("kind").values_list("kind").annotate(Sum("amount")))
    usual = [
        (label, sign * sum(sums.pop(kind, 0) for kind in kinds)) for label, sign, kinds in _TOTALS
    ]
    return [*usual, *sums.items()]


def evidence_for(request: WithdrawalRequest) -> dict[str, Any]:
    """The context of payments/evidence.html."""
    player = request.player
    wallets = money_wallets_of(player)
    others = player.withdrawal_requests.exclude(id=request.id)
    return {
        "player": player,
        "currency": request.currency,
        "exclusion": exclusion_of(player, clock.now()),
        "wallets": wallets,
        "debts": [wallet for wallet in wallets if wallet.owed],
        "totals": totals(player, request.currency),
        "payments": player.payments.select_related("provider").order_by("-id")[:LATEST],
        "withdrawals": others.with_payouts().order_by("-id")[:LATEST],
        "notes": player.notes.select_related("author").order_by("-id")[:LATEST],
    }


def effect_of(approval: Approval) -> Effect | None:
    """For the second person, on the approval's page."""
    request = WithdrawalRequest.objects.get(id=approval.payload["withdrawal"])
    obstacles = outflows.obstacles(request.player)
    waiting = approval.status == ApprovalStatus.PENDING
    warning = " ".join(one.detail for one in obstacles) if waiting else ""
    return Effect(
        "payments/seconding.html", {"withdrawal": request, **evidence_for(request)}, warning
    )


def effect_of_late_payout(approval: Approval) -> Effect:
    request = WithdrawalRequest.objects.get(id=approval.payload["withdrawal"])
    about = {"withdrawal": request, "reference": late_payouts.reference_in(approval)}
    return Effect("payments/late_payout.html", about | evidence_for(request))


def _latest(request: HttpRequest, player: Player) -> dict[str, Any]:
    return {
        "payments": player.payments.select_related("provider").order_by("-id")[:LATEST],
        "withdrawals": player.withdrawal_requests.with_payouts().order_by("-id")[:LATEST],
    }


SECTION = Section("payments/player_section.html", _latest, "payments.view_payment")
