"""Tests against one real `casino serve`: PostgreSQL, web server, Celery worker and beat."""

import pytest

from tests.support.remote import RemoteFloor
from tests.support.servers import Server

ORIGIN = "https://games.example"


@pytest.fixture(scope="package")
def floor():
    with Server("serve", environment={"CORS_ALLOWED_ORIGINS": ORIGIN}) as server:
        floor = RemoteFloor(server)
        with floor.http:
            yield floor
        audit = server.run("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr
