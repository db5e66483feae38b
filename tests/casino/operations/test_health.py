from django.db import OperationalError

from casino.tables.tasks import sweep_deadlines
from ledger import sql
from tests.support.database import no_database


def health(client):
    response = client.get("/healthz")
    return response.status_code, response.json()


def test_the_site_is_healthy_only_while_a_worker_sweeps(db, client, clock):
    assert health(client) == (503, {"database": True, "worker": False})
    sweep_deadlines()
    assert health(client) == (200, {"database": True, "worker": True})
    clock.advance(seconds=16)
    assert health(client) == (503, {"database": True, "worker": False})


def test_the_site_is_unhealthy_without_its_database(client, monkeypatch):
    def fail(*_):
        raise OperationalError

    monkeypatch.setattr(sql, "run", fail)
    assert health(client) == (503, {"database": False, "worker": False})


def test_a_balancers_probe_needs_no_known_host_no_https_and_no_database(client, settings):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["casino.example.com"], True
    balancer = {"Host": "10.0.3.17:8000"}
    with no_database():
        assert client.get("/livez", headers=balancer).json() == {"web": True}
        assert client.head("/livez", headers=balancer).status_code == 200
    assert client.get("/admin/login/", headers=balancer).status_code == 400
