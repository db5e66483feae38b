"""Two machines that serve only the web, with no worker, beat or feed left alive."""

import secrets
import signal
import socket
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from casino.runtime.keys.site_keys import KEY_FILES
from tests.faults.load import query
from tests.support.database import throwaway_postgres
from tests.support.mail import MailServer, words_of
from tests.support.remote import RemoteFloor
from tests.support.servers import Server, wait_until

pytestmark = pytest.mark.faults

ROWS = "SELECT action FROM staff_stafflog WHERE after->>'alert' = 'silent_worker' ORDER BY at"
A_DAY_ON = (
    "UPDATE operations_reportmailing SET first_day = first_day - 1, try_at = now() RETURNING 1"
)


def test_a_silent_worker_is_raised_and_mailed_once_past_a_hanging_mail_server():
    with ExitStack() as stack:
        smtp = MailServer()
        stack.callback(smtp.stop)
        hanging = stack.enter_context(socket.create_server(("127.0.0.1", smtp.port)))
        postgres = stack.enter_context(throwaway_postgres(Path(tempfile.mkdtemp())))
        shared = {name: secrets.token_hex(32) for name in KEY_FILES}
        shared |= {"DATABASE_URL": postgres.url, "EMAIL_URL": smtp.url}

        def machine(*roles):
            server = Server("serve", *roles, environment=shared)
            return stack.enter_context(closing(server))

        whole = machine().start()
        webs = [machine("--only", "web").start() for _ in range(2)]
        manager = RemoteFloor(webs[0]).manager
        manager.post("me/mail", email="manager@example.com", alerts=["silent_worker"])
        manager.post("me/mail/reports", report="games", every="day")
        assert query(whole, ROWS) == []

        whole.stop(signal.SIGKILL)
        hanging.settimeout(120)
        with hanging.accept()[0]:
            # While the mail server says nothing, requests are answered and alerts are raised.
            manager.post("floor/stop", reason="Drill")
            stopped = "SELECT 1 FROM operations_occurrence WHERE alert = 'floor_stopped'"
            wait_until(lambda: query(whole, stopped), "another alert", pause=0.5)
        hanging.close()
        smtp.start()
        wait_until(lambda: smtp.messages, "the mail")
        assert "No worker is running" in words_of(smtp.messages[0])

        query(whole, A_DAY_ON)
        whole.start()
        wait_until(lambda: len(smtp.messages) >= 3, "the clearing and the report")
        alert, cleared, report = sorted(smtp.subjects())
        assert (alert, cleared) == ("Alert: Silent worker", "Cleared: Silent worker")
        assert report.endswith("as XLSX")
        assert query(whole, ROWS) == [("alert_raised",), ("alert_cleared",)]
        fed = manager.get("feed", types="alert.*")["results"]
        assert "silent_worker" in [one["data"]["alert"] for one in fed]
