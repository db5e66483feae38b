"""One deal, with stakes in several currencies."""

import pytest
from django.core.management import call_command

from casino.staff.models import StaffLog
from casino.tables.models import Event, Table
from ledger.models import Account
from tests.support.admin_forms import send
from tests.support.evidence import bundle, faults, judged
from tests.support.people import problem, punter
from tests.support.served import post_together

BANKER_WINS, PLAYER_WINS = "2S 9H 3D KC", "9S 2H KC 3D"
DOLLARS = {"min_stake": 500, "max_stake": 10_000}
YEN = {"min_stake": 20, "max_stake": 2000, "stake_step": 20, "max_exposure": 2500}


@pytest.fixture
def world(new_baccarat):
    return new_baccarat(currencies={"usd": DOLLARS, "JPY": YEN}, max_exposure=3_000_000)


@pytest.fixture
def tom(cashier):
    return punter(cashier, "tom", 50_000, "USD")


@pytest.fixture
def yui(cashier):
    return punter(cashier, "yui", 9000, "JPY")


def stake(table, person, currency, **stakes):
    return table.do(person, "wagers", currency=currency, **table.slip(**stakes))


def refusal(table, person, currency, **stakes):
    response = person.request(
        "POST", f"{table.route}/wagers", table.slip(**stakes) | {"currency": currency}
    )
    return problem(response)[1], response.json()["errors"][0]["detail"]


def books(table):
    rows = Account.objects.filter(owner=table.id).exclude(balance=0)
    return {(one.kind, one.currency): one.balance for one in rows}


def test_one_set_of_cards_settles_each_currency_in_its_own_accounts(world, asha, tom, yui, auditor):
    slips = [(asha, "INR", 1000), (tom, "usd", 2000), (yui, "JPY", 40)]
    sent = [
        (who, f"{world.route}/wagers", world.slip(banker=amount) | {"currency": currency})
        for who, currency, amount in slips
    ]
    assert [one.status_code for one in post_together(sent)] == [200] * 3
    state = world.seen_by(tom)["state"]
    assert (state["totals"]["banker"], state["currencies"]["USD"]["totals"]["banker"]) == (
        1000,
        2000,
    )
    assert [(one["amount"], one["currency"]) for one in state["wagers"]] == [(2000, "USD")]
    assert tom.wallet("USD") | {"owed": 0} == tom.wallet("USD") | {
        "balance": 48_000,
        "in_play": 2000,
    }
    world.deal(BANKER_WINS)
    assert (asha.net, tom.wallet("USD")["balance"], yui.wallet("JPY")["balance"]) == (
        950,
        51_900,
        9038,
    )
    assert books(world) == {
        **{("house", "INR"): -1000, ("house", "USD"): -2000, ("house", "JPY"): -40},
        **{("commission", "INR"): 50, ("commission", "USD"): 100, ("commission", "JPY"): 2},
    }
    for report in ("tables", "games"):
        rows = auditor.get(f"reports/{report}")["results"]
        assert [(one["currency"], one["turnover"], one["gross_revenue"]) for one in rows] == [
            *(("INR", 1000, -950), ("JPY", 40, -38), ("USD", 2000, -1900))
        ]
    assert [one["id"] for one in tom.all("tables", currency="usd")] == [world.id]
    call_command("rebuild", verbosity=0)
    assert Table.objects.get().currencies == ["JPY", "USD"]
    assert (faults(), judged(bundle()).findings) == ([], [])


def test_each_currency_has_its_own_limits_and_is_refused_in_its_own_words(
    world, asha, tom, cashier
):
    assert refusal(world, tom, "USD", banker=400) == (
        "stake_below_minimum",
        "A total of 4.00 USD on banker is below the minimum of 5.00 USD.",
    )
    assert refusal(world, tom, "USD", banker=10_100)[0] == "stake_above_maximum"
    assert refusal(world, tom, "USD", tie=1100)[1].endswith("side maximum of 10.00 USD.")
    assert refusal(world, tom, "EUR", banker=500)[0] == "currency_not_offered"
    assert refusal(world, tom, "Dollars", banker=500)[0] == "unknown_currency"
    assert refusal(world, asha, "USD", banker=500) == (
        "insufficient_funds",
        "The wallet holds 0.00 USD, and this needs 5.00 USD.",
    )
    cashier.post(f"players/{tom.id}/deposits", amount=50_000, currency="INR")
    stake(world, tom, "INR", banker=20_000)
    assert stake(world, tom, "USD", banker=10_000)
    tom.post("me/limits", kind="wager", period="day", currency="USD", amount=10_000)
    assert refusal(world, tom, "USD", player=500)[0] == "wager_limit_reached"
    assert stake(world, tom, "INR", player=500)


def test_each_currency_has_its_own_cap(world, cashier, yui, asha, manager):
    world.wager(asha, banker=50_000)
    stake(world, yui, "JPY", banker=2000)
    code, detail = refusal(world, punter(cashier, None, 9000, "JPY"), "JPY", banker=600)
    assert (code, "500 JPY on banker" in detail) == ("table_limit_reached", True)
    exposure = manager.get(f"{world.route}/exposure")
    others = {code: (one["wins"], one["cap"]) for code, one in exposure["currencies"].items()}
    assert (exposure["wins"], others) == (50_000, {"JPY": (2000, 2500), "USD": (0, 30_000)})


