"""Asking an operator's wallet for a stake: record it, ask with no lock held, then stake or undo."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from typing import Self
from uuid import UUID

from django.db import transaction

from casino.players.seamless import hub88, movements
from casino.players.seamless.hub88 import Link, Reply, Verdict
from casino.players.seamless.models import MovementKind, MovementState, Stake
from casino.players.seamless.movements import Held, Movement
from casino.runtime.http.errands import Errand
from games.core.books import TransactionKind, wallet
from games.core.money import format_money
from games.core.refusals import Refused, Sum
from ledger import clock, sql
from ledger.identifiers import new_id

ASK_SECONDS = 4
# By then its request has been served, or its process has died.
GIVEN_UP_AFTER = timedelta(seconds=10)

# A bet joins the round of one that its player has in play in the same deal.
_TERMS = """
    SELECT place, p.operator_id, p.external_id, s.token, l.url, l.our_private_key, (
        SELECT round FROM seamless_movement
        WHERE state = 'in_play' AND player_id = p.user_id AND deal_id = nullif(deal, '')::uuid
            AND currency = s.currency AND token = s.token LIMIT 1
    )
    FROM unnest(%s::text[], %s::text[]) WITH ORDINALITY AS wanted(wallet, deal, place)
    JOIN seamless_walletsession s USING (wallet)
    JOIN players_player p ON p.user_id = s.player_id
    JOIN seamless_walletlink l ON l.operator_id = p.operator_id
"""
_STILL_ASKING = """
    SELECT id FROM seamless_movement WHERE id = ANY(%s::uuid[]) AND state = 'asking'
    ORDER BY id FOR NO KEY UPDATE
"""
_OVERDUE = f"""
    SELECT {movements.COLUMNS} FROM seamless_movement m WHERE state = 'asking' AND due_at <= %s
    FOR NO KEY UPDATE SKIP LOCKED
