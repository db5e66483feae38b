"""JSON in and out."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import IO, Any, TypeVar, get_type_hints

import msgspec
from django.db.models import Model
from django.http import QueryDict
from django.utils.functional import Promise
from rest_framework.exceptions import APIException, ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.core.parsing import parse
from games.core.refusals import Malformed, quoted

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)
# Makes an answer of a row: a function with a return annotation, or a record type for `record_of`.
Presenter = Callable[..., Any]

MAX_BODY_BYTES = 64 * 1024
MAX_DEPTH = 16
TOO_DEEP = f"The body is nested more than {MAX_DEPTH} deep."


class BodyTooLarge(APIException):
    status_code = 413
    default_code = "body_too_large"
    default_detail = f"The body is over {MAX_BODY_BYTES // 1024} KB."


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        text = stream.read(MAX_BODY_BYTES + 1)
        if len(text) > MAX_BODY_BYTES:
            raise BodyTooLarge
        try:
            data = msgspec.json.decode(text)
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None
        if not isinstance(data, dict):
            raise ParseError("The body must be a JSON object.")
        # Short of these, it can hold no NUL and is not too deep.
        if b"\\u0000" in text or text.count(b"{") + text.count(b"[") >= MAX_DEPTH:
            check_storable(data)
        # msgspec keeps the last of two fields with one name, and so loses a colon.
        if b"\\u003" in text or text.count(b":") != msgspec.json.encode(data).count(b":"):
            try:
                json.loads(text, object_pairs_hook=refuse_repeats, parse_int=str)
            except RecursionError:
                raise ParseError(TOO_DEEP) from None
        return data


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else _encoder.encode(data)


class Negotiation(DefaultContentNegotiation):
    """Most requests plainly send and take a view's first format, and need no header parsed."""

    def select_parser(self, request: Request, parsers: Any) -> Any:
        if parsers and request.content_type == parsers[0].media_type:
            return parsers[0]
        return super().select_parser(request, parsers)

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        environ, first = request.META, renderers[0]
        takes_first = environ.get("HTTP_ACCEPT", "*/*") in ("*/*", first.media_type)
        if takes_first and not (format_suffix or environ.get("QUERY_STRING")):
            return first, first.media_type
        return super().select_renderer(request, renderers, format_suffix)

    def filter_renderers(self, renderers: Any, asked: Any) -> Any:
        """With no choice of format, `?format=` is an unknown parameter, and not a missing page."""
        return renderers if len(renderers) == 1 else super().filter_renderers(renderers, asked)


def body(request: Request, record_type: type[T]) -> T:
    return parse(fields_of(request), record_type)


def fields_of(request: Request) -> dict[str, Any]:
    # DRF gives a QueryDict for no body at all.
    data: Any = request.data
    return {} if isinstance(data, QueryDict) else data


def query(request: Request, record_type: type[T]) -> T:
    """The record's own parameters. `inputs` has refused any that the route does not have."""
    given = request.query_params.dict()
    check_storable(given)
    return parse(given, record_type, from_text=True)


def record_of(row: Model, record_type: type[S], **given: Any) -> S:
    """Each field that is not `given` is the row's own of that name, and a relation is its id."""
    names = [name for name in record_type.__struct_fields__ if name not in given]
    return record_type(**{name: row.serializable_value(name) for name in names}, **given)


def presented(value: Any, presenter: Presenter) -> Any:
    if not isinstance(presenter, type):
        return presenter(value)
    return value if isinstance(value, presenter) else record_of(value, presenter)


def type_presented_by(presenter: Presenter) -> Any:
    return presenter if isinstance(presenter, type) else get_type_hints(presenter)["return"]


def refuse_repeats(fields: list[tuple[str, Any]]) -> None:
    for name, count in Counter(name for name, _ in fields).items():
        if count > 1:
            detail = f"{quoted(name)} is given more than once. Give it once."
            raise Malformed("duplicate_field", detail, name)


def check_storable(value: Any, depth: int = MAX_DEPTH) -> None:
    if depth < 0:
        raise ParseError(TOO_DEEP)
    if isinstance(value, str) and "\0" in value:
        raise Malformed("null_characters_not_allowed", "Text cannot hold the NUL character.")
    if isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            check_storable(item, depth - 1)


def _as_text(value: Any) -> str:
    if isinstance(value, str | Promise):
        return str.__str__(str(value))  # DRF's messages are subclasses, which msgspec refuses
    raise NotImplementedError(f"{type(value)} has no JSON form.")


_encoder = msgspec.json.Encoder(enc_hook=_as_text)
