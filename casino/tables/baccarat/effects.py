"""What a correction does to each player's money."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from casino.adminkit.names import names_of
from casino.tables.models import Deal
from casino.tables.path.history import StoredHistory
from games.baccarat.commands import CorrectDeal
from games.baccarat.events import DealCorrected
from games.baccarat.game import BACCARAT
from games.baccarat.play.corrections import Purse, correct_deal
from games.core.books import AccountKind
from games.core.money import format_monies, sums
from ledger.models import Account

_PLAYERS_SHOWN = 50
_DEBTORS_NAMED = 5


class UnlockedHistory(StoredHistory):
    """For a preview, which must hold up no wallet."""

    def balances(self, players: Iterable[str], currency: str | None = None) -> Mapping[str, int]:
        wallets = Account.objects.filter(
            kind=AccountKind.WALLET,
            currency=currency or self._table.currency,
            owner__in=list(players),
        )
        return dict(wallets.values_list("owner", "balance"))


@dataclass(frozen=True)
class PlayerEffect:
    """`shortfall` is the debt that the correction makes, and is negative for one that it repays."""

    player: str
    currency: str
    paid: int
    due: int
    shortfall: int

    @property
    def change(self) -> int:
        return self.due - self.paid

    @property
    def repaid(self) -> int:
        return max(0, -self.shortfall)


def preview(deal: Deal, cards: Sequence[str]) -> DealCorrected:
    """As the wallets stand at this moment. Refuses what the correction itself would."""
    state = deal.table.state
    command = CorrectDeal(tuple(cards), str(deal.id), "Preview", "preview")
    return correct_deal(state, command, UnlockedHistory(BACCARAT, state))


def on_players(correction: DealCorrected, own_currency: str) -> list[PlayerEffect]:
    """For each wallet whose payout changes. Of one currency, the largest change comes first."""
    paid, due = Counter[Purse](), Counter[Purse]()
    for before, after in zip(correction.previous_payouts, correction.payouts, strict=True):
        paid[before.player, before.currency] += before.paid
        due[after.player, after.currency] += after.paid
    owed = {(one.player, one.currency): one.amount for one in correction.shortfalls}
    owed |= {(one.player, one.currency): -one.amount for one in correction.repayments}
    changed = [purse for purse in paid if paid[purse] != due[purse]]
    names = names_of(player for player, _ in changed)
    effects = (
        PlayerEffect(names[one[0]], one[1] or own_currency, paid[one], due[one], owed.get(one, 0))
        for one in changed
    )
    return sorted(effects, key=lambda one: (one.currency, -abs(one.change), one.player))


def table_of(effects: Sequence[PlayerEffect], own_currency: str) -> dict[str, Any]:
    """The context of tables/baccarat/effects.html, which has a table for each currency."""
    tables = []
    for currency in dict.fromkeys(one.currency for one in effects) or [own_currency]:
        own = [one for one in effects if one.currency == currency]
        house_change = -sum(one.change for one in own)
        tables.append((currency, own[:_PLAYERS_SHOWN], len(own[_PLAYERS_SHOWN:]), house_change))
    return {"effect_tables": tables}


def debts_in_words(effects: Iterable[PlayerEffect]) -> str:
    """Empty if the correction leaves nobody short."""
    short = sorted((one for one in effects if one.shortfall > 0), key=lambda one: -one.shortfall)
    debts = [(one.player, [one]) for one in short[:_DEBTORS_NAMED]]
    if rest := short[_DEBTORS_NAMED:]:
        debts.append((f"{len(rest)} more", rest))
    return "; ".join(
        f"{who} owing {format_monies(sums((one.currency, one.shortfall) for one in theirs))}"
        for who, theirs in debts
    )
