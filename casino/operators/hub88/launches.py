"""Signing in the player whom a seamless operator names, and making their record if need be."""

import re
from typing import Annotated, Any
from uuid import uuid4

from msgspec import Meta, Struct

from casino.operators import launching
from casino.operators.operators_api import Offer, offers_to
from casino.players import play_money
from casino.players.locks import lock_player
from casino.players.models import Player
from casino.players.records.details import COUNTRIES, EXTERNAL_ID_LENGTH
from casino.players.registration import change_details, register_player
from casino.players.seamless import outbox
from casino.players.seamless.models import WalletLink, WalletSession
from games.core.books import wallet
from games.core.currencies import PLAY_MONEY
from games.core.fields import LANGUAGE_TAG
from games.core.money import parse_currency
from games.core.refusals import Malformed, Missing, Refused, quoted
from ledger import clock, journal, sql

DEMO_CURRENCY = "XXX"
_Text = Annotated[str, Meta(max_length=255)]


class GameUrlRequest(Struct, frozen=True):
    """Its other fields say nothing that a table needs. Play money takes no `user` or `token`."""

    game_code: _Text
    currency: _Text
    user: Annotated[str, Meta(max_length=EXTERNAL_ID_LENGTH)] | None = None
    token: _Text | None = None
    country: _Text | None = None
    lang: _Text | None = None
    lobby_url: Annotated[str, Meta(max_length=2000)] | None = None

    @property
    def language(self) -> str | None:
        return self.lang if self.lang and re.fullmatch(LANGUAGE_TAG, self.lang) else None


@sql.atomic
def launch(link: WalletLink, wanted: GameUrlRequest) -> tuple[Player, str]:
    """The player, and their launch code."""
    is_demo = wanted.currency.upper() == DEMO_CURRENCY
    currency = PLAY_MONEY if is_demo else parse_currency(wanted.currency)
    offer = _offer(link, wanted.game_code, currency)
    if not (is_demo or (wanted.user and wanted.user.strip() and wanted.token)):
        raise Malformed("required", "Play for money needs a user and a token.")
    player = lock_player(_player(link, wanted))
    _, code = launching.issue_code(
        player=player,
        by=link.set_by,
        table_id=offer.id if offer.kind == "table" else None,
        return_url=wanted.lobby_url or None,
        currency=currency,
    )
    if is_demo:
        play_money.refill(player=player)
    else:
        session: dict[str, Any] = {"token": wanted.token, "game_code": str(offer.id)}
        first = {"player": player, "currency": currency, "balance_at": clock.now()}
        name = wallet(str(player.pk), currency)
        WalletSession.objects.update_or_create(session, session | first, wallet=name.code)
        journal.lock([name])  # opens it now, and not under a crowded table's lock
        outbox.collect_debts(player)
    return player, code


def _offer(link: WalletLink, game_code: str, currency: str) -> Offer:
    offers = offers_to(link.operator_id)
    offer = next((one for one in offers if str(one.id) == game_code.lower()), None)
    if offer is None:
        raise Missing("unknown_game", f"No game has the code {quoted(game_code)}. Ask game/list.")
    if currency not in offer.currencies:
        taken = ", ".join(DEMO_CURRENCY if one == PLAY_MONEY else one for one in offer.currencies)
        raise Refused("currency_not_offered", f"This game is played only in {taken}.")
    return offer


def _player(link: WalletLink, wanted: GameUrlRequest) -> Player:
    """The operator has checked their age, and whoever linked its wallet answers for that."""
    user, code = (wanted.user or "").strip() or f"guest-{uuid4()}", link.operator_id
    country = (wanted.country or "").upper()
    details: dict[str, Any] = {"country": country} if country in COUNTRIES else {}
    sql.take_turn(f"external id {code} {user}")
    player = Player.objects.of(code).filter(external_id=user).first()
    if player is None:
        return register_player(external_id=user, operator=code, by=link.set_by, **details)
    if details and player.country != country:
        return change_details(player=player, by=link.set_by, **details)
    return player
