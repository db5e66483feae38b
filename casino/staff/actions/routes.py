"""Each action's API route, with its schema, its permission and its retry key."""

from collections.abc import Callable
from inspect import isfunction, signature
from typing import Any
from uuid import UUID

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.module_loading import autodiscover_modules
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import Presenter, body, presented, type_presented_by
from casino.api.idempotency import respond_once
from casino.api.inputs import Route, leaves
from casino.api.permissions import NOT_ALLOWED
from casino.staff.actions.declaration import ACTIONS, Action, Nothing, RetryKey
from ledger import sql


def with_actions(routes: list[Route]) -> list[Route]:
    """The routes and every action's. One whose address is read already becomes that view's POST."""
    autodiscover_modules("actions")
    readers = {str(route.pattern): route for route in leaves(routes)}
    added: list[Route] = []
    for action in ACTIONS:
        if action.route is not None:
            reader: Any = readers.get(address := _address(action))
            view = _view(action, reader.callback.cls if reader else APIView).as_view()
            if reader:
                reader.callback = view
            else:
                added.append(path(address, view))
    return [*routes, *added]


def _address(action: Action) -> str:
    parts = (action.resource.route, "<uuid:id>" * action.of_record, action.name)
    return action.route or "/".join(filter(None, parts))


def _view(action: Action, base: type[APIView]) -> type[APIView]:
    class Allowed(BasePermission):
        message = NOT_ALLOWED

        def has_permission(self, request: Request, view: APIView) -> bool:
            is_program = getattr(request.auth, "is_integration", False)
            return action.allows(request.user) and not (action.in_person and is_program)

    def get_permissions(self: APIView) -> Any:
        is_reading = base is not APIView and self.request.method != "POST"
        return base.get_permissions(self) if is_reading else [Allowed()]

    @_described(action)
    def post(self: APIView, request: Request, **named: Any) -> Response:
        def change() -> Any:
            record = _record_named(action, request.user, **named)
            result = action.carry_out(record, body(request, action.takes), request.user)
            if not action.answer:
                return presented(action.resource.find((record or result).pk), _answer_of(action))
            if isfunction(action.answer) and "request" in signature(action.answer).parameters:
                return action.answer(result, request)
            return presented(result, action.answer)

        if action.key is RetryKey.IGNORED:
            answer = sql.atomically(change)
        else:
            required = action.key is RetryKey.REQUIRED
            answer = respond_once(request, change, key_required=required).data
        if reveal := _reveal_of(action):
            stored = msgspec.json.encode(answer)  # a retry's is JSON already
            answer = reveal(msgspec.json.decode(stored, type=type_presented_by(_answer_of(action))))
        return Response(answer, action.status, headers={"Cache-Control": "no-store"})

    for_operators = {*getattr(base, "for_operators", ()), *["POST"] * action.resource.has_operator}
    members = {"post": post, "get_permissions": get_permissions, "for_operators": for_operators}
    return type(base.__name__, (base,), members)


def _record_named(action: Action, user: Any, id: UUID | None = None, code: str = "") -> Any:
    if code:
        return get_object_or_404(action.resource.reached_by(user), code__iexact=code)
    return id and action.resource.find_for(user, id)


def _answer_of(action: Action) -> Presenter:
    answer = action.answer or action.resource.answer
    assert answer, f"{action.title} has a route, and so needs an answer."
    return answer


def _reveal_of(action: Action) -> Callable[[Any], Any] | None:
    return action.secret.answer if action.secret else None


def _described(action: Action) -> Callable[[Any], Any]:
    key = schema.key_parameter(required=action.key is RetryKey.REQUIRED)
    has_body = action.takes is not Nothing
    bodies = (*action.also_takes, action.described_as or action.takes)
    return extend_schema(
        operation_id=action.operation_id,
        summary=action.summary or action.title,
        description=action.description or None,
        parameters=[] if action.key is RetryKey.IGNORED else [key],
        request=schema.json_body(*bodies) if has_body else None,
        responses={
            action.status: schema.record(
                type_presented_by(_reveal_of(action) or _answer_of(action))
            )
        },
    )
