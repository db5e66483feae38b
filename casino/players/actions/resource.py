"""What the actions on a player share."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import get_user_model

from casino.adminkit.record_forms import Choices
from casino.players import operators
from casino.players.cash import outflows
from casino.players.cash.wallets import money_wallets_of, wallets_of
from casino.players.cashier import is_seamless
from casino.players.models import Player
from casino.players.protection.exclusions import exclusion_of
from casino.players.protection.limits import limits_of
from casino.players.records.answers import PlayerName, records_of, vouching_for
from casino.players.records.details import is_under_age
from casino.players.seamless.models import WalletSession
from casino.players.sections import usual_currencies
from casino.staff.actions import Resource
from casino.staff.actions.resources import own_fields
from games.core.currencies import MONEY_DECIMALS, PLAY_MONEY
from ledger import clock


def overview(player: Player) -> dict[str, Any]:
    """What a player's page and each of their forms show."""
    now, wallets = clock.now(), wallets_of(player)
    voucher = vouching_for([player]).get(player.pk)
    return {
        "wallets": wallets,
        "operator": operators.several().get(player.operator_id),
        "is_seamless": is_seamless(player),
        "told": WalletSession.objects.filter(player=player).defer("token").order_by("currency"),
        "under_age": is_under_age(player.date_of_birth, now),
        "debts": [wallet for wallet in wallets if wallet.owed and wallet.currency != PLAY_MONEY],
        "exclusion": exclusion_of(player, now),
        "holds": outflows.holds(player),
        "vouched_by": get_user_model().objects.filter(pk=voucher).first() if voucher else None,
        "limits": limits_of(player, now),
    }


def has_money_here(player: Player, user: Any) -> bool:
    return not is_seamless(player) and bool(money_wallets_of(player))


def any_currency(player: Player, user: Any) -> Choices:
    return currencies_beginning([wallet.currency for wallet in money_wallets_of(player)])


def currencies_beginning(own: list[str]) -> Choices:
    """All of them. One is chosen in advance only where there is no doubt."""
    played = usual_currencies()
    usual = dict.fromkeys([*own, *played])
    others = ("Other currencies", _pairs(sorted(MONEY_DECIMALS.keys() - usual)))
    return [*_prompt(own or played), *_pairs(usual), others]


def own_currency(player: Player, user: Any) -> Choices:
    return only([wallet.currency for wallet in money_wallets_of(player)])


def only(currencies: list[str]) -> Choices:
    return [*_prompt(currencies), *_pairs(currencies)]


def _prompt(likely: list[str]) -> Choices:
    return [] if len(likely) == 1 else [("", "Choose a currency")]


def _pairs(codes: Iterable[str]) -> Choices:
    return [(code, code) for code in codes]


def _record(player: Player) -> PlayerName:
    return records_of([player])[0]


def _state(player: Player) -> object:
    """With their protections, and without their balance, which moves with every wager."""
    limits, exclusions = player.limits.order_by("id"), player.exclusions.order_by("id")
    return own_fields(player), list(map(own_fields, limits)), list(map(own_fields, exclusions))


PLAYERS = Resource(
    records=Player.objects.select_related("user"),
    name="player",
    route="players",
    page="players/player",
    passed_as="player",
    has_operator=True,
    answer=_record,
    open_when=lambda player: not player.erased_at,
    state=_state,
    template="players/form.html",
    context=overview,
    choices={"currency": any_currency},
)
