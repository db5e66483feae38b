"""A currency once used is known for ever, with its decimals."""

import json
import subprocess
import sys
from pathlib import Path

import iso4217
from django.urls import reverse

from casino.adminkit.references import page_url
from casino.players.models import Player
from games.core.money import DECIMALS
from tests.support.pages import Seen
from tests.support.people import punter
from tests.support.servers import CHECKOUT

# Only ever added to.
RELEASED = json.loads(Path(__file__).with_name("currencies.json").read_text())
ISO_TODAY = {one.code: one.exponent for one in iso4217.Currency if one.exponent is not None}


def test_no_currency_goes_or_changes_its_decimals():
    released = {code: int(places) for places, codes in RELEASED.items() for code in codes.split()}
    assert released == DECIMALS


def test_every_currency_of_todays_iso_list_is_known():
    assert ISO_TODAY.keys() - DECIMALS.keys() == set()


def test_money_is_written_without_any_iso_list():
    program = """
import sys
sys.modules["iso4217"] = None
from games.core.money import format_money
print(format_money(125050, "BGN"))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True)
    assert printed == "1,250.50 BGN\n"


def test_money_in_a_currency_that_iso_dropped_is_shown_and_paid_out(cashier, manager, admin_as):
    assert "BGN" not in ISO_TODAY
    boris = punter(cashier, "boris", 125_050, "BGN")
    client = admin_as(manager)
    assert client.get(reverse("admin:index")).status_code == 200
    for url in (page_url(Player, boris.id), reverse("admin:report", args=["liability"])):
        assert "1,250.50" in Seen(client, url).text
    cashier.post(f"players/{boris.id}/withdrawals", amount=125_050, currency="BGN")
    assert boris.wallet("BGN")["balance"] == 0
