"""Makes many players at once, leaving the rows that the functions for one player would leave."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import AutoField, Model

from casino.jobs.kinds import Progress
from casino.players import registration
from casino.players.imports.digests import Digester
from casino.players.imports.models import Import, ImportedPlayer
from casino.players.imports.newcomers import ENDLESS, Newcomer
from casino.players.imports.planning import Plan, batches
from casino.players.models import (
    Exclusion,
    ExclusionKind,
    Limit,
    Player,
    PlayerStatus,
    SetBy,
    Verification,
)
from casino.players.protection import exclusions, fingerprints, limits
from casino.staff import log
from casino.usernames import fold
from games.core import books
from games.core.books import EntryKind, TransactionKind
from ledger import clock, journal, sql
from ledger.identifiers import new_ids
from ledger.models import CauseType
from ledger.postings import Posting, transfer

_KIND = TransactionKind.OPENING_BALANCE


def write(plan: Plan, origin: Import, by: Any, progress: Progress) -> None:
    """Call this in a transaction, with the imports' turn.

    Posting many times in it breaks no lock order: only imports use the opening accounts, and
    nobody else can see the new wallets yet.
    """
    for newcomers in batches(plan.new):
        progress.stop_if_abandoned()
        _Batch(newcomers, origin, by, plan.now).write()
        progress.done += len(newcomers)


def exclusion_of(one: Newcomer, player: Player, at: datetime) -> Exclusion:
    return Exclusion(
        player=player,
        kind=one.exclusion_kind or ExclusionKind.SELF_EXCLUSION,
        set_by=one.exclusion_set_by or SetBy.PLAYER,
        started_at=at,
        ends_at=None if one.excluded_until == ENDLESS else one.excluded_until,
    )


def open_wallets(
    funded: list[tuple[Player, str, int]], origin: Import, by: Any, rows: log.Batch, at: datetime
) -> None:
    """Each is a player, a currency and the opening balance of that wallet, which has not moved."""
    cause = journal.Cause(CauseType.PERSON, by.pk)
    posted = journal.post(((cause, _posting(*one, origin)) for one in funded), at=at)
    for (player, currency, balance), id in zip(funded, posted, strict=True):
        before = {"balance": 0, "currency": currency}
        after = before | {"balance": balance, "transaction": id}
        rows.of_player(player.pk, _KIND, before=before, after=after)


def _posting(player: Player, currency: str, balance: int, origin: Import) -> Posting:
    """The key lets a wallet have one opening balance, ever."""
    wallet = books.wallet(str(player.pk), currency)
    legs = transfer(books.opening(currency), wallet, balance, EntryKind.OPENING_BALANCE)
    return Posting(f"{_KIND}:{player.pk}:{currency}", _KIND, legs, str(origin.id))


def _insert(model: type[Model], instances: Iterable[Model]) -> None:
    names = [field.attname for field in model._meta.fields if not isinstance(field, AutoField)]
    sql.insert(model, [{name: vars(one)[name] for name in names} for one in instances])


class _Batch:
    def __init__(self, newcomers: list[Newcomer], origin: Import, by: Any, begun: datetime) -> None:
        self.origin, self.by, self.begun, self.at = origin, by, begun, clock.now()
        self.log = log.Batch(actor_id=by.pk, at=self.at)
        ids = new_ids(len(newcomers))
        self.pairs = [(one, self._player(one, id)) for one, id in zip(newcomers, ids, strict=True)]

    def write(self) -> None:
        _insert(get_user_model(), (player.user for _, player in self.pairs))
        _insert(Player, (player for _, player in self.pairs))
        sql.insert(ImportedPlayer, list(self._registrations()))
        _insert(Limit, self._limits())
        excluded = Exclusion.objects.bulk_create(self._exclusions())
        fingerprints.keep_all(one.player for one in excluded)
        self._open_wallets()
        self._log_bars()
        self.log.write()

    def _player(self, one: Newcomer, id: Any) -> Player:
        is_closed = one.status == PlayerStatus.CLOSED
        username = one.username or registration.made_up_username("player")
        user = get_user_model()(
            id=id,
            username=username,
            folded_name=fold(username),
            password=one.password_hash or f"{UNUSABLE_PASSWORD_PREFIX}{id.hex}",
            is_active=not is_closed,
            date_joined=self.at,
        )
        return Player(
            user=user,
            operator_id=self.origin.operator_id,
            external_id=one.external_id,
            display_name=one.display_name,
            email=one.email,
            country=one.country,
            date_of_birth=one.date_of_birth,
            verification=one.verification or Verification.UNVERIFIED,
            suspended=one.status == PlayerStatus.SUSPENDED,
            closed_at=self.at if is_closed else None,
        )

    def _registrations(self) -> Iterator[dict[str, Any]]:
        digester = Digester(self.origin.operator_id)
        for one, player in self.pairs:
            after = registration.facts(player) | {"import": self.origin.id}
            self._record(player, "player_registered", {}, after)
            yield {
                "player_id": player.pk,
                "origin_id": self.origin.id,
                "key": digester.key(one),
                "content": rf"\x{digester.content(one).hex()}",
            }

    def _limits(self) -> Iterator[Limit]:
        for one, player in self.pairs:
            for purse in one.purses:
                for ceiling in purse.limits:
                    limit = Limit(player=player, currency=purse.currency, **ceiling._asdict())
                    after = limits.facts(limit)
                    self._record(player, "limit_changed", after | {"amount": None}, after)
                    yield limit

    def _exclusions(self) -> Iterator[Exclusion]:
        for one, player in self.pairs:
            if one.is_excluded(self.begun):
                exclusion = exclusion_of(one, player, self.at)
                after = exclusions.facts(exclusion)
                self._record(player, "player_excluded", {"exclusion": None}, after)
                yield exclusion

    def _open_wallets(self) -> None:
        funded = [
            (player, purse.currency, purse.balance)
            for one, player in self.pairs
            for purse in one.purses
            if purse.balance
        ]
        open_wallets(funded, self.origin, self.by, self.log, self.at)
        # An empty wallet is opened too, so that its player sees their currency.
        journal.lock(
            books.wallet(str(player.pk), purse.currency)
            for one, player in self.pairs
            for purse in one.purses
            if not purse.balance
        )

    def _log_bars(self) -> None:
        for one, player in self.pairs:
            if one.status in (PlayerStatus.SUSPENDED, PlayerStatus.CLOSED):
                bar = str(one.status)
                self._record(player, f"player_{bar}", {bar: False}, {bar: True})

    def _record(self, player: Player, action: str, before: dict, after: dict) -> None:
        self.log.of_player(player.pk, action, before=before, after=after)
