"""The one command path. Every change to a table, whoever asks for it, is made here.

lock -> read the clock -> for each order: decide, admit, find the money -> store them all -> commit
"""

import logging
import time
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Least

from casino.players.operators import known_codes
from casino.players.protection.admission import admit_stake, not_offered
from casino.players.seamless import debits
from casino.staff.mentions import anonymized
from casino.tables import heartbeats, reserved, staff_log
from casino.tables.models import Table
from casino.tables.path import timings, unconfirmed, vault
from casino.tables.path.history import StoredHistory
from casino.tables.path.locking import Held, hold, hold_free
from casino.tables.path.orders import Order, TableNow
from casino.tables.path.storing import Batch, Funding, store_together
from casino.tables.registry import game_named
from casino.tables.storage import event_store
from games.core import lifecycle
from games.core.actors import SYSTEM, Actor, Power
from games.core.commands import Command, Expire, Pause, Reserve, Void
from games.core.events import TableCreated
from games.core.game import Context
from games.core.lifecycle import Transition
from games.core.money import parse_play_currency
from games.core.records import WagerOpened
from games.core.refusals import Forbidden, Missing, Refused, Rejection
from ledger import clock, sql
from ledger.failures import Failure, failure_of
from ledger.identifiers import new_id

logger = logging.getLogger(__name__)

FAILURES_TO_PAUSE = 3
# An order that we kept waiting past a deadline still counts, unless the wait was longer than this.
_MOST_WAIT_FORGIVEN = timedelta(seconds=4)


def create_table(
    *,
    name: str,
    game: str,
    currency: str,
    rules: Mapping[str, Any],
    actor: Actor,
    tier: str | None = None,
) -> TableNow:
    if Power.MANAGE not in actor.powers:
        raise Forbidden("permission_denied", "Only managers can create a table.")
    name = anonymized(lifecycle.parse_name(name))
    chosen = game_named(game)
    currency = parse_play_currency(currency)
    settings = lifecycle.as_stored(lifecycle.parse_rules(chosen, rules, currency))
    created = TableCreated(name, chosen.name, currency, settings, tier)
    state = lifecycle.first_state(chosen, str(new_id()), created)
    with transaction.atomic():
        batch = Batch(TableNow(chosen, state, event_store.Head(state.id), clock.now()), {})
        context = Context(actor, batch.vault, StoredHistory(chosen, state))
        batch.add(actor, lifecycle.create(chosen, state, created, batch.table.now, context))
        staff_log.record_creation(actor, state.id, created)
        batch.store()
        return batch.table


def execute(
    table_id: UUID | str,
    command: Command,
    *,
    actor: Actor,
    expected_version: int | None = None,
    ahead_of_deadline: bool = False,
) -> TableNow:
    """Returns the table after the command. A Rejection leaves it as it was.

    To commit something else with it, call this inside `sql.atomically`. `ahead_of_deadline` is for
    calling play off when what the deadline would do must not happen.
    """
    order = Order(command, actor, expected_version, ahead_of_deadline)
    with timings.timing(command.action):
        carry_out(table_id, [order])
        return order.result()


def carry_out(table_id: UUID | str, orders: Sequence[Order]) -> None:
    """Gives each order its outcome, once that has committed. A lone order's failure is raised.

    Several must be of different players, and of commands that share a commit.
    """
    while waiting := [order for order in orders if order.outcome is None]:
        try:
            outcomes = sql.atomically(partial(_commit, table_id, waiting))
        except Exception as error:
            if len(orders) == 1 or failure_of(error) not in (None, Failure.TOO_SLOW):
                raise
            outcomes = {order: _alone(table_id, order) for order in waiting}
        for order, outcome in outcomes.items():
            order.outcome = outcome


def _alone(table_id: UUID | str, order: Order) -> Any:
    """So that what spoiled a batch fails only the order that it belongs to."""
    try:
        carry_out(table_id, [order])
    except Exception as error:
        return error
    return order.outcome


