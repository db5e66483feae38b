import pytest

pytestmark = pytest.mark.browser


def test_a_large_withdrawal_goes_from_the_home_page_through_two_people_to_the_provider(
    page_as, upi, new_player, cashier, manager
):
    mina = new_player("mina", balance=0)
    upi.deposit(mina, 2_500_000, "pay_1", fee=5000)
    route = upi.withdrawal(mina, 1_500_000)

    def open_from_home(page, alert):
        page.goto("/admin/")
        page.locator("#attention dd", has_text=alert).get_by_role("link").click()

    desk = page_as(cashier)
    open_from_home(desk, "for a decision")
    desk.locator("#result_list tbody a").click()
    desk.locator("#totals").get_by_text("25,000.00").wait_for()
    desk.get_by_role("button", name="Approve").dblclick()
    desk.get_by_text("A second approval").wait_for()

    office = page_as(manager)
    open_from_home(office, "Pay out 15,000.00 INR to mina")
    office.get_by_role("button", name="Approve").click()
    office.get_by_text("Approved by").wait_for()

    open_from_home(desk, "for sending")
    desk.locator("#result_list tbody a").click()
    desk.get_by_role("link", name="Mark as sent").click()
    desk.get_by_label("Provider", exact=True).select_option("UPI")
    desk.get_by_label("Provider's reference").fill("out_77")
    desk.get_by_role("button", name="Mark as sent").click()
    desk.get_by_text("The provider's answer").wait_for()
    assert cashier.get(route)["provider_reference"] == "out_77"
