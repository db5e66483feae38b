import pytest
from django.core.management import CommandError, call_command

from casino.settings import PASSWORD_HASHERS
from casino.users.management.commands import changepassword
from tests.support.access import admin_login, api_login, bearing, is_in, logged
from tests.support.people import PASSWORD, accepted, problem

NEW = "purple staple engine"
CHANGE = {"current_password": PASSWORD, "new_password": NEW}
RESET = {"new_password": NEW, "repeated": NEW, "reason": "Forgotten"}


def test_a_new_password_revokes_every_other_token(asha):
    other = accepted(api_login("asha"))["token"]
    assert asha.post("auth/password", **CHANGE) == {"tokens_revoked": 1}
    assert [bearing(token).status_code for token in (asha.token, other)] == [200, 401]
    assert [api_login("asha", word).status_code for word in (NEW, PASSWORD)] == [200, 401]


def test_a_retry_with_the_same_key_is_no_wrong_guess(asha):
    for _ in range(2):
        accepted(asha.request("POST", "auth/password", CHANGE, key="once"))
    assert [action for action in logged(asha.user) if action != "deposit"] == ["password_changed"]


def test_a_token_gives_no_free_guesses_at_the_password(asha):
    for _ in range(5):
        guess = CHANGE | {"current_password": "a wrong guess"}
        assert asha.refusal("auth/password", **guess) == (403, "wrong_password")
    assert asha.refusal("auth/password", **CHANGE) == (403, "locked_out")


@pytest.mark.parametrize("weak", ["short", "password123", "Ashwathama"])
def test_a_weak_password_is_refused(new_player, weak):
    player = new_player("ashwathama")
    assert player.refusal("auth/password", **CHANGE | {"new_password": weak}) == (
        400,
        "weak_password",
    )
    assert api_login("ashwathama").status_code == 200


def test_a_change_in_the_admin_ends_other_sessions_and_tokens(manager):
    (here, _), (elsewhere, _) = admin_login("manager"), admin_login("manager")
    page = "/admin/access/password/"
    assert "passwords differ" in here.post(page, CHANGE | {"repeated": "else"}).text
    here.post(page, CHANGE | {"repeated": NEW})
    assert (is_in(here), is_in(elsewhere)) == (True, False)
    assert bearing(manager.token).status_code == 401
    assert logged(manager.user)[-1] == "password_changed"


def test_a_cashier_resets_the_password_of_a_player_and_of_nobody_else(
    cashier, asha, manager, admin_as
):
    desk = admin_as(cashier)
    assert desk.post(f"/admin/access/players/{manager.id}/password/", RESET).status_code == 404
    desk.post(f"/admin/access/players/{asha.id}/password/", RESET)
    assert bearing(asha.token).status_code == 401
    assert api_login("asha", NEW).status_code == 200


def test_an_administrator_resets_any_password_but_their_own(administrator, dealer, admin_as):
    desk = admin_as(administrator)
    for person in administrator, dealer:
        desk.post(f"/admin/access/staff/{person.id}/password/", RESET)
    assert is_in(admin_login("dealer", NEW)[0])
    assert not is_in(admin_login("administrator", NEW)[0])


def test_the_command_line_resets_a_password_and_logs_it(administrator, monkeypatch):
    typed = iter([NEW, "a slip", NEW, NEW])
    monkeypatch.setattr(changepassword, "getpass", lambda prompt: next(typed))
    with pytest.raises(CommandError, match="differ"):
        call_command("changepassword", "administrator")
    call_command("changepassword", "administrator")
    assert logged(administrator.user) == ["password_reset"]
    assert problem(bearing(administrator.token)) == (401, "invalid_token")
    assert is_in(admin_login("administrator", NEW)[0])


def test_the_command_line_lifts_a_lock_out(administrator):
    for _ in range(5):
        api_login("administrator", "a wrong guess")
    call_command("unlock", "administrator")
    assert logged(administrator.user)[-2:] == ["locked_out", "unlocked"]
    assert is_in(admin_login("administrator")[0])


def test_outside_tests_a_password_is_stored_with_argon2id(new_player, settings):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    assert new_player("meera").user.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert api_login("meera").status_code == 200
