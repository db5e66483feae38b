"""The API's side of a file: the same routes for every kind."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import routes, schema
from casino.api.files import FileView
from casino.api.formats import JsonParser, fields_of, type_presented_by
from casino.api.idempotency import respond_once
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.jobs.models import Job, Upload
from casino.jobs.requests import attachment
from casino.jobs.sheets import findings, limits
from casino.jobs.uploads.flow import UploadKind
from casino.jobs.uploads.multipart import FormParser
from casino.jobs.uploads.store import SentFile
from games.core.parsing import parse
from games.core.refusals import Malformed

_FILE = Meta(
    description=f"CSV or XLSX, of at most {limits.IN_WORDS}.",
    extra_json_schema={"format": "binary"},
)


class RowError(Struct, frozen=True):
    """`row` is as a spreadsheet numbers it. `remedy` names the kind of choice that settles it."""

    row: int | None
    column: str | None
    detail: str
    remedy: str


class KeptFile(Struct, frozen=True):
    """`done` and `total` count rows, and `problem` says why a worker stopped.

    `columns` has the file's headings, and `words` the words of some columns, each with what it is
    read as, or "" if that is not known. `errors` are the first 100.
    """

    expires_at: datetime
    done: int
    total: int | None
    problem: str
    choices: dict[str, Any]
    columns: dict[str, str]
    words: dict[str, dict[str, str]]
    notes: list[str]
    errors: list[RowError]
    error_count: int


def kept_file(kind: UploadKind, upload: Upload, job: Job | None) -> KeptFile:
    found, job = findings.of(upload) or findings.Findings(), job or Job()
    return KeptFile(
        expires_at=upload.expires_at,
        done=job.done,
        total=job.total,
        problem=job.problem,
        choices=msgspec.to_builtins(kind.choices_of(upload)),
        columns=dict(found.headings),
        words={one.choice: dict(one.words(upload)) for one in kind.vocabularies},
        notes=found.notes,
        errors=[RowError(*msgspec.structs.astuple(one)) for one in found.problems],
        error_count=found.problem_count,
    )


def routes_of(
    kind: UploadKind,
    route: str,
    *,
    noun: str,
    records: Callable[[], QuerySet],
    answer: Callable[[Any], Any],
) -> list[URLPattern]:
    """`records` have their uploads' ids. `answer`'s return annotation is its type in the schema."""
    answer_type = type_presented_by(answer)
    allowed = [needs(kind.permission, to_read=kind.permission_to_view)]
    sent: Any = msgspec.defstruct(
        f"New{answer_type.__name__}",
        [("file", Annotated[str, _FILE])],
        bases=(kind.takes,),
        kw_only=True,
    )

    def answer_for(id: UUID) -> Any:
        return answer(get_object_or_404(records(), id=id))

    @routes.lists(f"{noun.capitalize()}s, newest first", answer)
    class Uploads(ListView):
        permission_classes = allowed
        parser_classes = [FormParser, JsonParser]

        def get_queryset(self) -> QuerySet:
            return records()

        @extend_schema(
            summary=f"Send the file of a new {noun}. A worker reads it: ask for it by id",
            parameters=[schema.key_parameter()],
            request={FormParser.media_type: schema.record(sent)},
            responses={201: schema.record(answer_type)},
        )
        def post(self, request: Request) -> Response:
            fields = dict(fields_of(request))
            if not isinstance(file := fields.pop("file", None), SentFile):
                detail = f"Send {FormParser.media_type}, with the file and its name in `file`."
                raise Malformed("required", detail, "file")
            for name, value in fields.items():
                if isinstance(value, SentFile):
                    raise Malformed("invalid", f"{name} must be text, not a file.", name)
            given = parse(fields, kind.takes, from_text=True)

            def upload() -> Any:
                return answer_for(kind.upload(file=file, given=given, by=request.user).id)

            return respond_once(request, upload, status=201)

    class OneUpload(APIView):
        permission_classes = allowed

        @extend_schema(
            summary=f"Where one {noun} stands", responses={200: schema.record(answer_type)}
        )
        def get(self, request: Request, id: UUID) -> Response:
            return Response(answer_for(id))

    class Errors(FileView):
        permission_classes = allowed

        @extend_schema(
            summary=f"Every error in the {noun}'s file, a line for each",
            responses={(200, "text/plain"): OpenApiTypes.STR},
        )
        def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
            return attachment(kind.errors(id))

    class Choose(APIView):
        permission_classes = allowed

        @extend_schema(
            summary=f"Say how to read the {noun}'s file, and have it read again",
            description='What is left out stays as it is, and "" takes a choice back.',
            parameters=[schema.key_parameter()],
            request=schema.json_body(kind.choices_type),
            responses={200: schema.record(answer_type)},
        )
        def post(self, request: Request, id: UUID) -> Response:
            def choose() -> Any:
                kind.choose(id, changes=fields_of(request), by=request.user)
                return answer_for(id)

            return respond_once(request, choose)

    class Discard(APIView):
        permission_classes = allowed

        @extend_schema(summary=f"Discard the {noun}'s file", request=None, responses={204: None})
        def post(self, request: Request, id: UUID) -> Response:
            kind.discard(get_object_or_404(records(), id=id).id, by=request.user)
            return Response(status=204)

    return [
        path(route, Uploads.as_view()),
        path(f"{route}/<uuid:id>", OneUpload.as_view()),
        path(f"{route}/<uuid:id>/errors", Errors.as_view()),
        path(f"{route}/<uuid:id>/choices", Choose.as_view()),
        path(f"{route}/<uuid:id>/discard", Discard.as_view()),
    ]
