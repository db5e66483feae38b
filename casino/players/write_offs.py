"""Giving up a debt, which takes a reason and two people. No money passes through the wallet."""

from typing import Any
from uuid import UUID

from django.db import transaction

from casino.players.cash.wallets import money_wallets_of
from casino.players.cashier import LockedWallet, lock_debt
from casino.players.models import Player
from casino.staff import approvals, log
from casino.staff.models import Approval, ApprovalStatus
from games.core import books
from games.core.books import EntryKind, TransactionKind
from games.core.fields import check_amount
from games.core.money import format_money, parse_currency
from games.core.refusals import Refused
from ledger import journal
from ledger.models import CauseType
from ledger.postings import Posting, transfer


@transaction.atomic
def request_write_off(
    *, player: Player, amount: int, currency: str, reason: str, by: Any
) -> Approval:
    """An erased account can have a debt too, since a chargeback lands on it."""
    check_amount(amount)
    currency = parse_currency(currency)
    _locked(player, amount, currency)
    money = format_money(amount, currency)
    return approvals.request(
        WRITE_OFF,
        subject_type="player",
        subject_id=player.pk,
        summary=f"Write off {money} that {player} owes",
        facts={"Write off": money},
        payload={"amount": amount, "currency": currency},
        reason=reason,
        by=by,
    )


def _locked(player: Player, amount: int, currency: str) -> LockedWallet:
    locked = lock_debt(player, amount, currency)
    if amount > locked.owed - locked.balance:
        held = format_money(locked.balance, currency)
        raise Refused("can_repay", f"The wallet holds {held}. Repay from that first.", "amount")
    return locked


def _write_off(approval: Approval) -> None:
    amount, currency = approval.payload["amount"], approval.payload["currency"]
    locked, kind = _locked(_debtor(approval), amount, currency), TransactionKind.WRITE_OFF
    legs = transfer(books.write_offs(currency), locked.receivable, amount, EntryKind.WRITE_OFF)
    by: Any = approval.decided_by
    posting = Posting(f"{kind}:{approval.id}", kind, legs, str(approval.id))
    [posted] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), posting)])
    before = {"owed": locked.owed, "currency": currency}
    moved = {"amount": amount, "transaction": posted, "seconded": approval.id}
    after = before | {"owed": locked.owed - amount} | moved
    log.of_player(locked.player.pk, kind, by, reason=approval.reason, before=before, after=after)


def _debtor(approval: Approval) -> Player:
    return Player.objects.get(pk=UUID(approval.subject_id))


def _effect(approval: Approval) -> approvals.Effect:
    wallets = money_wallets_of(_debtor(approval))
    has_money = any(one.balance or one.in_play or one.held for one in wallets)
    warning = "The player still has money with the house, which a debt keeps from being paid out."
    return approvals.Effect(
        "players/wallets.html",
        {"wallets": wallets, "debts": [one for one in wallets if one.owed]},
        warning if has_money and approval.status == ApprovalStatus.PENDING else "",
    )


WRITE_OFF = approvals.Kind(
    "write_off", "Debt write-off", "players.approve_adjustment", _write_off, effect=_effect
)
