import http.client
import select

import httpx
import psycopg
import pytest

from tests.support.servers import Server

pytestmark = pytest.mark.faults


def test_the_production_site_is_healthy_insists_on_https_and_serves_its_files():
    production = {"CASINO_HTTPS": "true", "ALLOWED_HOSTS": "casino.example.com"}
    with (
        Server(environment=production) as server,
        httpx.Client(base_url=server.url, headers={"Host": "casino.example.com"}) as client,
    ):
        assert client.get("/healthz").status_code == 200
        assert client.get("/admin/").headers["Location"] == "https://casino.example.com/admin/"
        styles = client.get("/static/unfold/css/styles.css", headers={"X-Forwarded-Proto": "https"})
        assert styles.status_code == 200
        assert "max-age" in styles.headers["Strict-Transport-Security"]
        with psycopg.connect(server.database_url) as connection:
            kinds = "SELECT DISTINCT split_part(process, ' ', 1) FROM tables_heartbeat ORDER BY 1"
            alive = connection.execute(kinds).fetchall()
        assert alive == [("software",), ("web",), ("worker",)]
        assert server.stop() == 0
        assert "{" not in server.output


@pytest.mark.parametrize(("seconds", "closed"), [("", False), ("1", True)])
def test_an_idle_connection_outlasts_a_balancers_minute_unless_told_not_to(seconds, closed):
    with Server("serve", "--only=web", environment={"CASINO_KEEP_ALIVE_SECONDS": seconds}) as web:
        balancer = http.client.HTTPConnection("127.0.0.1", web.port)
        balancer.request("GET", "/livez", headers={"Host": "10.0.3.17"})
        assert balancer.getresponse().read() == b'{"web": true}'
        assert bool(select.select([balancer.sock], [], [], 63)[0]) == closed
        assert web.stop() == 0
        balancer.close()
