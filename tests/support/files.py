"""Files of players and statements, and the commands that read them."""

import io
import json
from contextlib import suppress
from tempfile import NamedTemporaryFile
from uuid import uuid4

import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from casino import days
from casino.jobs import running
from casino.jobs.uploads.store import SentFile
from casino.payments.models import Provider
from casino.payments.statements.files.layouts import Layout
from casino.payments.statements.lines import Period
from casino.payments.statements.reconciling import reconcile
from casino.payments.statements.requests import STATEMENT_FILES, NewStatement
from casino.players.imports.requests import PLAYER_FILES
from tests.support.admin_forms import filled_in

PLAYERS = """\
external_id,username,display_name,email,country,date_of_birth,currency,balance,deposit_limit_week,limits_set_by,excluded_until
0071,tara,Tara,tara@example.org,IN,1986-02-23,INR,240000.25,5000.00,player,
0071,,,,,,EUR,80.10,50,staff,
0072,zoe,Zoë,zoe@example.org,BE,1992-10-04,EUR,1400.00,,,2098-06-30
0073,,,,BH,1977-08-15,BHD,7.125,,,
0074,yui,Yui,,JP,2000-12-01,JPY,0,,,
"""
TOTALS = {"BHD": 7125, "EUR": 148_010, "INR": 24_000_025, "JPY": 0}


def workbook(**sheets):
    """A cell may be a pair of a value and its number format."""
    with xlsxwriter.Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    value, style = cell if isinstance(cell, tuple) else (cell, "General")
                    if value == "#N/A":
                        sheet.write_formula(row, column, "=NA()", None, value)
                    else:
                        sheet.write(row, column, value, book.add_format({"num_format": style}))
    return buffer.getvalue()


def run(command, content, *flags):
    """Its JSON, with its exit status."""
    out, status = io.StringIO(), 1
    with NamedTemporaryFile(suffix=".csv") as file, suppress(SystemExit):
        file.write(content if isinstance(content, bytes) else content.encode())
        file.flush()
        call_command(command, file.name, "--json", *flags, stdout=out)
        status = 0
    return json.loads(out.getvalue()) | {"exit": status}


def places(result):
    return [(error["row"], error["column"]) for error in result["errors"]]


def upload(client, url, text, **typed):
    """The address that it leads to, once a worker has had its turn."""
    file = SimpleUploadedFile("export.csv", text.encode())
    response = client.post(url, filled_in(client.get(url), file=file, **typed))
    assert response.status_code == 302, response.context["form"].errors
    running.run_queued_jobs()
    return response["Location"]


def send_file(person, route, content, key=None, **fields):
    """The API's response, whatever its status."""
    headers = {"Authorization": f"Bearer {person.token}", "Idempotency-Key": key or str(uuid4())}
    file = SimpleUploadedFile("export.csv", content.encode())
    return Client().post(f"/api/v1/{route}", {"file": file, **fields}, headers=headers)


def files_in_hand(cashier):
    """The ids of a statement, and of two uploads that have errors."""
    period, by = Period(Provider.objects.first(), days.today(), days.today()), cashier.user
    empty = {"name": "empty.csv", "content": b"reference,type,amount,currency,date", "by": by}
    faulty = {"file": SentFile("faulty.csv", b"a,b"), "by": by}
    given = NewStatement(
        provider=period.provider.code, first_day=days.today(), last_day=days.today()
    )
    ids = {
        "statement": reconcile(period=period, layout=Layout(), **empty).statement.id,
        "upload": STATEMENT_FILES.upload(given=given, **faulty).id,
        "origin": PLAYER_FILES.upload(**faulty).id,
    }
    running.run_queued_jobs()
    return ids
