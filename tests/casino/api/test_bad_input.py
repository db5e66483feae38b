"""Bad input gets a 4xx, a stable code and a sentence that names the cause, and changes nothing."""

from uuid import uuid4

import pytest
from django.db import OperationalError

from casino.tables.models import Event
from ledger import clock
from ledger.models import Entry
from tests.support.people import problem


def refuses(person, route, body, status, code, words):
    before = Event.objects.count(), Entry.objects.count()
    response = person.request("POST", route, body)
    assert problem(response) == (status, code)
    assert words in response.json()["errors"][0]["detail"]
    assert (Event.objects.count(), Entry.objects.count()) == before


@pytest.mark.parametrize(
    ("amount", "status", "code", "words"),
    [
        (0, 400, "min_value", "wagers.1.amount must be at least 1"),
        (-100, 400, "min_value", "at least 1"),
        (100.5, 400, "invalid", "must be a whole number"),
        (100.0, 400, "invalid", "must be a whole number"),
        ("100", 400, "invalid", "not text"),
        (True, 400, "invalid", "not true or false"),
        (None, 400, "invalid", "not null"),
        (10**30, 400, "max_value", "at most 1000000000000"),
        (150, 409, "stake_off_step", "not a multiple of 1.00 INR"),
        (2_000_000, 409, "stake_above_maximum", "maximum of 10,000.00 INR"),
        (100_000, 409, "insufficient_funds", "holds 1,000.00 INR, and this needs 1,001.00 INR"),
    ],
)
def test_one_bad_stake_refuses_the_whole_slip(baccarat, asha, amount, status, code, words):
    slip = baccarat.slip(tie=100, banker=amount)
    refuses(asha, f"{baccarat.route}/wagers", slip, status, code, words)


@pytest.mark.parametrize(
    ("body", "status", "code", "words"),
    [
        ({}, 400, "required", "deal_id is required"),
        ({"deal_id": "x", "wagers": []}, 400, "min_length", "at least 1 item"),
        ({"deal_id": "x", "wagers": [{"spot": "dragon"}]}, 400, "invalid_choice", "banker, tie"),
        ({"wagers": [{"spot": "x - at `$.nope`"}]}, 400, "invalid_choice", "wagers.0.spot"),
        ({"deal_id": "x\0", "wagers": []}, 400, "null_characters_not_allowed", "NUL"),
        ("[1]", 400, "parse_error", "JSON object"),
        ('{"deal_id": ', 400, "parse_error", "not valid JSON"),
        ('{"deal_id": "\\ud800"}', 400, "parse_error", "not valid JSON"),
        (b'{"deal_id": "\xff"}', 400, "parse_error", "not valid JSON"),
        ('{"a": NaN}', 400, "parse_error", "not valid JSON"),
        ('{"a": 1e999}', 400, "parse_error", "not valid JSON"),
        ('{"a":' + "[" * 20 + "]" * 20 + "}", 400, "parse_error", "nested"),
        pytest.param("[" * 60_000, 400, "parse_error", "nested", id="absurdly deep"),
        pytest.param({"deal_id": "x" * 66_000}, 413, "body_too_large", "64 KB", id="too large"),
    ],
)
def test_a_malformed_body_is_explained(baccarat, asha, body, status, code, words):
    refuses(asha, f"{baccarat.route}/wagers", body, status, code, words)


def test_bad_rummy_moves_are_explained(rummy, asha, ravi):
    rummy.seat(asha, ravi)
    mover = rummy.on_turn
    waiting = ravi if mover is asha else asha
    refuses(waiting, f"{rummy.route}/draw", {"source": "closed"}, 409, "not_your_turn", "turn")
    rummy.draw(mover)
    not_held = rummy.seen_by(waiting)["state"]["hand"][0]
    refuses(mover, f"{rummy.route}/discard", {"card": "1X"}, 400, "unknown_card", "'1X'")
    refuses(mover, f"{rummy.route}/discard", {"card": not_held}, 409, "card_not_held", not_held)
    stale = {"card": "AS", "expected_version": 1}
    refuses(mover, f"{rummy.route}/discard", stale, 409, "version_conflict", "not 1")


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"game": "poker"}, "unknown_game", "baccarat, rummy"),
        ({"currency": "XAU"}, "unknown_currency", "ISO 4217"),
        ({"name": "  "}, "blank", "needs a name"),
        ({"rules": {"deks": 6}}, "unknown_field", "'deks' is not one of: dealing, decks"),
        ({"rules": {"decks": 9}}, "max_value", "decks must be at most 8"),
        ({"rules": {"a - at `$.decks`": 1}}, "unknown_field", "is not one of"),
    ],
)
def test_a_bad_table_is_not_made(manager, change, code, words):
    body = {"name": "A", "game": "baccarat", "currency": "INR"} | change
    refuses(manager, "tables", body, 400, code, words)


def test_an_action_for_another_role_game_or_table_is_refused(baccarat, asha, manager):
    refuses(asha, f"{baccarat.route}/pause", {}, 403, "permission_denied", "Only managers")
    refuses(manager, f"{baccarat.route}/wagers", {}, 403, "permission_denied", "Only players")
    refuses(asha, f"{baccarat.route}/join", {}, 409, "wrong_game", "no join")
    refuses(asha, f"tables/{uuid4()}/join", {}, 404, "not_found", "no such table")
    refuses(asha, "tables/7/join", {}, 404, "not_found", "no such route")
    baccarat.betting_deal()
    refuses(manager, f"{baccarat.route}/void", {"reason": " "}, 400, "required", "needs a reason")


@pytest.mark.parametrize(
    ("route", "code"),
    [
        ("deals?table=7", "invalid"),
        ("deals?since=yesterday", "invalid"),
        ("deals?since=2026-01-01T00:00:00", "invalid"),
        ("deals?cursor=nonsense", "invalid_cursor"),
        ("deals?cursor=cD1ub3Bl", "invalid_cursor"),
        ("tables?status=gone", "invalid_choice"),
        ("tables?currency=%00", "null_characters_not_allowed"),
        ("baccarat/odds?decks=0", "min_value"),
        pytest.param("tables?" + "a=1&" * 1001, "parse_error", id="too many parameters"),
    ],
)
def test_a_bad_query_is_a_400(auditor, route, code):
    assert problem(auditor.request("GET", route)) == (400, code)


def test_options_names_the_methods_of_a_list_that_takes_a_post(client, manager):
    headers = {"Authorization": f"Bearer {manager.token}"}
    response = client.options("/api/v1/tables", headers=headers)
    assert (response.status_code, response["Allow"]) == (200, "GET, POST, HEAD, OPTIONS")


def test_a_database_outage_is_a_503(baccarat, asha, monkeypatch):
    def unreachable():
        raise OperationalError("connection refused")

    monkeypatch.setattr(clock, "now", unreachable)
    response = asha.request("GET", baccarat.route)
    assert (problem(response), response["Retry-After"]) == ((503, "database_unavailable"), "1")


@pytest.mark.parametrize(
    ("method", "route"),
    [
        ("GET", "operators/a%00"),
        ("GET", "operators/a%00/branding"),
        ("POST", "operators/a%00/new-key"),
        ("GET", "providers/a%00/balances"),
        ("POST", "providers/a%00/fees"),
    ],
)
def test_a_code_that_no_database_could_hold_is_not_found(administrator, method, route):
    assert problem(administrator.request(method, route)) == (404, "not_found")