"""
_SIGN_IN_AGAIN = "Your session with your site has ended. Open the game from there again."
_REFUSALS = {
    "RS_ERROR_LIMIT_REACHED": ("operator_limit_reached", "A limit at your site stops this stake."),
    "RS_ERROR_TOKEN_EXPIRED": ("operator_session_ended", _SIGN_IN_AGAIN),
    "RS_ERROR_INVALID_TOKEN": ("operator_session_ended", _SIGN_IN_AGAIN),
    "RS_ERROR_USER_DISABLED": ("operator_refused", "Your site does not let this account play."),
}
_UNAVAILABLE = "Your site's wallet did not answer. Nothing is staked, and anything taken goes back."


class Debit(Errand):
    """The stake of one request, once every rule and control has let it through."""

    _link: Link  # once it has a `bet`
    _user: str

    def __init__(
        self, player: str, currency: str, amount: int, game_code: str, deal_id: str | None
    ) -> None:
        super().__init__()
        self.terms = player, currency, amount, game_code, deal_id
        self.wallet, self.amount = wallet(player, currency), amount
        self.bet: Movement | None = None  # unless the player has no session in that currency
        self.reply = Reply(Verdict.UNKNOWN, "It was not asked.")
        self.is_staked = False

    @classmethod
    def prepare(cls, errands: Sequence[Self]) -> None:
        wanted = [one.wallet.code for one in errands], [one.terms[-1] or "" for one in errands]
        [rows], now = clock.after([(_TERMS, sql.as_arrays(wanted))])
        for place, operator, user, token, url, key, open_round in rows:
            debit, id = errands[place - 1], new_id()
            player, currency, amount, game_code, deal_id = debit.terms
            debit._link, debit._user = Link(operator, url, bytes(key)), user
            hub88.signer(debit._link)
            where = open_round or id, game_code, token, UUID(deal_id) if deal_id else None
            debit.bet = Movement(id, operator, player, MovementKind.BET, currency, amount, *where)
        bets = [one.bet for one in errands if one.bet]
        sql.write(movements.adding(bets, MovementState.ASKING, now, now + GIVEN_UP_AFTER))

    async def run(self) -> None:
        if bet := self.bet:
            fields = hub88.fields_of(bet, self._user, round_closed=False)
            self.reply = await hub88.call(
                self._link, "transaction/bet", fields, bet.currency, ASK_SECONDS
            )
        self.heard_at = datetime.now(UTC)

    def is_left_over(self, was_served: bool) -> bool:
        return self.bet is not None and not (was_served and self.is_staked)

    @classmethod
    def undo(cls, errands: Sequence[Self]) -> None:
        with transaction.atomic():
            [rows], now = clock.after(locking(errands))
            open_ids = {id for (id,) in rows}
            left = [(one.bet, one.reply) for one in errands if one.bet and one.bet.id in open_ids]
            declined = [one for one in errands if one.reply.verdict is Verdict.DECLINED]
            balances = ((one.wallet, one.reply.balance, one.heard_at) for one in declined)
            sql.write([*giving_up(left, now), *movements.noting(balances)])

    async def close(self) -> None:
        await hub88.hang_up()

    def _refusal(self) -> Refused:
        currency, reply = self.wallet.currency, self.reply
        if self.bet is None:
            detail = f"You came from your site in another currency than {currency}."
            return Refused("operator_currency", detail, currency=currency)
        if reply.status != "RS_ERROR_NOT_ENOUGH_MONEY":
            return Refused(*_REFUSALS.get(reply.status, ("wallet_unavailable", _UNAVAILABLE)))
        balance, needed = Sum(reply.balance or 0, currency), Sum(self.amount, currency)
        money = format_money(self.amount, currency)
        detail = f"The wallet holds less than the {money} that this needs."
        return Refused("insufficient_funds", detail, balance=balance, needed=needed)


def granted(wanted: Debit, asked: Debit | None, still_asking: Collection[UUID]) -> Debit:
    """The debit that pays for `wanted`, which is raised if the wallet has yet to be asked.

    `still_asking` are from `locking`, since one that was given up meanwhile is being rolled back.
    """
    if asked is None:
        raise wanted
    if asked.terms != wanted.terms:
        raise Refused("stake_changed", "The stake changed while your site was asked. Try again.")
    if not (asked.bet and asked.reply.verdict is Verdict.ACCEPTED and asked.bet.id in still_asking):
        raise asked._refusal()
    return asked


def locking(asked: Sequence[Debit | None]) -> list[sql.Query]:
    """Run this after the players' locks, and before any account's."""
    return [(_STILL_ASKING, [sql.as_array(one.bet.id for one in asked if one and one.bet)])]


def staking(
    paid: Sequence[tuple[Debit, Sequence[str]]], at: datetime, held: Held
) -> list[sql.Query]:
    """The queries that bring each debit in, for the wagers with these ids. Stake them next."""
    bets = [(debit.bet, wagers) for debit, wagers in paid if debit.bet]
    for debit, _ in paid:
        debit.is_staked = True
    stakes = [
        {"wager_id": id, "bet_id": bet.id, "is_open": True} for bet, ids in bets for id in ids
    ]
    writes = [
        *movements.ending(((bet.id, MovementState.IN_PLAY, "RS_OK") for bet, _ in bets), at),
        *sql.inserting(Stake, stakes),
        *movements.noting((one.wallet, one.reply.balance, one.heard_at) for one, _ in paid),
    ]
    posted = movements.posting(TransactionKind.SEAMLESS_DEBIT, (bet for bet, _ in bets), at, held)
    return [*posted, *movements.joined(writes)]


def giving_up(bets: Sequence[tuple[Movement, Reply]], at: datetime) -> list[sql.Write]:
    """For bets that will never be staked. Unless the wallet declined one, it may have paid it."""
    ends, rollbacks = [], []
    for bet, reply in bets:
        if reply.verdict is Verdict.DECLINED:
            ends.append((bet.id, MovementState.REFUSED, reply.status))
        else:
            ends.append((bet.id, MovementState.GIVEN_UP, reply.status))
            rollbacks.append(bet.followed_by(MovementKind.ROLLBACK, bet.amount, is_held=False))
    return [
        *movements.ending(ends, at),
        *movements.adding(rollbacks, MovementState.WAITING, at, at),
    ]


@transaction.atomic
def give_up_overdue() -> None:
    now, lost = clock.now(), Reply(Verdict.UNKNOWN, "Its request was never finished.")
    sql.write(giving_up([(Movement(*row), lost) for row in sql.run(_OVERDUE, [now])], now))
