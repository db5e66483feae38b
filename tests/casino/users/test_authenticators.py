from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import zxingcpp
from django.core.management import CommandError, call_command
from django.test import Client

from casino.users import authenticators
from games.core.refusals import Refused
from tests.support.access import Phone, admin_login, bearing, is_in, logged, sign_in
from tests.support.people import PASSWORD

ENROL = "/admin/access/authenticator/"


@pytest.fixture
def required(settings):
    settings.CASINO_STAFF_OTP = "required"


def scan(client):
    return Phone.from_spelling(client.get(ENROL).context["spelt_key"])


def test_a_password_leads_only_to_enrolment_and_a_code_completes_it(required, manager):
    client, page = admin_login("manager")
    assert page.request["PATH_INFO"] == ENROL
    phone = scan(client)
    assert "does not match" in client.post(ENROL, {"code": phone.wrong_code()}).text
    assert not is_in(client)

    code = phone.code()
    client.post(ENROL, {"code": code})
    assert is_in(client)
    assert logged(manager.user) == ["signed_in", "authenticator_enrolled"]
    assert not is_in(admin_login("manager", otp=code)[0])
    assert is_in(admin_login("manager", otp=phone.code())[0])


def test_somebody_who_has_not_enrolled_can_sign_out(required, manager):
    client, _ = admin_login("manager")
    client.post("/admin/logout/")
    assert client.get(ENROL).url.startswith("/admin/login/")


def test_where_it_is_optional_whoever_has_enrolled_must_use_it(manager, dealer):
    Phone.enrolled(manager)
    assert is_in(admin_login("dealer")[0])
    client, page = admin_login("manager")
    assert "Enter the code" in page.text
    assert not is_in(client)


def test_an_earlier_session_neither_learns_the_key_nor_outlives_enrolment(required, manager):
    (other, _), (owner, _) = admin_login("manager"), admin_login("manager")
    other_phone, phone = scan(other), scan(owner)
    assert other_phone.key != phone.key
    owner.post(ENROL, {"code": phone.code()})

    assert other.post(ENROL, {"code": other_phone.code()}).url.startswith("/admin/login/")
    assert authenticators.device_of(manager.user).bin_key == phone.key


def test_an_enrolment_that_lost_a_race_replaces_nothing(manager):
    Phone.enrolled(manager)
    with pytest.raises(Refused, match="already has"):
        authenticators.enrol(user=manager.user, key="00" * 20, code=Phone(bytes(20)).code())


def test_moving_to_a_new_phone_takes_a_code_from_the_old_one(manager):
    old = Phone.enrolled(manager)
    client, _ = admin_login("manager", otp=old.code())
    new = scan(client)
    assert new.key != old.key
    code, old_code = new.code(), old.code()
    for attempt in [
        {"code": code},
        {"code": code, "current_code": old.wrong_code()},
        {"code": new.wrong_code(), "current_code": old_code},
    ]:
        assert client.post(ENROL, attempt).context["form"].errors
        assert authenticators.device_of(manager.user).bin_key == old.key

    client.post(ENROL, {"code": code, "current_code": old_code})
    assert authenticators.device_of(manager.user).bin_key == new.key
    assert is_in(client)
    assert logged(manager.user) == ["signed_in", "sign_in_failed", "authenticator_replaced"]


def test_resetting_a_lost_device_signs_it_out_everywhere(manager, administrator, admin_as):
    lost, _ = admin_login("manager", otp=Phone.enrolled(manager).code())
    reset = f"/admin/access/staff/{manager.id}/authenticator/"
    admin_as(administrator).post(reset, {"reason": "Left on a train"})
    assert lost.get(ENROL).url.startswith("/admin/login/")
    assert bearing(manager.token).status_code == 401
    assert logged(manager.user)[-1] == "authenticator_reset"
    assert is_in(admin_login("manager")[0])


def test_an_administrator_resets_their_own_only_from_the_command_line(administrator):
    client, _ = admin_login("administrator", otp=Phone.enrolled(administrator).code())
    page = client.post(f"/admin/access/staff/{administrator.id}/authenticator/", {"reason": "Lost"})
    assert "Another administrator" in page.text

    call_command("reset_authenticator", "administrator")
    assert logged(administrator.user)[-1] == "authenticator_reset"
    with pytest.raises(CommandError, match="has no authenticator"):
        call_command("reset_authenticator", "administrator")
    with pytest.raises(CommandError, match="Nobody is called"):
        call_command("reset_authenticator", "nobody")


def test_signing_in_needs_the_csrf_token(manager):
    form = {"username": "manager", "password": PASSWORD}
    assert Client(enforce_csrf_checks=True).post("/admin/login/", form).status_code == 403


@pytest.mark.browser
def test_a_manager_enrols_signs_in_and_issues_a_token(required, live_server, manager, page):
    sign_in(page, live_server.url, "manager", PASSWORD)
    phone = Phone.from_spelling(page.inner_text("#key"))
    assert page.get_by_alt_text("QR code").evaluate("qr => qr.decode().then(() => qr.width)") > 100
    page.get_by_label("Code from the app").fill(phone.code())
    page.get_by_role("button", name="Confirm").dblclick()
    page.get_by_text("Your authenticator is set up").wait_for()

    page.context.clear_cookies()
    sign_in(page, live_server.url, "manager", PASSWORD)
    page.get_by_text("Enter the code from your authenticator app").wait_for()
    sign_in(page, live_server.url, "manager", PASSWORD, phone.code())
    page.get_by_role("link", name="Integrations").click()
    page.get_by_role("link", name="Issue a token").click()
    page.get_by_role("textbox", name="Name").fill("Lobby screen")
    page.get_by_label("Watch tables").check()
    page.get_by_role("button", name="Issue").dblclick()
    assert bearing(page.inner_text("#token")).status_code == 200


GREY_PIXELS = """async (image) => {
    await image.decode();
    const side = image.width, pen = new OffscreenCanvas(side, side).getContext("2d");
    pen.drawImage(image, 0, 0, side, side);
    return [side, [...pen.getImageData(0, 0, side, side).data.filter((_, at) => at % 4 === 0)]];
}"""


@pytest.mark.browser
def test_the_qr_code_as_drawn_gives_a_phone_a_key_that_enrols(required, live_server, manager, page):
    sign_in(page, live_server.url, "manager", PASSWORD)
    side, pixels = page.get_by_alt_text("QR code").evaluate(GREY_PIXELS)
    [code] = zxingcpp.read_barcodes(memoryview(bytes(pixels)).cast("B", (side, side)))
    link = urlsplit(code.text)
    assert (link.scheme, link.netloc) == ("otpauth", "totp")
    assert unquote(link.path) == "/Casino back office:manager"
    page.fill("[name=code]", Phone.from_spelling(parse_qs(link.query)["secret"][0]).code())
    with page.expect_navigation():
        page.press("[name=code]", "Enter")
    assert authenticators.device_of(manager.user)
