import pytest

from tests.support.card_room import PHONE, button, fits_its_width, sees

pytestmark = pytest.mark.browser

READ = """async (cases) => {
    const main = document.querySelector("script[type=module]").src;
    const { loadCurrencies, minorUnits, money } = await import(new URL("api/money.js", main));
    const { explain } = await import(new URL("ui/refusals.js", main));
    await loadCurrencies();
    return cases.map(([typed, currency]) => {
        try {
            return minorUnits(typeof typed === "number" ? money(typed, currency) : typed, currency);
        } catch (error) {
            return explain(error);
        }
    });
}"""


@pytest.fixture
def read(room, open_client):
    """Text is read as it is, and a number as the client writes it."""

    def in_locale(locale, cases):
        page = open_client(room.guest(), locale=locale)
        return dict(zip(cases, page.evaluate(READ, [list(case) for case in cases]), strict=True))

    return in_locale


@pytest.mark.parametrize(
    ("locale", "amounts"),
    [
        (
            "en-US",
            {
                ("1,000", "INR"): 100_000,
                ("₹500", "INR"): 50_000,
                (" 1,250.50 INR ", "INR"): 125_050,
                ("Rs. 1,00,000", "INR"): 10_000_000,
                ("inr 100,000.5", "INR"): 10_000_050,
                ("५००", "INR"): 50_000,
                ("$5", "CAD"): 500,
                ("1.250", "IQD"): 1250,
            },
        ),
        ("de-DE", {("1.250,50 €", "EUR"): 125_050, ("1,250.50 EUR", "EUR"): 125_050}),
        ("fr-FR", {("1 250,5", "EUR"): 125_050, ("12,50", "INR"): 1250}),
        ("ar-EG", {}),
    ],
)
def test_money_is_read_as_people_type_it_and_as_the_client_writes_it(read, locale, amounts):
    currencies = ("INR", "EUR", "USD", "JPY", "IQD", "EGP", "CHF")
    amounts = amounts | {(123_456_789, currency): 123_456_789 for currency in currencies}
    assert read(locale, amounts) == amounts


def test_what_could_mean_another_amount_is_refused(read):
    doubtful = [
        "12,50",
        "1,0000",
        "0,500",
        "1.234",
        "-5",
        ".5",
        "5k",
        "1e3",
        "1_000",
        "9" * 13,
        "₹",
    ]
    answers = read("en-US", [(text, "INR") for text in (*doubtful, "$500", "5 EUR")])
    assert answers == {
        (text, "INR"): f"“{text}” is not an amount of INR. Write it like ₹1,250.00."
        for text in doubtful
    } | {
        ("$500", "INR"): "“$500” is in US Dollar (USD), not Indian Rupee (INR).",
        ("5 EUR", "INR"): "“5 EUR” is in Euro (EUR), not Indian Rupee (INR).",
    }


def test_a_limit_typed_with_commas_is_shown_in_lakhs(room, open_client):
    player = room.guest()
    page = open_client(player, "account")
    page.get_by_label("Amount").fill("100,000")
    button(page, "Set limit").click()
    sees(page, "₹1,00,000.00")
    assert [limit["amount"] for limit in player.get("me/limits")["results"]] == [10_000_000]


def test_a_limit_is_removed_only_by_asking_for_that(open_client, player):
    player.post("me/limits", kind="deposit", period="day", currency="INR", amount=5000)
    page = open_client(player, "account", **PHONE)

    def pending():
        return [limit["pending"] for limit in player.get("me/limits")["results"]]

    button(page, "Set limit").click()
    assert page.get_by_label("Amount").evaluate("input => input.validity.valueMissing")
    page.get_by_label("Amount").fill(" ")
    button(page, "Set limit").click()
    sees(page, "is not an amount of INR")
    button(page, "Remove the limit: Deposit, each day").click()
    button(page, "Keep it").click()
    assert pending() == [None]
    button(page, "Remove the limit: Deposit, each day").click()
    button(page, "Remove it").click()
    sees(page, "Ends on")
    assert pending()[0]["amount"] is None

    page.get_by_label("Currency").select_option("JPY")
    page.get_by_label("Amount").fill("500")
    button(page, "Set limit").click()
    sees(page, "¥500")
    assert fits_its_width(page)
