"""Times as people paste them into an address, and money as a refusal tells it."""

from urllib.parse import quote

import pytest
from django.urls import reverse

from tests.support.people import accepted


def detail(response):
    return response.json()["errors"][0]["detail"]


@pytest.mark.parametrize("time", ["T10:00:00+05:30", "T10:00:00.25+0530", " 10:00:00+05:30"])
def test_the_plus_of_a_time_need_not_be_escaped(asha, auditor, time):
    for person, route, name, year in (
        (asha, "me/statement", "since", 2001),
        (auditor, "ledger/transactions", "until", 2099),
        (auditor, "reports/trial-balance", "until", 2099),
    ):
        raw, escaped = (
            accepted(person.request("GET", f"{route}?{name}={spelling}"))
            for spelling in (f"{year}-03-17{time}", quote(f"{year}-03-17{time}"))
        )
        assert raw == escaped
        assert raw["results"]


def test_nor_need_it_be_in_the_admin(asha, auditor, admin_as):
    log = reverse("admin:staff_stafflog_changelist")
    page = admin_as(auditor).get(f"{log}?at__gte=2001-03-17T10:00:00+05:30").context["cl"]
    assert page.filter_form.cleaned_data["at__gte"].isoformat() == "2001-03-17T10:00:00+05:30"


@pytest.mark.parametrize("time", ["yesterday", "2026-03-17 10:00:00"])
def test_a_time_that_cannot_be_read_is_answered_with_one_that_can(asha, time):
    response = asha.request("GET", "me/statement", {"since": time})
    assert detail(response) == "since must be like 2026-03-17T10:00:00+05:30."


@pytest.mark.parametrize(
    ("game", "rules", "sentence"),
    [
        ("baccarat", {"min_stake": 150_000}, "max_side_stake is 1,000.00 INR, below 1,500.00 INR"),
        ("baccarat", {"stake_step": 10}, "on a step of 0.10 INR is not a multiple of 0.01 INR."),
        ("baccarat", {"min_stake": 0}, "min_stake must be at least 0.01 INR."),
        ("baccarat", {"decks": 9}, "decks must be at most 8."),
        ("rummy", {"entry_fee": 10**13}, "entry_fee must be at most 10,00,00,00,000.00 INR."),
    ],
)
def test_refused_settings_give_money_as_people_write_it(manager, game, rules, sentence):
    table = {"name": "One", "game": game, "currency": "INR"}
    assert sentence in detail(manager.request("POST", "tables", table | {"rules": rules}))
    route = f"tables/{manager.post('tables', **table)['id']}/rules"
    assert sentence in detail(manager.request("POST", route, rules))
