from copy import copy
from datetime import timedelta

import pytest
from django.utils.crypto import salted_hmac

from casino.api import idempotency
from casino.api.models import IdempotencyKey
from casino.users import tokens
from games.core.codec import canonical
from tests.support.people import problem


def wager(person, table, key, **stakes):
    return person.request("POST", f"{table.route}/wagers", table.slip(**stakes), key)


def test_a_retry_gets_the_first_answer_even_after_the_deal_is_over(baccarat, asha):
    route, slip = f"{baccarat.route}/wagers", baccarat.slip(tie=100)
    first = asha.request("POST", route, slip, "key")
    baccarat.deal("9S 9H KD QC")
    again = asha.request("POST", route, dict(reversed(slip.items())), "key")
    assert (again.status_code, again.content) == (200, first.content)
    assert asha.net == 800


def test_a_key_is_refused_with_another_body_or_path(baccarat, rummy, asha):
    wager(asha, baccarat, "key", tie=100)
    assert problem(wager(asha, baccarat, "key", tie=200)) == (422, "idempotency_key_reused")
    joined = asha.request("POST", f"{rummy.route}/join", baccarat.slip(tie=100), "key")
    assert problem(joined) == (422, "idempotency_key_reused")
    assert asha.net == -100


def test_keys_belong_to_their_caller(baccarat, asha, ravi):
    for person in (asha, ravi):
        wager(person, baccarat, "key", tie=100)
    assert (asha.net, ravi.net) == (-100, -100)


def test_a_refusal_is_not_stored(baccarat, cashier, new_player):
    broke = new_player(balance=0)
    assert problem(wager(broke, baccarat, "key", tie=100)) == (409, "insufficient_funds")
    cashier.post(f"players/{broke.id}/deposits", amount=100, currency="INR")
    assert wager(broke, baccarat, "key", tie=100).status_code == 200


def test_whatever_moves_money_needs_a_key(baccarat, rummy, asha, cashier):
    cash = {"amount": 100, "currency": "INR"}
    for person, route, body in [
        (asha, f"{baccarat.route}/wagers", baccarat.slip(tie=100)),
        (asha, f"{rummy.route}/join", {}),
        (cashier, f"players/{asha.id}/deposits", cash),
        (cashier, f"players/{asha.id}/withdrawals", cash),
    ]:
        assert problem(person.request("POST", route, body, None)) == (
            400,
            "idempotency_key_required",
        )


@pytest.mark.parametrize("key", ["k" * 256, "café"])
def test_a_key_is_short_plain_text(baccarat, asha, key):
    assert problem(wager(asha, baccarat, key, tie=100)) == (400, "invalid_idempotency_key")


def test_registering_twice_with_one_key_makes_one_player_and_stores_no_password(cashier):
    body = {"username": "meera", "password": "a long passphrase"}
    first, again = (cashier.request("POST", "players", body, "key") for _ in range(2))
    assert (again.status_code, again.content) == (201, first.content)
    assert "passphrase" not in str(list(IdempotencyKey.objects.values()))


def test_keys_are_kept_for_thirty_days(baccarat, asha, clock):
    wager(asha, baccarat, "key", tie=100)
    for days, kept in ((29, True), (2, False)):
        clock.advance(days=days)
        idempotency.forget_old_keys()
        assert IdempotencyKey.objects.filter(key="key").exists() == kept


def test_old_keys_are_forgotten_a_few_at_a_time(baccarat, asha, clock, monkeypatch):
    monkeypatch.setattr(idempotency, "_FORGOTTEN_AT_ONCE", 2)
    for key in "abc":
        wager(asha, baccarat, key, tie=100)
    clock.advance(days=31)
    idempotency.forget_old_keys()
    assert not IdempotencyKey.objects.exists()


@pytest.fixture
def deposit_as(cashier, asha):
    def deposit(system, amount=100):
        sender = copy(cashier)
        _, sender.token = tokens.mint(cashier.user, timedelta(1), name=system, scopes=["cash_desk"])
        cash = {"amount": amount, "currency": "INR"}
        return sender.request("POST", f"players/{asha.id}/deposits", cash, "key").json()["id"]

    return deposit


def test_two_systems_of_one_issuer_have_keys_of_their_own(deposit_as, asha):
    assert len({deposit_as("shop"), deposit_as("kiosk"), deposit_as("app", 200)}) == 3
    assert asha.net == 400


def test_a_tokens_successor_gets_the_first_answer(deposit_as, asha):
    assert deposit_as("shop") == deposit_as("shop")
    assert asha.net == 100


def test_a_key_that_0_1_0_stored_still_gets_its_answer(deposit_as, cashier, asha):
    request = [f"/api/v1/players/{asha.id}/deposits", {"amount": 100, "currency": "INR"}]
    fingerprint = salted_hmac("Idempotency-Key", canonical(request), algorithm="sha256").hexdigest()
    IdempotencyKey.objects.create(
        user=cashier.user, key="key", fingerprint=fingerprint, answer='{"id": "first"}'
    )
    assert deposit_as("shop") == "first"
    assert deposit_as("kiosk", 200) != "first"
    assert asha.net == 200