def _commit(table_id: UUID | str, orders: Sequence[Order]) -> dict[Order, Any]:
    """The outcomes of all but the orders that must wait for a deadline to be applied."""
    held = hold(table_id, orders)
    if held is None:
        raise Missing("not_found", "There is no such table.")
    batch = Batch(held.table, held.accounts, has_seamless=held.has_seamless)
    outcomes: dict[Order, Any] = {}
    for order in orders:
        if order.key in held.first_answers:
            outcomes[order], order.is_retry = held.first_answers[order.key], True
        elif held.unconfirmed or not _is_late(order, batch.table):
            try:
                _decide(order, held, batch)
            except Rejection as rejection:
                if not order.command.shares_commit:
                    raise  # and so undo whatever else it has written
                outcomes[order] = rejection.with_traceback(None)
    if not (outcomes or batch.entries):
        # In a transaction of its own, the deadline stands even if the orders are then refused.
        stuck = Refused("table_stuck", "The table cannot move on. Staff are told.")
        raise sql.StartAgain(partial(apply_deadline, table_id), stuck)
    return outcomes | batch.store(held.history)


def find_debits(table_id: UUID | str, orders: Sequence[Order]) -> None:
    """Tries wagers that may need a debit, without the table's lock, and changes no table.

    One that passes every rule and control gets its debit, recorded, as its outcome. The rest get
    none: only `carry_out` refuses, and it decides each again once its wallet has answered.
    """
    found: dict[Order, debits.Debit] = {}
    with transaction.atomic():
        if (held := hold(table_id, orders, only_reading=True)) is None:
            return
        for order in orders:
            if not (order.key in held.first_answers or _is_late(order, held.table)):
                try:
                    _decide(order, held, Batch(held.table, {}))
                except debits.Debit as debit:
                    found[order] = debit.with_traceback(None)  # whose frames hold the order
                except Rejection:
                    continue
        if found:
            debits.Debit.prepare(list(found.values()))
    for order, wanted in found.items():
        order.outcome, wanted.is_prepared = wanted, True


def carry_out_together(orders: Mapping[str, Order]) -> None:
    """One commit for moves of cards at many tables: an order for each, by the table's id.

    It waits for no lock. An order that it leaves with no outcome is for `carry_out`: one that turns
    out to move money, is late, meets a lock, or was in a transaction that a fault undid.
    """
    try:
        outcomes = sql.atomically(partial(_commit_together, orders))
    except Exception as error:
        if failure_of(error) is not Failure.OUTAGE:  # after which it may have committed
            logger.warning("Moves go by their own tables, after a fault.", exc_info=True)
            return
        outcomes = dict.fromkeys(orders.values(), error)
    for order, outcome in outcomes.items():
        order.outcome = outcome


def _commit_together(orders: Mapping[str, Order]) -> dict[Order, Any]:
    all_held, batches = hold_free(orders), []
    summaries = (held.table.game.summary(held.table.state) for held in all_held.values())
    secrets = vault.kept_for(one.deal_id for one in summaries if one.deal_id)
    outcomes: dict[Order, Any] = {}
    for order, held in all_held.items():
        if order.key in held.first_answers:
            outcomes[order], order.is_retry = held.first_answers[order.key], True
        elif not _is_late(order, held.table):
            batch = Batch(held.table, {})
            batch.vault.learn(secrets)
            try:
                _decide(order, held, batch)
            except Rejection as rejection:
                outcomes[order] = rejection
            else:
                batches += [] if batch.moves_money else [batch]
    return outcomes | store_together(batches)


def _is_late(order: Order, table: TableNow) -> bool:
    deadline = table.state.deadline
    # Staff must be able to stop a table whose deadline cannot be applied.
    rescuing = table.deadline_failures and isinstance(order.command, Pause | Void)
    if deadline is None or not table.overdue or rescuing or order.ahead_of_deadline:
        return False
    waited = timedelta(seconds=time.monotonic() - order.arrived if order.arrived else 0)
    return waited > _MOST_WAIT_FORGIVEN or table.now - waited >= deadline


def _decide(order: Order, held: Held, batch: Batch) -> None:
    if order.command.power is Power.MANAGE and order.actor.id:
        order.command = _naming_nobody(order.command, batch.table.state.id)
    if isinstance(order.command, Reserve):
        codes = known_codes(order.command.operators)
        order.command = msgspec.structs.replace(order.command, operators=codes)
    table, command, actor = batch.table, order.command, order.actor
    if order.expected_version not in (None, table.head.version):
        raise Refused(
            "version_conflict",
            f"The table is at version {table.head.version}, not {order.expected_version}.",
            "expected_version",
        )
    if table.state.operators and _is_a_strangers(order, table):
        raise not_offered()
    context = Context(actor, batch.vault, held.history)
    if held.unconfirmed:
        steps = unconfirmed.decide(table, order, context)
    else:
        steps = lifecycle.decide(table.game, table.state, command, table.now, context)
    if not steps and isinstance(command, Expire):
        raise RuntimeError("The deadline led to no event.")
    paid_by = _admit(order, held, table, steps) if steps and command.enters_play else None
    if steps and command.power is Power.MANAGE:
        staff_log.record_command(actor, command, table.game, table.state, steps[-1].after)
    batch.add(actor, steps, order, paid_by)


