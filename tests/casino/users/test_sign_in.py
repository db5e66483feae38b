from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from casino.staff.models import StaffLog
from casino.users.models import User
from tests.support.access import Phone, admin_login, api_login, bearing, is_in, logged
from tests.support.people import PASSWORD, accepted, problem
from tests.support.races import at_once


def fail(username, times):
    return [problem(api_login(username, "a wrong guess"))[1] for _ in range(times)]


def test_a_player_signs_in_and_is_told_when_the_token_expires(asha):
    session = accepted(api_login("asha"))
    assert bearing(session["token"], "me").json()["id"] == session["id"] == asha.id
    life = datetime.fromisoformat(session["expires_at"]) - datetime.now(UTC)
    assert round(life / timedelta(hours=1)) == 12


def test_the_case_of_a_username_does_not_matter(asha):
    assert accepted(api_login("ASHA"))["username"] == "asha"


@pytest.mark.parametrize("header", ["Bearer stale", "Basic", "Bearer a b"])
def test_a_stale_header_does_not_block_signing_in(asha, header):
    assert api_login("asha", headers={"Authorization": header}).status_code == 200


def test_a_wrong_password_an_unknown_name_and_a_closed_account_look_alike(asha, ravi):
    User.objects.filter(username="ravi").update(is_active=False)
    answers = [api_login("asha", "a wrong guess"), api_login("nobody"), api_login("ravi")]
    assert {problem(answer) for answer in answers} == {(401, "invalid_credentials")}
    assert len({answer.content for answer in answers}) == 1


@pytest.mark.parametrize("mode", ["required", "optional"])
def test_a_staff_password_alone_never_yields_a_token(manager, dealer, settings, mode):
    settings.CASINO_STAFF_OTP = mode
    Phone.enrolled(dealer)
    assert problem(api_login("manager")) == (401, "otp_not_enrolled")
    assert problem(api_login("manager", otp="123456")) == (401, "otp_not_enrolled")
    assert problem(api_login("dealer")) == (401, "otp_required")


def test_staff_get_a_token_for_a_code_which_then_opens_neither_door(manager):
    code = Phone.enrolled(manager).code()
    session = accepted(api_login("manager", otp=f"{code[:3]} {code[3:]}"))
    assert bearing(session["token"], "players").status_code == 200
    assert problem(api_login("manager", otp=code)) == (401, "invalid_otp")
    assert not is_in(admin_login("manager", otp=code)[0])


def test_a_wrong_password_does_not_spend_a_code(manager):
    code = Phone.enrolled(manager).code()
    assert problem(api_login("manager", "wrong", otp=code)) == (401, "invalid_credentials")
    assert is_in(admin_login("manager", otp=code)[0])


def test_a_player_cannot_sign_in_to_the_admin(asha):
    client, page = admin_login("asha")
    assert "do not match" in page.text
    assert not is_in(client)


@pytest.mark.parametrize("username", ["asha", "nobody"])
def test_five_failures_lock_a_name_whether_or_not_it_exists(asha, ravi, username):
    assert fail(username, 3) + fail(username.upper(), 2) == ["invalid_credentials"] * 5
    assert problem(api_login(username)) == (401, "locked_out")
    assert api_login("ravi").status_code == 200


@pytest.mark.parametrize("username", ["asha", "stranger"])
def test_another_spelling_shares_the_lock_whether_or_not_the_name_exists(asha, username):
    fail(username.replace("a", "\N{FULLWIDTH LATIN SMALL LETTER A}"), 5)
    assert problem(api_login(username)) == (401, "locked_out")


def test_wrong_codes_and_wrong_passwords_add_up_across_both_doors(manager):
    phone = Phone.enrolled(manager)
    for _ in range(2):
        api_login("manager", otp=phone.wrong_code())
        admin_login("manager", otp=phone.wrong_code())
    admin_login("manager", "a wrong guess")
    code = phone.code()
    assert problem(api_login("manager", otp=code)) == (401, "locked_out")
    assert "Too many failed attempts" in admin_login("manager", otp=code)[1].text
    assert logged(manager.user) == ["sign_in_failed"] * 5 + ["locked_out"]


