"""Each kind of payment on a real server, killed with its entries written and not yet committed."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from tests.support.people import accepted
from tests.support.remote import RemoteFloor
from tests.support.servers import Server, wait_until

pytestmark = pytest.mark.faults

LOGGING = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'staff_stafflog'::regclass"


def test_a_payment_killed_halfway_leaves_nothing_and_its_retry_moves_the_money_once():
    with Server("serve") as server, ThreadPoolExecutor(1) as background:
        floor = RemoteFloor(server)
        asha, cashier = floor.player(balance=100), floor.cashier
        floor.manager.post("providers", code="upi", name="UPI")

        def answer_to(person, route, body):
            try:
                answer = person.request("POST", route, body, key=route)
            except httpx.TransportError:
                return None
            return None if answer.status_code == 503 else accepted(answer)

        def through_a_kill(victim, person, route, **body):
            before = asha.wallet()
            with psycopg.connect(server.database_url, autocommit=True) as holder:
                holder.execute("BEGIN; LOCK TABLE staff_stafflog IN SHARE MODE")
                first = background.submit(answer_to, person, route, body)
                wait_until(lambda: holder.execute(LOGGING).rowcount, "the entries to be written")
                server.kill_child(victim)
                holder.close()
            assert first.result() is None
            wait_until(lambda: is_back(floor), "the site to recover")
            assert asha.wallet() == before
            answer = wait_until(lambda: answer_to(person, route, body), "an answer")
            assert answer_to(person, route, body) == answer
            return answer

        money, paid_in = {"amount": 2000, "currency": "INR"}, under("pay_1")
        through_a_kill("web", cashier, f"players/{asha.id}/deposits", fee=40, **money, **paid_in)
        asked = through_a_kill("web", asha, "me/withdrawal-requests", amount=1500, currency="INR")
        route = f"withdrawal-requests/{asked['id']}"
        cashier.post(f"{route}/approve")
        cashier.post(f"{route}/sent", **under("out_1"))
        through_a_kill("web", cashier, f"{route}/paid")
        asha.post("me/withdrawal-requests", amount=500, currency="INR")
        through_a_kill("postgres", cashier, "chargebacks", amount=2000, reason="Stolen", **paid_in)
        assert [asha.wallet()[part] for part in ("balance", "held", "owed")] == [0, 0, 1400]
        through_a_kill("web", cashier, f"{route}/returned", reason="Closed")
        assert [asha.wallet()[part] for part in ("balance", "held", "owed")] == [100, 0, 0]
        assert len(cashier.all("payments")) == 4
        assert server.run("audit").returncode == 0


def under(reference):
    return {"provider": "upi", "provider_reference": reference}


def is_back(floor):
    try:
        return floor.auditor.request("GET", "providers").status_code == 200
    except httpx.TransportError:
        return False
