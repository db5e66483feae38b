"""Collecting a debt: whatever reaches a debtor's wallet repays it first."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from casino.staff import log
from games.core.books import AccountKind, EntryKind, TransactionKind, receivable
from ledger import journal, sql
from ledger.identifiers import new_id
from ledger.journal import Cause, LockedAccount
from ledger.models import CauseType
from ledger.postings import AccountName, Posting, transfer

_LOCK_DEBTS = journal.locking("code = ANY(%s::text[]) AND balance < 0")


def repaying(
    posted: Iterable[Posting], held: dict[AccountName, LockedAccount], at: datetime
) -> list[sql.Query]:
    """The queries that repay debts out of what play has just put into wallets. Usually none.

    `held` has the accounts as `journal.post` left them, and the queries go after that one's.
    """
    gains = Counter[AccountName]()
    for posting in posted:
        for leg in posting.legs:
            if leg.account.kind == AccountKind.WALLET:
                gains[leg.account] += leg.amount
    wallets = {receivable(one.owner, one.currency): one for one in +gains}
    if not wallets:
        return []
    # A debt changes only under its wallet's lock. One that these postings changed is held already.
    found = journal.locked(sql.run(_LOCK_DEBTS, [sql.as_array(one.code for one in wallets)]))
    for debt, account in found.items():
        held.setdefault(debt, account)
    due = {debt: wallets[debt] for debt in found if held[debt].balance < 0}

    queries: list[sql.Query] = []
    rows = log.Batch(actor_id=None, at=at)
    for debt, wallet in due.items():
        balance, owed = held[wallet].balance, -held[debt].balance
        amount, kind = min(gains[wallet], owed), TransactionKind.REPAYMENT
        legs = transfer(wallet, debt, amount, EntryKind.REPAYMENT)
        caused = (
            Cause(CauseType.SYSTEM, UUID(debt.owner)),
            Posting(f"{kind}:{new_id()}", kind, legs),
        )
        [transaction] = journal.post([caused], at=at, held=held, send=queries.append)
        before = {"balance": balance, "currency": debt.currency, "owed": owed}
        after = {"balance": balance - amount, "owed": owed - amount, "transaction": transaction}
        rows.of_player(debt.owner, kind, before=before, after=before | after)
    return [*queries, sql.writing(rows.writes())] if due else []


def new_debtors(posted: Iterable[Posting]) -> set[str]:
    legs = (leg for one in posted if one.kind == TransactionKind.CORRECTION for leg in one.legs)
    return {leg.account.owner for leg in legs if leg.kind == EntryKind.SHORTFALL}