def test_the_right_password_without_a_code_does_not_clear_the_count(manager):
    phone = Phone.enrolled(manager)
    for _ in range(5):
        assert problem(api_login("manager")) == (401, "otp_required")
        assert problem(api_login("manager", otp=phone.wrong_code())) == (401, "invalid_otp")
    assert problem(api_login("manager")) == (401, "locked_out")


def test_signing_in_clears_the_count(asha):
    for _ in range(2):
        fail("asha", 4)
        assert api_login("asha").status_code == 200


def test_a_lock_out_ends_after_fifteen_minutes_however_often_it_is_tried(asha):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    fail("asha", 5)
    wait(14)
    assert fail("asha", 1) == ["locked_out"]
    wait(1)
    assert fail("asha", 1) == ["invalid_credentials"]
    assert api_login("asha").status_code == 200


def test_a_manager_lifts_a_lock_out(asha, manager, admin_as):
    fail("asha", 5)
    desk, unlock = admin_as(manager), f"/admin/access/lock-outs/{asha.id}/"
    assert unlock in desk.get("/admin/access/lock-outs/").text
    assert "Nobody is locked out" in desk.post(unlock, {"reason": "Called"}, follow=True).text
    assert api_login("asha").status_code == 200
    entry = StaffLog.objects.get(action="unlocked")
    assert (entry.actor, entry.reason) == (manager.user, "Called")


@pytest.mark.django_db(transaction=True)
def test_guesses_sent_at_once_get_no_more_tries(manager):
    codes = at_once([lambda: fail("manager", 1)[0]] * 12)
    assert Counter(codes) == {"invalid_credentials": 5, "locked_out": 7}


@pytest.mark.django_db(transaction=True)
def test_one_code_sent_four_times_at_once_works_once(manager):
    code = Phone.enrolled(manager).code()
    statuses = at_once([lambda: api_login("manager", otp=code).status_code] * 4)
    assert sorted(statuses) == [200, 401, 401, 401]


def test_no_password_code_or_token_is_recorded(manager, caplog):
    phone = Phone.enrolled(manager)
    code, wrong = phone.code(), phone.wrong_code()
    token = accepted(api_login("manager", otp=code))["token"]
    admin_login("manager", otp=wrong)
    admin_login("manager", "my other password")
    api_login("a password in the wrong box")

    entries = StaffLog.objects.values_list("reason", "before", "after")
    attempts = AccessAttempt.objects.values_list("username", "post_data", "get_data")
    assert (len(entries), len(attempts)) == (5, 2)
    recorded = f"{list(entries)} {list(attempts)} {caplog.text}"
    for secret in PASSWORD, code, wrong, token, "my other password", "wrong box":
        assert secret not in recorded


def test_signing_in_and_out_of_the_admin_is_logged(manager):
    client, _ = admin_login("manager")
    client.post("/admin/logout/")
    assert not is_in(client)
    assert logged(manager.user) == ["signed_in", "signed_out"]
    how = StaffLog.objects.get(action="signed_in").after
    assert how == {"to": "admin", "with_code": False, "address": "127.0.0.1"}


@pytest.mark.parametrize("username", ["", "a\0b", "x" * 151, "\ufdfa" * 150, "%", "İ"])
def test_an_odd_username_is_turned_down_at_both_doors(db, username):
    assert api_login(username).status_code in (400, 401)
    assert admin_login(username)[1].context["form"].errors


@pytest.mark.parametrize("code", ["abc", "-1", "½", "9" * 16])
def test_an_odd_code_is_a_wrong_code(manager, code):
    Phone.enrolled(manager)
    assert problem(api_login("manager", otp=code)) == (401, "invalid_otp")
