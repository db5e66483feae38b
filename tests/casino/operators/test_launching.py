from functools import partial

import pytest
from django.test import Client

from casino.api.models import IdempotencyKey
from tests.support.people import accepted, problem
from tests.support.races import at_once

SPOILT = (401, "invalid_code")


def redeem(launch):
    body = {"code": launch["code"]}
    return Client().post("/api/v1/auth/launch", body, content_type="application/json")


@pytest.fixture
def launch(cashier, asha):
    return partial(cashier.post, f"players/{asha.id}/sessions")


def test_a_code_signs_in_once_with_its_table_and_way_back(launch, asha, baccarat):
    stored = IdempotencyKey.objects.count()
    made = launch(table_id=baccarat.id, return_url="https://example.com/games")
    assert made["url"] == f"http://testserver/play#/launch/{made['code']}"
    assert IdempotencyKey.objects.count() == stored
    session = accepted(redeem(made))
    assert (session["table_id"], session["return_url"]) == (
        baccarat.id,
        "https://example.com/games",
    )
    asha.token = session["token"]
    assert asha.get("me")["id"] == session["id"] == asha.id
    assert problem(redeem(made)) == SPOILT


def test_a_launchs_language_goes_before_the_browsers(launch, client, cashier, asha):
    page = client.get(launch(language="hi-IN")["url"], headers={"Accept-Language": "zh"})
    assert '<html lang="hi">' in page.text
    assert cashier.refusal(f"players/{asha.id}/sessions", language="Hindi") == (400, "invalid")


def test_a_code_lasts_sixty_seconds(launch, clock):
    first, second = launch(), launch()
    clock.advance(seconds=59)
    accepted(redeem(first))
    clock.advance(seconds=1)
    assert problem(redeem(second)) == SPOILT


@pytest.mark.django_db(transaction=True)
def test_of_several_uses_at_once_one_gets_in(launch):
    answers = at_once([partial(redeem, launch())] * 4)
    assert sorted(answer.status_code for answer in answers) == [200, 401, 401, 401]


def test_the_way_back_is_a_web_address_and_the_table_exists(cashier, asha):
    refusal = partial(cashier.refusal, f"players/{asha.id}/sessions")
    assert refusal(return_url="javascript:alert(1)") == (400, "invalid_return_url")
    assert refusal(table_id=asha.id) == (400, "unknown_table")


def test_signing_out_ends_every_sign_in_and_unused_code(launch, cashier, asha, ravi):
    used, unused = launch(), launch()
    redeem(used)
    assert cashier.post(f"players/{asha.id}/sign-out") == {"tokens_revoked": 2}
    assert problem(redeem(unused)) == SPOILT
    assert [one.request("GET", "me").status_code for one in (asha, ravi)] == [401, 200]


def test_a_closed_account_is_not_launched(launch, manager, cashier, asha):
    earlier = launch()
    manager.post(f"players/{asha.id}/close", reason="Asked to")
    assert problem(redeem(earlier)) == SPOILT
    assert cashier.refusal(f"players/{asha.id}/sessions") == (409, "player_closed")


def test_only_the_client_can_be_framed_and_only_by_listed_origins(client, settings, db):
    assert client.get("/play")["X-Frame-Options"] == "DENY"
    settings.CASINO_FRAME_ORIGINS = ["https://a.example", "https://b.example"]
    page = client.get("/play")
    assert "frame-ancestors https://a.example https://b.example;" in page["Content-Security-Policy"]
    assert "X-Frame-Options" not in page
    assert client.get("/admin/login/")["X-Frame-Options"] == "DENY"
