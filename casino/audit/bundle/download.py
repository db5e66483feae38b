from datetime import date
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from casino.audit.bundle.export import export, file_name


def bundle_response(*, first_day: date, last_day: date, by: Any) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, file_name(first_day, last_day))
    return StreamingHttpResponse(
        export(first_day=first_day, last_day=last_day, by=by),
        content_type="application/gzip",
        headers={"Content-Disposition": disposition},
    )
