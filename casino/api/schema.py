"""Describes msgspec records to drf-spectacular."""

from collections import Counter
from collections.abc import Iterator
from types import NoneType
from typing import Any, get_args

import msgspec
from drf_spectacular import openapi
from drf_spectacular.utils import Direction, OpenApiParameter

from casino.api import idempotency
from casino.api.errors import Error
from casino.api.paging import ListView

PLACEHOLDER = "x-record"
ERRORS = {
    "400": "The request is malformed.",
    "401": "The token is missing, expired or revoked.",
    "403": "The caller's role does not allow this.",
    "404": "There is no such thing.",
    "429": "Too many requests. Wait for Retry-After seconds.",
    "503": "The database cannot be reached, or the site is overloaded. Wait for Retry-After.",
    "409": "The rules or the balance forbid this now.",
}
ERRORS_OF_CHANGES = {
    "413": "The body is too large.",
    "415": "The body is not JSON.",
    "422": "The Idempotency-Key was used for another request.",
}

_records: dict[str, Any] = {}


def record(*types: Any) -> dict[str, Any]:
    """The schema of one type, or of any of several, for `extend_schema`."""
    if len(types) > 1:
        return {"anyOf": [record(one) for one in types]}
    _records[str(id(types[0]))] = types[0]
    return {PLACEHOLDER: str(id(types[0]))}


def json_body(*types: Any) -> dict[str, Any]:
    return {"application/json": record(*types)}


def records_in(described: Any) -> list[Any]:
    """The types that `record` was given, in a part of a route's description."""
    return [_records[node[PLACEHOLDER]] for node in _objects(described) if PLACEHOLDER in node]


def server_sent(*types: Any) -> dict[str, Any]:
    data = {
        "type": "string",
        "contentMediaType": "application/json",
        "contentSchema": record(*types),
    }
    return {"type": "object", "properties": {"id": {"type": "string"}, "data": data}}


def parameters(record_type: type[msgspec.Struct]) -> list[OpenApiParameter]:
    """Query parameters, from the record that `formats.query` reads them into."""
    return [
        OpenApiParameter(
            field.encode_name, record(_without_none(field.type)), required=field.required
        )
        for field in msgspec.structs.fields(record_type)
    ]


def _without_none(annotation: Any) -> Any:
    options = get_args(annotation)
    return options[0] if NoneType in options else annotation


def key_parameter(*, required: bool = False) -> OpenApiParameter:
    return OpenApiParameter(
        idempotency.HEADER,
        {"type": "string", "pattern": idempotency.KEY_PATTERN},
        OpenApiParameter.HEADER,
        required=required,
        description="A retry with the same key gets the first answer, and changes nothing.",
    )


class AutoSchema(openapi.AutoSchema):
    def _resolve_path_parameters(self, variables: Any) -> Any:
        """Our paths name their types. Asking a list for its model could query the database."""
        vars(self.view)["get_queryset"] = lambda: None
        return super()._resolve_path_parameters(variables)

    def _is_list_view(self, serializer: Any = None) -> bool:
        return isinstance(self.view, ListView) and self.method == "GET"

    def get_request_serializer(self) -> Any:
        """A route that declares no body takes none."""

    def _get_request_body(self, direction: Direction = "request") -> Any:
        request_body = super()._get_request_body(direction)
        return request_body and {**request_body, "required": True}

    def _get_response_bodies(self, direction: Direction = "response") -> Any:
        errors = ERRORS if self.method == "GET" else ERRORS | ERRORS_OF_CHANGES
        failures = {code: {"$ref": f"#/components/responses/Error{code}"} for code in errors}
        return failures | super()._get_response_bodies(direction)


def resolve_records(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Describes all records in one go, so that two games' records of one name are kept apart."""
    content = {"application/json": {"schema": record(Error)}}
    result["components"]["responses"] = {
        f"Error{code}": {"description": why, "content": content}
        for code, why in (ERRORS | ERRORS_OF_CHANGES).items()
    }
    result = msgspec.to_builtins(result, enc_hook=str)  # a copy: views share their schemas
    places = [node for node in _objects(result) if PLACEHOLDER in node]
    schemas, components = msgspec.json.schema_components(
        [_records[place[PLACEHOLDER]] for place in places],
        ref_template="#/components/schemas/{name}",
    )
    for place, schema in zip(places, schemas, strict=True):
        place.clear()
        place.update(schema)
    known = result["components"].get("schemas", {}) | components
    result["components"]["schemas"] = known
    result["components"]["schemas"] = dict(sorted(result["components"]["schemas"].items()))
    return result


def suit_generators(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Says the same in the ways that the usual client generators understand."""
    components = result["components"]["schemas"]
    _make_titles_unique(components)
    for node in _objects(result):
        if node.get("type") in ("integer", ["integer", "null"]):
            node.setdefault("format", "int64")  # or Go and C# take 32 bits
        if node.get("type") == "array" and "prefixItems" not in node:
            node.setdefault("items", {})  # or openapi-python-client drops the record
    bodies = [node["requestBody"] for node in _objects(result["paths"]) if "requestBody" in node]
    for node in _reachable(bodies, components):
        if "properties" in node:
            node["additionalProperties"] = False  # as `inputs` sees to
        for field in node.get("properties", {}).values():
            _describe_default(field)
    return result


def _make_titles_unique(components: dict[str, Any]) -> None:
    """Generators name a class after its title, and drop all but one of those that share it."""
    uses = Counter(component.get("title") for component in components.values())
    for name, component in components.items():
        if (title := component.get("title")) and uses[title] > 1:
            component["title"] = "".join(part[0].upper() + part[1:] for part in name.split("."))


def _describe_default(field: dict[str, Any]) -> None:
    """openapi-typescript makes a field with a default required, which in a request is wrong."""
    if (default := field.pop("default", None)) not in (None, "", [], {}):
        sentence = f"The default is `{msgspec.json.encode(default).decode()}`."
        field["description"] = f"{field.get('description', '')} {sentence}".lstrip()


def _reachable(start: Any, components: dict[str, Any]) -> list[dict[str, Any]]:
    nodes, unseen = list(_objects(start)), dict(components)
    for node in nodes:  # which grows as references are followed
        nodes.extend(_objects(unseen.pop(node.get("$ref", "").rpartition("/")[2], None)))
    return nodes


def _objects(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _objects(child)
