"""Money entering and leaving the casino."""

from typing import Any
from uuid import UUID

from django.db import transaction
from msgspec import Struct

from games.core.books import EntryKind, TransactionKind, clearing, wallet
from games.core.money import parse_currency
from games.core.refusals import Refused
from games.players.funds import refusing_overdrafts
from games.players.models import Player
from games.staff import log
from ledger import clock, journal
from ledger.identifiers import new_id
from ledger.models import CauseType
from ledger.postings import Posting, transfer

# Leaves room for winnings below 2**53, the last integer that JavaScript holds exactly.
MAX_BALANCE_AFTER_DEPOSIT = 10**15


class Receipt(Struct, frozen=True):
    id: UUID
    player: UUID
    kind: TransactionKind
    amount: int
    currency: str
    reference: str
    balance: int


def deposit(*, player: Player, amount: int, currency: str, reference: str, by: Any) -> Receipt:
    return _move(TransactionKind.DEPOSIT, player, amount, parse_currency(currency), reference, by)


def withdraw(*, player: Player, amount: int, currency: str, reference: str, by: Any) -> Receipt:
    currency = parse_currency(currency)
    return _move(TransactionKind.WITHDRAWAL, player, -amount, currency, reference, by)


@transaction.atomic
def _move(
    kind: TransactionKind, player: Player, change: int, currency: str, reference: str, by: Any
) -> Receipt:
    purse, till = wallet(str(player.pk), currency), clearing(currency)
    before = journal.lock([purse, till])[purse].balance
    after = before + change
    if change > 0 and after > MAX_BALANCE_AFTER_DEPOSIT:
        raise Refused("wallet_full", f"A deposit cannot pass {MAX_BALANCE_AFTER_DEPOSIT} in all.")
    posting = Posting(
        f"{kind}:{new_id()}", kind, transfer(till, purse, change, EntryKind(kind)), reference
    )
    with refusing_overdrafts():
        [posted] = journal.post([(journal.Cause(CauseType.PERSON, by.pk), posting)], at=clock.now())
    log.record(
        actor_id=by.pk,
        action=kind,
        subject_type="player",
        subject_id=player.pk,
        reason=reference,
        before={"balance": before, "currency": currency},
        after={"balance": after, "currency": currency, "transaction": posted},
    )
    return Receipt(posted, player.pk, kind, abs(change), currency, reference, after)
