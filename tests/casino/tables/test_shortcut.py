"""A command gets the same answer by the shortcut as through all of Django."""

import json
from uuid import uuid4

import pytest
from django.db import OperationalError
from django.http import HttpResponseForbidden
from django.test import Client

from casino.runtime.http.handler import Handler
from casino.tables import execution
from casino.users import authentication
from tests.support.served import post_together

ORIGIN = "https://casino.example"
SEED = '{"client_seed": "mine"}'


@pytest.fixture
def handled(monkeypatch):
    """The paths that reached Django's handler behind the bridge."""
    paths, get_response = [], Handler.get_response
    monkeypatch.setattr(
        Handler, "get_response", lambda self, one: paths.append(one.path) or get_response(self, one)
    )
    return paths


def send(table, person, body=SEED, headers=(), action="seed", **how):
    given = {"Authorization": f"Bearer {person.token}", "X-Request-ID": "same", **dict(headers)}
    given = {name: value for name, value in given.items() if value is not None}
    content_type = given.pop("Content-Type", "application/json")
    route = f"/api/v1/tables/{table.id}/{action}"
    return Client(raise_request_exception=False).post(
        route, body, content_type, headers=given, **how
    )


def told(response):
    headers = {name.lower(): value for name, value in response.items()}
    if response.status_code == 200:  # the table has moved on between the two
        del headers["content-length"]
        return 200, headers, list(response.json())
    return response.status_code, headers, response.content


@pytest.mark.parametrize(
    ("status", "is_plain", "sent"),
    [
        (200, True, {}),
        (200, True, {"headers": {"Prefer": "return=minimal"}}),
        (200, True, {"headers": {"Origin": ORIGIN}}),
        (200, True, {"headers": {"Origin": "https://other.example"}}),
        (200, True, {"headers": {"Content-Type": "application/json; charset=utf-8"}}),
        (200, True, {"headers": {"Accept": "application/json, text/plain, */*"}}),
        (400, True, {"body": "{"}),
        (400, True, {"body": "[]"}),
        (400, True, {"body": '{"clientSeed": "mine"}'}),
        (400, True, {"body": '{"client_seed": "a", "client_seed": "b"}'}),
        (400, True, {"headers": {"Idempotency-Key": "é"}}),
        (400, True, {"action": "wagers", "headers": {"Origin": ORIGIN}}),
        (401, True, {"headers": {"Authorization": "Bearer nobody"}}),
        (401, True, {"headers": {"Authorization": "Basic abc"}}),
        (403, True, {"action": "pause", "body": "{}"}),
        (409, True, {"body": '{"client_seed": "mine", "expected_version": 0}'}),
        (400, False, {"action": "seed?dry_run=1"}),
        (400, False, {"headers": {"Host": "elsewhere.example"}}),
        (401, False, {"headers": {"Authorization": None}}),
        (406, False, {"headers": {"Accept": "text/html"}}),
        (415, False, {"headers": {"Content-Type": "text/plain"}}),
    ],
)
def test_the_answers_agree(baccarat, asha, settings, handled, status, is_plain, sent):
    settings.CORS_ALLOWED_ORIGINS = [ORIGIN]
    handled.clear()
    served, plain = send(baccarat, asha, **sent), send(baccarat, asha, **sent, plain_wsgi=True)
    assert (served.status_code, not handled) == (status, is_plain)
    assert told(served) == told(plain)


@pytest.mark.parametrize(("protocol", "status"), [("https", 200), ("http", 301)])
def test_they_agree_behind_a_proxy(baccarat, asha, settings, protocol, status):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60
    headers = {"X-Forwarded-Proto": protocol}
    served = send(baccarat, asha, headers=headers)
    assert (served.status_code, "Strict-Transport-Security" in served) == (status, status == 200)
    assert told(served) == told(send(baccarat, asha, headers=headers, plain_wsgi=True))


@pytest.mark.parametrize("place", [(authentication, "bearers_of"), (execution, "carry_out")])
@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (RuntimeError, 500)])
def test_they_agree_on_a_fault(baccarat, asha, monkeypatch, place, error, status):
    def failing(*_):
        raise error("unforeseen")

    monkeypatch.setattr(*place, failing)
    monkeypatch.setattr("casino.runtime.http.outages.replace_connections", lambda: None)
    served = send(baccarat, asha)
    assert served.status_code == status
    assert told(served) == told(send(baccarat, asha, plain_wsgi=True))


def test_a_key_is_one_key_by_either_way(baccarat, asha):
    headers = {"Idempotency-Key": str(uuid4())}
    first = send(baccarat, asha, headers=headers)
    assert send(baccarat, asha, headers=headers, plain_wsgi=True).content == first.content


def forbidding(get_response):
    return lambda request: HttpResponseForbidden()


def test_no_command_goes_round_an_operators_own_middleware(baccarat, asha, settings):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.forbidding"]
    assert send(baccarat, asha).status_code == 403


def test_nothing_of_one_request_reaches_another_of_its_batch(baccarat, new_player, monkeypatch):
    sizes, carry_out = [], execution.carry_out
    monkeypatch.setattr(
        execution, "carry_out", lambda id, some: sizes.append(len(some)) or carry_out(id, some)
    )
    players, deal_id = [new_player(balance=300) for _ in range(4)], baccarat.betting_deal()
    players[1].token = "casino_forged"
    sizes.clear()
    slips = [
        {"deal_id": deal_id, "wagers": [{"spot": "tie", "amount": n}]} for n in (100, 100, 400, 200)
    ]
    route = f"tables/{baccarat.id}/wagers"
    answers = post_together([(one, route, slip) for one, slip in zip(players, slips, strict=True)])

    assert (sizes, [one.status_code for one in answers]) == ([3], [200, 401, 409, 200])
    assert len({one["X-Request-ID"] for one in answers}) == 4
    for place, amount in ((0, 100), (3, 200)):
        own = json.loads(answers[place].content)["state"]["wagers"]
        assert [wager["amount"] for wager in own] == [amount]
