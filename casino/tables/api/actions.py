"""A route for each command of each game. A command's fields are its route's body."""

import inspect
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar
from uuid import UUID

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.urls import path as route
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import idempotency, schema
from casino.api.formats import body, fields_of
from casino.players.seamless.debits import Debit
from casino.runtime.http import errands
from casino.tables import display_names
from casino.tables.actors import actor_for
from casino.tables.api import answers
from casino.tables.models import Table
from casino.tables.path import waiting
from casino.tables.path.orders import Order
from casino.tables.registry import all_games, game_named
from games.core import lifecycle
from games.core.commands import TABLE_COMMANDS, ChangeRules, Command, PublicReason, StaffNote
from games.core.parsing import parse

Version = Annotated[int, Meta(ge=0, le=2**53, description="Refuse unless the table is at it.")]
_MINIMAL = re.compile(r'(?:^|,) *return *= *"?minimal\b', re.IGNORECASE)
_PREFER = OpenApiParameter(
    "Prefer", str, OpenApiParameter.HEADER, description="`return=minimal` gets a LightAnswer."
)


class Expectation(Struct, frozen=True):
    expected_version: Version | None = None


class Action(APIView):
    # Several, if more than one game has a command of this name.
    commands: ClassVar[list[type[Command]]]

    def post(self, request: Request, id: UUID) -> Response:
        waiting.carry_out_in_order(id, [order := self.order_for(request, id)])
        [answer] = answers_to([(id, order)])
        if isinstance(answer, Exception):
            raise answer
        return Response(msgspec.Raw(answer), headers=headers_of(answer))

    def order_for(self, request: Request, table_id: UUID) -> Order:
        actor, action = actor_for(request.user), self._command_for(table_id)
        bearer: Any = request.auth
        lifecycle.require_power(action, actor)
        key = idempotency.key_of(request, required=action.enters_play)
        is_light = bool(_MINIMAL.search(request.headers.get("Prefer", "")))
        return Order(
            expected_version=body(request, Expectation).expected_version,
            command=_read_command(action, fields_of(request)),
            actor=actor,
            answer=answers.light if is_light else answers.whole,
            abridged=answers.abridged if is_light else None,
            key=key,
            arrived=time.monotonic(),
            debit=errands.run_for(request.META, Debit),
            reality_check_due_at=bearer.reality_check_due_at,
        )

    def _command_for(self, table_id: UUID) -> type[Command]:
        if len(self.commands) == 1:
            return self.commands[0]
        game = game_named(get_object_or_404(Table.objects.only("game"), id=table_id).game)
        return next((one for one in self.commands if one in game.commands), self.commands[0])


def answers_to(orders: Sequence[tuple[UUID, Order]]) -> list[bytes | Exception]:
    """For orders that have their outcomes, each with its table's id: JSON, or why it has none."""
    try:
        texts = {
            order: answers.unabridged(order.outcome, table_id, order.actor)
            for table_id, order in orders
            if isinstance(order.outcome, bytes)
        }
        names = display_names.look_up(texts.values())
    except Exception as error:
        return [error] * len(orders)
    outcomes: list[Any] = [texts.get(order, order.outcome) for _, order in orders]
    return [display_names.filled(one, names) if isinstance(one, bytes) else one for one in outcomes]


def headers_of(answer: bytes) -> dict[str, str]:
    """A retry gets the first answer, whatever it prefers itself."""
    return {"Preference-Applied": "return=minimal"} if answers.is_light(answer) else {}


def routed_commands() -> dict[str, list[type[Command]]]:
    """By the last part of their route."""
    by_action = defaultdict(list)
    of_games = (command for game in all_games().values() for command in game.commands)
    for command in (*TABLE_COMMANDS, *of_games):
        if command.routed:
            by_action[command.action].append(command)
    return by_action


def action_routes() -> list[URLPattern]:
    return [
        route(f"tables/<uuid:id>/{action}", _view(commands).as_view())
        for action, commands in routed_commands().items()
    ]


def _read_command(action: type[Command], fields: dict[str, Any]) -> Command:
    if action is ChangeRules:
        # This route's body is the settings themselves.
        reserved = ("reason", "note", "expected_version")
        changes = {name: value for name, value in fields.items() if name not in reserved}
        fields = fields | {"changes": changes}
    return parse(fields, action)


def _view(commands: list[type[Command]]) -> type[APIView]:
    first = commands[0]
    summary, _, description = inspect.cleandoc(first.__doc__ or first.action).partition("\n\n")
    describe = extend_schema(
        operation_id=f"tables_{first.action.replace('-', '_')}",
        summary=summary,
        description=f"{description}\n\nFor {lifecycle.WHO[first.power]}.".strip(),
        parameters=[schema.key_parameter(required=first.enters_play), _PREFER],
        request=schema.json_body(*(shape for one in commands for shape in _body_types(one))),
        responses={200: schema.record(*answers.table_types())},
        # Not among the responses, or typed clients that never ask for one would have to handle it.
        extensions={"x-light-answer": schema.record(answers.LightAnswer)},
    )
    view = type(f"{first.__name__}Action", (Action,), {"commands": commands})
    return extend_schema_view(post=describe)(view)


def _body_types(command: type[Command]) -> list[type[Struct]]:
    expectation = ("expected_version", Version | None, None)
    if command is not ChangeRules:
        name = f"{command.__name__}Request"
        return [msgspec.defstruct(name, [expectation], bases=(command,))]
    return [
        msgspec.defstruct(
            f"Change{game.name.title()}RulesRequest",
            [
                *((f.name, f.type, msgspec.UNSET) for f in msgspec.structs.fields(game.rules_type)),
                ("reason", PublicReason, ""),
                ("note", StaffNote, ""),
                expectation,
            ],
            forbid_unknown_fields=True,
        )
        for game in all_games().values()
    ]
