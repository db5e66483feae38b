"""A sample, traced: as JSON, and as a workbook."""

from datetime import date
from typing import Annotated
from uuid import UUID

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes, schema
from casino.api.files import FileView
from casino.api.formats import query
from casino.api.permissions import needs
from casino.audit.samples.drawing import Asked, Draw
from casino.audit.samples.tracing import DealVerdict, Trace, traces
from casino.books.reports.files.downloads import MEDIA_TYPES
from casino.books.samples import workbook
from casino.books.samples.rows import SampleRow
from casino.evidence.history.findings import Finding
from casino.evidence.history.records import TransactionRecord
from casino.jobs.api import BackgroundJob, job_answer
from casino.jobs.requests import attachment
from casino.tables.api import answers
from games.core.refusals import Refused


class SampledWager(Struct, frozen=True):
    """`posted` is what its `transactions` did to its player's accounts, in all."""

    wager: answers.Wager
    posted: int
    transactions: list[str]
    receipt: str | None
    is_test: Annotated[bool, Meta(description="Whether its player is a test account.")]


class SampledDeal(Struct, frozen=True):
    """A match's deal has the match's wagers. `proof` is null for a physical shoe."""

    id: UUID
    lot: str
    verdict: DealVerdict
    findings: list[Finding]
    notes: list[str]
    game: str
    cards: Annotated[dict[str, list[str]], Meta(description="Each hand as the deal ended.")]
    result: str
    wagers: list[SampledWager]
    transactions: list[TransactionRecord]
    proof: answers.Proof | None
    rows_proved: Annotated[int, Meta(description="Events and transactions found in the log.")]
    links: dict[str, str]


class Sample(Struct, frozen=True):
    """`population` is how many deals might have been drawn. `deals` are in order of their lots.

    `left_out` is how many more began on those days, and had not ended by the checkpoint.
    """

    first_day: date
    last_day: date
    checkpoint: str
    seed: str
    population: int
    left_out: int
    deals: list[SampledDeal]


def _draw(asked: Asked) -> Draw:
    if draw := workbook.short_draw(asked):
        return draw
    detail = "That is too much for one request. POST it to evidence/sample/xlsx, for a job."
    raise Refused("sample_too_long", detail)


class TracedSample(APIView):
    permission_classes = [needs(workbook.PERMISSION)]

    @routes.reads("Deals drawn from a checkpoint and your seed, each traced and judged")
    def get(self, request: Request, wanted: Asked) -> Sample:
        draw = _draw(wanted)
        deals = [self.present(number, one) for number, one in enumerate(traces(draw), start=1)]
        days, counts = (wanted.first_day, wanted.last_day), (draw.population, draw.left_out)
        return Sample(*days, str(draw.checkpoint), draw.seed, *counts, deals)

    def present(self, number: int, trace: Trace) -> SampledDeal:
        row, deal, shuffle = SampleRow(number, trace), trace.deal, trace.deal.shuffle
        root = self.request.build_absolute_uri("/api/v1")
        play = f"match={deal.match_id}" if deal.match_id else f"deal={deal.id}"
        receipt = f"{root}/deals/{deal.id}/receipt?player="
        proof = (
            answers.Proof(shuffle.id, shuffle.seeds, shuffle.secret or None) if shuffle else None
        )
        return SampledDeal(
            id=deal.id,
            lot=trace.lot,
            verdict=trace.verdict,
            findings=list(trace.findings),
            notes=list(trace.notes),
            game=deal.table.game,
            cards=dict(row.hands),
            result=row.story.outcome,
            wagers=[
                SampledWager(
                    answers.wager(one.row),
                    one.posted,
                    list(one.transactions),
                    f"{receipt}{one.row.player_id}" if one.has_receipt else None,
                    one.row.player.is_test,
                )
                for one in trace.wagers
            ],
            transactions=list(trace.transactions),
            proof=proof,
            rows_proved=trace.rows_proved,
            links={
                "deal": f"{root}/deals/{deal.id}",
                "wagers": f"{root}/wagers?{play}",
                "transactions": f"{root}/ledger/transactions?{play}",
            },
        )


class SampleWorkbook(FileView):
    permission_classes = [needs(workbook.PERMISSION)]

    @extend_schema(
        summary="A traced sample, as a workbook",
        parameters=schema.parameters(Asked),
        responses={(200, MEDIA_TYPES["xlsx"]): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        draw = _draw(query(request, Asked))
        return attachment(workbook.file_of(draw, request.build_absolute_uri("/")))

    @routes.changes("Have a worker make a sample's workbook", status=201)
    def post(self, request: Request, sent: Asked) -> BackgroundJob:
        order = workbook.Order(sent, request.build_absolute_uri("/"))
        return job_answer(workbook.start(order, by=request.user))


urlpatterns = [
    path("evidence/sample", TracedSample.as_view()),
    path("evidence/sample/xlsx", SampleWorkbook.as_view()),
]
