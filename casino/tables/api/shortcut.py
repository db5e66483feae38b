"""Commands as `casino serve` takes them: in batches, and without Django's handler.

Those for one table wait in its queue, on the event loop. All that have gathered there learn in one
round trip who sent them, meet their view's checks, and go down the command path together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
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
from casino.tables.path.orders import Order
from casino.users import authentication


@dataclass(slots=True)
class _Call:
    view: actions.Action
    request: PlainRequest
    queued: QueuedRequest


class Commands:
    """For routes of the shape POST /api/v1/tables/ID/ACTION."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane

    def turns_away(self, scope: Message) -> bool:
        return self._lane.is_behind(scope["path"].split("/")[-2])

    async def serve(
        self, scope: Message, body: bytes, queued: QueuedRequest
    ) -> Answer | Errand | None:
        *_, table_id, action = scope["path"].split("/")
        view = _view_of(action)
        if not (view and (request := plain_request(view, scope, body))):
            return None
        call = _Call(view(request=request), request, queued)
        result = await self._lane.in_batch(queued, table_id, call, partial(_answer_all, table_id))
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


def _answer_all(table_id: str, calls: Sequence[_Call]) -> list[Answer | Errand | Overloaded]:
    # So that Django looks after the thread's connection, as it does around a view.
    request_started.send(sender=Commands, environ={"REQUEST_METHOD": "POST"})
    try:
        return list(map(_answer, calls, _outcomes(UUID(table_id), calls)))
    finally:
        request_finished.send(sender=Commands)


def _outcomes(table_id: UUID, calls: Sequence[_Call]) -> list[bytes | Exception]:
    headers = [call.request.headers.get("Authorization") for call in calls]
    again = {place for place, call in enumerate(calls) if run_for(call.request.META, Errand)}
    try:
        bearers = authentication.bearers_of(headers, again)
    except Exception as error:
        return [error] * len(calls)
    admitted = list(map(partial(_admit, table_id), calls, headers, bearers))
    answers = iter(
        actions.answers_to(table_id, [one for one in admitted if isinstance(one, Order)])
    )
    return [next(answers) if isinstance(one, Order) else one for one in admitted]


def _admit(table_id: UUID, call: _Call, authorization: str, bearer: Any) -> Order | Exception:
    view, queued = call.view, call.queued
    request: Any = call.request
    try:
        request.user, request.auth = authentication.accept(authorization, bearer, view, "POST")
        view.check_permissions(request)
        view.check_throttles(request)
        inputs.check(request, inputs.takes(cast(type, type(view)), "post"))
        order = view.order_for(request, table_id)
    except Exception as error:
        return error
    order.arrived, order.is_wanted = queued.arrived, lambda: not queued.gone
    return order


def _answer(call: _Call, outcome: bytes | Exception) -> Answer | Errand | Overloaded:
    if isinstance(outcome, bytes):
        return call.request.answer(200, outcome, encoded(actions.headers_of(outcome).items()))
    if isinstance(outcome, Errand | Overloaded):
        return outcome
    return call.request.refusal(call.view, outcome)
