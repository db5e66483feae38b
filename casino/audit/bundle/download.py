from datetime import date
from typing import Any

from django.http import StreamingHttpResponse

from casino.audit.bundle.export import export, file_name
from casino.jobs.kinds import File
from casino.jobs.requests import attachment


def bundle_response(*, first_day: date, last_day: date, by: Any) -> StreamingHttpResponse:
    chunks = export(first_day=first_day, last_day=last_day, by=by)
    return attachment(File(file_name(first_day, last_day), "application/gzip", chunks))
