"""The kinds and currencies that a filter may name: ours, and any that an app has posted."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from games.core.books import CHIPS, AccountKind, EntryKind, TransactionKind
from games.core.money import parse_play_currency
from games.core.refusals import Malformed
from ledger.models import Account, Entry, Transaction

_OURS: dict[type[Account | Entry | Transaction], type[StrEnum]] = {
    Account: AccountKind,
    Entry: EntryKind,
    Transaction: TransactionKind,
}
AnyAccountKind = Annotated[str, Meta(description="An AccountKind, or an app's own.")]
AnyEntryKind = Annotated[str, Meta(description="An EntryKind, or an app's own.")]
AnyTransactionKind = Annotated[str, Meta(description="A TransactionKind, or an app's own.")]


def kind_of(model: type[Account | Entry | Transaction], text: str | None, attr: str) -> str | None:
    ours = list(_OURS[model])
    if text is None or text in ours or model.objects.filter(kind=text).exists():
        return text
    raise Malformed("invalid_choice", f"{attr} must be one of: {', '.join(ours)}.", attr)


def currency_named(text: str) -> str:
    if (code := text.upper()) == CHIPS or Account.objects.filter(currency=code).exists():
        return code
    return parse_play_currency(text)