def test_cancelling_and_voiding_give_each_stake_back_in_its_currency(world, tom, cashier, manager):
    cashier.post(f"players/{tom.id}/deposits", amount=700, currency="INR")
    first = stake(world, tom, "USD", banker=500)["state"]["wagers"][0]["id"]
    stake(world, tom, "USD", banker=100)
    stake(world, tom, "INR", banker=700)
    left = world.do(tom, "cancel-wager", wager_id=first)["state"]["wagers"]
    assert [one["amount"] for one in left] == [700]
    stake(world, tom, "USD", tie=500)
    world.do(tom, "cancel-wagers", deal_id=world.betting_deal())
    stake(world, tom, "USD", player=600)
    world.do(manager, "void", reason="A card fell")
    assert (tom.wallet("USD")["balance"], tom.balance, books(world)) == (50_000, 700, {})
    assert faults() == []


def test_a_correction_makes_and_repays_debts_in_each_currency(
    world, tom, cashier, dealer, manager, admin_as
):
    cashier.post(f"players/{tom.id}/deposits", amount=1000, currency="INR")
    stake(world, tom, "INR", banker=1000)
    stake(world, tom, "USD", banker=2000)
    deal = world.deal(BANKER_WINS)
    cashier.post(f"players/{tom.id}/withdrawals", amount=1950, currency="INR")
    cashier.post(f"players/{tom.id}/withdrawals", amount=51_000, currency="USD")

    def correct(cards):
        asked = dealer.post(f"deals/{deal}/corrections", cards=cards.split(), reason="Misread")
        page = admin_as(manager).get(f"/admin/staff/approval/{asked['id']}/change/").text
        manager.post(f"approvals/{asked['id']}/approve")
        return page, {
            one["currency"]: (one["balance"], one["owed"]) for one in tom.get("me")["wallets"]
        }

    page, wallets = correct(PLAYER_WINS)
    assert wallets == {"INR": (0, 1950), "USD": (0, 3000)}
    assert "19.50 INR and 39.00 USD" in page and "tom owing 30.00 USD" in page
    assert correct(BANKER_WINS)[1] == {"INR": (0, 0), "USD": (900, 0)}
    page = admin_as(manager).get(f"/admin/tables/deal/{deal}/change/").text
    assert "10.00 INR and 20.00 USD staked" in page and "= 39.00 USD." in page
    assert (faults(), judged(bundle()).findings) == ([], [])


def test_a_light_answer_and_a_stream_give_the_balance_in_the_players_currency(world, tom):
    headers = {"Authorization": f"Bearer {tom.token}", "Idempotency-Key": "k"}
    slip = world.slip(banker=500) | {"currency": "USD"}
    url = f"/api/v1/{world.route}/wagers"
    answer = tom.send("POST", url, slip, headers | {"Prefer": "return=minimal"})
    assert answer.json()["balance"] == 49_500
    stream = tom.request("GET", f"{world.route}/stream", {"view": "live", "currency": "USD"})
    assert b'"balance":49500' in stream.content


@pytest.mark.parametrize(
    ("currencies", "code"),
    [
        ({"INR": DOLLARS}, "invalid"),
        ({"XYZ": DOLLARS}, "unknown_currency"),
        ({"usd": DOLLARS, "USD": DOLLARS}, "invalid"),
        ({"USD": DOLLARS | {"stake_step": 1}}, "fractional_commission"),
        ({"USD": DOLLARS | {"max_stake": 400}}, "no_stake_fits"),
        ({"USD": {"min_stake": 100}}, "required"),
        ({"USD": DOLLARS | {"most": 1}}, "unknown_field"),
    ],
)
def test_limits_that_cannot_be_played_are_refused(currencies, code, baccarat, manager):
    terms = {"name": "World", "game": "baccarat", "currency": "INR"}
    assert manager.refusal("tables", **terms, rules={"currencies": currencies}) == (400, code)
    assert baccarat.refusal(manager, "rules", currencies=currencies) == (400, code)


def test_staff_type_a_currencys_limits_in_its_own_major_units(world, manager, admin_as):
    client, url = admin_as(manager), f"/admin/tables/table/{world.id}/settings/"
    assert 'value="2,000"' in client.get(url).text and 'value="100.00"' in client.get(url).text

    def save(*rows):
        columns = (
            "currency",
            "min_stake",
            "max_stake",
            "stake_step",
            "max_side_stake",
            "max_exposure",
        )
        typed = {f"currencies-{name}": cells for name, *cells in zip(columns, *rows, strict=True)}
        return send(client, url, reason="Wider", **typed).text

    blank = ("",) * 3
    assert "KWD, maximum stake: This field is required." in save(("KWD", "1", "", *blank))
    assert "USD has two rows." in save(("USD", "1", "5", *blank), ("USD", "1", "9", *blank))
    page = save(("KWD", "0.5", "1000", *blank), ("", "", "", *blank))
    assert "Minimum stake 0.500 KWD, maximum stake 1,000.000 KWD" in page
    assert world.seen_by()["rules"]["currencies"]["KWD"]["max_stake"] == 1_000_000
    event = Event.objects.get(type="rules_changed")
    assert "1,000.000 KWD" in client.get(f"/admin/tables/event/{event.id}/change/").text
    change = StaffLog.objects.get(action="table_rules")
    assert "1,000.000 KWD" in client.get(f"/admin/staff/stafflog/{change.id}/change/").text


def test_the_lobby_compares_stakes_in_the_currency_that_it_is_asked_for(world, tom):
    def found(currency, **bounds):
        return [one["id"] for one in tom.all("tables", currency=currency, **bounds)]

    assert found("usd", min_stake=500, max_stake=500) == found("JPY", max_stake=20) == [world.id]
    assert found("USD", max_stake=499) == found("JPY", min_stake=21) == []
    assert (found("INR", max_stake=100), found("INR", min_stake=101)) == ([world.id], [])
