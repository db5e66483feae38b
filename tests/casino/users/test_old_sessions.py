import pytest

from casino.users import authenticators, passwords, staffing, tokens
from casino.users.models import User
from tests.support.access import Phone, admin_login, is_in
from tests.support.people import PASSWORD


def deactivate_and_reactivate(person, by):
    for active in (False, True):
        staffing.set_active(user=person.user, active=active, by=by, reason="Leave")


def reactivate_from_before_the_upgrade(person, by):
    User.objects.filter(pk=person.id).update(is_active=False)
    staffing.set_active(user=person.user, active=True, by=by, reason="Back")


def enrol_elsewhere_and_reset(person, by):
    Phone.enrolled(person)
    authenticators.reset(user=person.user, by=by, reason="Lost")


def reset_to_the_same_password(person, by):
    passwords.reset(user=person.user, new_password=PASSWORD, by=by, reason="Forgot")


def sign_out_everywhere(person, by):
    tokens.end_sessions(person.user)


@pytest.mark.parametrize(
    "happen",
    [
        deactivate_and_reactivate,
        reactivate_from_before_the_upgrade,
        enrol_elsewhere_and_reset,
        reset_to_the_same_password,
        sign_out_everywhere,
    ],
)
def test_a_browser_left_open_must_sign_in_again(happen, cashier, administrator, admin_as):
    old, anothers = admin_login("cashier")[0], admin_as(administrator)
    assert is_in(old)
    happen(cashier, administrator.user)
    assert not is_in(old)
    assert is_in(anothers)
    assert is_in(admin_login("cashier")[0])


def test_a_session_outlives_a_change_of_secret_key_only_if_it_was_live(cashier, settings):
    ended = admin_login("cashier")[0]
    tokens.end_sessions(cashier.user)
    live = admin_login("cashier")[0]
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "the next key"
    assert (is_in(live), is_in(ended)) == (True, False)