def _is_a_strangers(order: Order, table: TableNow) -> bool:
    """A stake is left to admission, and a move needs a seat."""
    command = order.command
    if command.power is not Power.PLAY or command.enters_play or command.moves_only_cards:
        return False
    return reserved.is_hidden(table.state.id, order.actor.player)


def _admit(order: Order, held: Held, table: TableNow, steps: list[Transition]) -> Funding | None:
    """Holds a stake to its player's controls. A seamless player's then needs a debit."""
    records = (record for step in steps for record in table.game.records(*step))
    wagers = [record for record in records if isinstance(record, WagerOpened)]
    player, stake = order.actor.player, sum(wager.amount for wager in wagers)
    currency, state = order.currency or table.state.currency, held.player_states.get(player)
    in_a_match = any(wager.match_id for wager in wagers)
    admit_stake(
        player_id=player,
        currency=currency,
        stake=stake,
        now=table.now,
        state=state,
        operators=table.state.operators,
        reality_check_due_at=order.reality_check_due_at,
        rivals=[one.player for one in held.history.all_wagers()] if in_a_match else (),
    )
    if not (state and state.pays_by_debit(currency, stake)):
        return None
    wanted = debits.Debit(player, currency, stake, table.state.id, wagers[0].deal_id)
    return debits.granted(wanted, order.debit, held.debits), [wager.id for wager in wagers]


def _naming_nobody(command: Command, table_id: str) -> Command:
    """Its reason, or the table's new name, is sealed for good and shown to players."""
    typed = {field: getattr(command, field, "") for field in ("reason", "name")}
    texts = {field: anonymized(text, at=table_id) for field, text in typed.items() if text}
    return msgspec.structs.replace(command, **texts)


def apply_deadline(table_id: UUID | str, *, wait: bool = True) -> bool:
    """Applies the table's deadline if it has passed, so calling it twice or late does no harm.

    Returns False if that failed. Without `wait`, leaves a locked table to whoever holds it.
    """
    try:
        sql.atomically(partial(_expire, table_id, wait))
    except Exception as error:
        if failure_of(error) in (Failure.OUTAGE, Failure.LOCKED):
            raise  # not this table's fault
        logger.exception("The deadline of table %s failed.", table_id)
        _count_failure(table_id)
        return False
    return True


def _expire(table_id: UUID | str, wait: bool) -> None:
    held = hold(table_id, wait=wait)
    if not held or held.unconfirmed:
        return
    if (deadline := held.table.state.deadline) and held.table.overdue:
        timings.report_lateness(held.table.now - deadline)
        with timings.timing(Expire.action):
            _as_system(held, Expire(interrupted=_was_interrupted(held.table)))


def _as_system(held: Held, command: Command) -> None:
    batch = Batch(held.table, held.accounts, has_seamless=held.has_seamless)
    _decide(Order(command, SYSTEM), held, batch)
    batch.store()


def _was_interrupted(table: TableNow) -> bool:
    countdown, deadline = table.state.countdown, table.state.deadline
    if not (countdown and deadline and countdown.protects_players):
        return False
    started = deadline - timedelta(seconds=countdown.seconds)
    return heartbeats.web_was_down(since=started, now=table.now)


def _count_failure(table_id: UUID | str) -> None:
    row = Table.objects.filter(id=table_id)
    row.update(deadline_failures=Least(F("deadline_failures") + 1, FAILURES_TO_PAUSE))
    if not row.filter(deadline_failures=FAILURES_TO_PAUSE).exists():
        return
    try:
        with transaction.atomic():
            if (held := hold(table_id)) and held.table.overdue:
                _as_system(held, Pause(f"Its deadline failed {FAILURES_TO_PAUSE} times."))
                logger.critical("Table %s is paused: its deadline keeps failing.", table_id)
    except Exception:
        # Its very state is unreadable. The sweep must still go on to the other tables.
        logger.exception("Table %s cannot even be paused.", table_id)
