"""Commands as `casino serve` takes them: in batches, and without Django's handler.

Those for one table wait in its queue, on the event loop. All that have gathered there learn in one
round trip who sent them, meet their view's checks, and go down the command path together. Moves
of cards first try one queue for all tables, since a Rummy table never has two at once. At a
table with seamless players, wagers first try one in which they wait for no lock.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, cast
from uuid import UUID

from django.core.signals import request_finished, request_started
from django.urls import resolve

from casino.api import inputs
from casino.api.plain_requests import PlainRequest, plain_request
from casino.runtime.http import request_ids
from casino.runtime.http.bridge import Answer, Message, encoded
from casino.runtime.http.errands import Errand, run_for
from casino.runtime.http.queueing import Lane, Overloaded, QueuedRequest
from casino.tables.api import actions
from casino.tables.path import waiting
from casino.tables.path.orders import Order
from casino.users import authentication

_ALL_TABLES, _DEBITS = "all tables", "debits"
_DEBITS_EVERY_SECONDS = 0.07  # a batch costs as much as several wagers
_uuid = lru_cache(maxsize=4096)(UUID)


@dataclass(slots=True)
class _Call:
    view: actions.Action
    request: PlainRequest
    queued: QueuedRequest
    table_id: UUID
    admitted: Order | Exception | None = None


_Result = Answer | Errand | Overloaded | None
_Orders = Sequence[tuple[UUID, Order]]


class Commands:
    """For routes of the shape POST /api/v1/tables/ID/ACTION."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._seamless: dict[UUID, set[str]] = {}  # the operators asked for wagers, by table

    def turns_away(self, scope: Message) -> bool:
        return any(map(self._lane.is_behind, (_ALL_TABLES, scope["path"].split("/")[-2])))

    async def serve(
        self, scope: Message, body: bytes, queued: QueuedRequest
    ) -> Answer | Errand | None:
        *_, table_id, action = scope["path"].split("/")
        view = _view_of(action)
        if not (view and (request := plain_request(view, scope, body))):
            return None
        call, result = _Call(view(request=request), request, queued, _uuid(table_id)), None
        if view.commands[0].moves_only_cards:
            result = await self._lane.in_batch(queued, _ALL_TABLES, call, _at_all_tables)
        is_first_try = view.commands[0].enters_play and not run_for(request.META, Errand)
        if is_first_try and (operators := self._seamless.get(call.table_id)):
            work = partial(_for_debits, operators)
            key = _DEBITS, table_id
            result = await self._lane.in_batch(queued, key, call, work, _DEBITS_EVERY_SECONDS)
        result = result or await self._lane.in_batch(queued, table_id, call, _at_one_table)
        if isinstance(result, Errand) and view.commands[0].shares_commit:
            self._seamless.setdefault(call.table_id, set()).add(_operator_of(call))
        if user := getattr(request, "user", None):
            # A user and their player hold each other. Collecting a crowd's would stop every thread.
            user._state.fields_cache.clear()
        if isinstance(result, Overloaded):
            raise result
        if isinstance(result, Answer):
            request_ids.log_answer(request.id, f"POST {request.path}", result.status, queued.age)
        return result


@cache
def _view_of(action: str) -> type[actions.Action] | None:
    """None if a game has replaced the command's route with its own."""
    view: Any = resolve(f"/api/v1/tables/{UUID(int=0)}/{action}").func
    return view.cls if issubclass(view.cls, actions.Action) else None


def _answer_all(carry_out: Callable[[_Orders], None], calls: Sequence[_Call]) -> list[_Result]:
    """None for a call whose order is left with no outcome."""
    # So that Django looks after the thread's connection, as it does around a view.
    request_started.send(sender=Commands, environ={"REQUEST_METHOD": "POST"})
    try:
        _admit_all([call for call in calls if call.admitted is None])
        orders = [(one.table_id, one.admitted) for one in calls if isinstance(one.admitted, Order)]
        if orders:
            carry_out(orders)
        done = [(table_id, order) for table_id, order in orders if order.outcome is not None]
        answers: dict[Any, Any] = dict(
            zip((order for _, order in done), actions.answers_to(done), strict=True)
        )
        outcomes = (answers.get(one.admitted, one.admitted) for one in calls)
        return list(map(_answer, calls, outcomes))
    finally:
        request_finished.send(sender=Commands)


def _in_order(orders: _Orders) -> None:
    waiting.carry_out_in_order(orders[0][0], [order for _, order in orders])


def _for_debits(operators: Collection[str], calls: Sequence[_Call]) -> list[_Result]:
    def find(orders: _Orders) -> None:
        theirs = [
            call.admitted
            for call in calls
            if isinstance(call.admitted, Order) and _operator_of(call) in operators
        ]
        if theirs:
            waiting.find_debits(orders[0][0], theirs)

    return _answer_all(find, calls)


def _operator_of(call: _Call) -> str:
    """Of a player who has been admitted."""
    request: Any = call.request
    return request.user.player.operator_id


_at_one_table = partial(_answer_all, _in_order)
_at_all_tables = partial(_answer_all, waiting.carry_out_at_once)


def _admit_all(calls: Sequence[_Call]) -> None:
    headers = [call.request.headers.get("Authorization") for call in calls]
    again = {place for place, call in enumerate(calls) if run_for(call.request.META, Errand)}
    try:
        bearers = authentication.bearers_of(headers, again) if calls else []
    except Exception as error:
        for call in calls:
            call.admitted = error
        return
    for call, authorization, bearer in zip(calls, headers, bearers, strict=True):
        call.admitted = _admit(call, authorization, bearer)


def _admit(call: _Call, authorization: str, bearer: Any) -> Order | Exception:
    view, queued = call.view, call.queued
    request: Any = call.request
    try:
        request.user, request.auth = authentication.accept(authorization, bearer, view, "POST")
        view.check_permissions(request)
        view.check_throttles(request)
        inputs.check(request, inputs.takes(cast(type, type(view)), "post"))
        order = view.order_for(request, call.table_id)
    except Exception as error:
        return error
    order.arrived, order.is_wanted = queued.arrived, lambda: not queued.gone
    return order


def _answer(call: _Call, outcome: Any) -> _Result:
    if isinstance(outcome, Order):
        return None
    if isinstance(outcome, bytes):
        return call.request.answer(200, outcome, encoded(actions.headers_of(outcome).items()))
    if isinstance(outcome, Errand | Overloaded):
        return outcome
    return call.request.refusal(call.view, outcome)
