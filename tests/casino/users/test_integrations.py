import copy
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission

from casino.api.models import IdempotencyKey
from casino.staff.models import StaffLog
from casino.tables.actors import actor_for
from casino.users import integrations, staffing, tokens
from casino.users.models import Token
from casino.users.scopes import SCOPES, permissions_in
from games.core.actors import Power
from games.core.refusals import Forbidden
from tests.support.access import Phone, admin_login, bearing, logged
from tests.support.people import PASSWORD, staff

ISSUE = "/admin/access/tokens/add/"
FORM = {"name": "Lobby screen", "scopes": ["watch"], "days": 30}


def desk_of(person):
    return admin_login(person.user.username, otp=Phone.enrolled(person).code())[0]


def integration(person, *scopes):
    """The same person, calling with a new token."""
    system = copy.copy(person)
    system.token = desk_of(person).post(ISSUE, FORM | {"scopes": scopes}).context["secret"]
    return system


def test_a_token_is_shown_once_and_stored_nowhere(manager):
    desk = desk_of(manager)
    page = desk.post(ISSUE, FORM | {"nonce": "one"})
    secret = page.context["secret"]
    assert secret in page.text
    assert "no-store" in page["Cache-Control"]
    assert bearing(secret).status_code == 200

    again = desk.post(ISSUE, FORM | {"nonce": "one"}, follow=True)
    assert "Lobby screen" in again.text
    assert Token.objects.of_integrations().count() == 1
    stored = [list(model.objects.values()) for model in (Token, IdempotencyKey, StaffLog)]
    assert secret not in f"{again.text} {stored} {dict(desk.session)}"


def test_a_password_alone_issues_no_token(manager, admin_as):
    assert "Set up your authenticator" in admin_as(manager).post(ISSUE, FORM).text
    assert not Token.objects.of_integrations().exists()


def test_a_scope_narrows_even_an_administrator(administrator, asha):
    till = integration(administrator, "cash_desk")
    till.post(f"players/{asha.id}/deposits", amount=500, currency="INR")
    assert asha.net == 500
    assert till.refusal("tables", name="T", game="rummy", currency="INR")[0] == 403
    assert actor_for(tokens.live_user(tokens.digest_of(till.token))).powers == set()


def test_nobody_passes_on_what_they_may_not_do(manager):
    page = desk_of(manager).post(ISSUE, FORM | {"scopes": ["cash_desk"]})
    assert "scopes" in page.context["form"].errors
    manager.user.otp_device = object()
    with pytest.raises(Forbidden, match="that you may do"):
        integrations.issue(name="Till", scopes=["cash_desk"], days=1, by=manager.user)


def test_a_token_loses_what_its_issuer_loses(manager, administrator):
    digest = tokens.digest_of(integration(manager, "run_tables").token)
    assert actor_for(tokens.live_user(digest)).powers == {Power.MANAGE, Power.OVERSEE}
    staffing.set_roles(user=manager.user, roles=["cashier"], by=administrator.user, reason="Moved")
    assert actor_for(tokens.live_user(digest)).powers == set()


def test_a_token_is_its_issuer_and_so_never_a_second_person(manager):
    token = integration(manager, "run_tables").token
    assert tokens.live_user(tokens.digest_of(token)) == manager.user


def test_scopes_name_real_permissions_and_none_that_approves_or_grants(db):
    known = {f"{p.content_type.app_label}.{p.codename}" for p in Permission.objects.all()}
    assert permissions_in(SCOPES) <= known
    assert not [name for name in permissions_in(SCOPES) if "users." in name or "approv" in name]


def test_an_integration_cannot_change_the_password_and_outlives_a_change(manager):
    screen = integration(manager, "watch")
    change = {"current_password": PASSWORD, "new_password": "purple staple engine"}
    assert screen.refusal("auth/password", **change) == (403, "permission_denied")
    manager.post("auth/password", **change)
    for _ in range(tokens.MAX_SIGN_INS):
        tokens.issue_token(manager.user)
    assert bearing(screen.token).status_code == 200


def test_any_manager_revokes_a_token(manager, admin_as):
    screen = integration(manager, "watch")
    token, desk = Token.objects.of_integrations().get(), admin_as(staff("manager"))
    for _ in range(2):
        page = desk.post(f"/admin/access/tokens/{token.pk}/revoke/", {"reason": "Old"}, follow=True)
    assert "Revoked" in page.text
    assert bearing(screen.token).status_code == 401
    assert tokens.still_live([token.digest]) == set()
    assert logged(token) == ["token_issued", "token_revoked"]


def test_an_integration_can_revoke_itself(manager):
    screen = integration(manager, "watch")
    screen.request("POST", "auth/logout")
    assert bearing(screen.token).status_code == 401
    assert logged(Token.objects.of_integrations().get()) == ["token_issued", "token_revoked"]


def test_deactivating_the_issuer_revokes_their_tokens_for_good(manager, administrator):
    screen = integration(manager, "watch")
    for active in False, True:
        staffing.set_active(user=manager.user, active=active, by=administrator.user, reason="Leave")
        assert {bearing(token).status_code for token in (screen.token, manager.token)} == {401}


def test_an_issuer_has_few_tokens_and_no_two_of_one_name(manager, monkeypatch):
    monkeypatch.setattr(integrations, "MAX_PER_ISSUER", 1)
    desk = desk_of(manager)
    desk.post(ISSUE, FORM)
    assert "live token called" in desk.post(ISSUE, FORM).text
    assert "Revoke one" in desk.post(ISSUE, FORM | {"name": "Another"}).text


def replace_url(token):
    return f"/admin/access/tokens/{token.pk}/replace/"


def test_a_successor_has_the_same_name_and_the_old_token_works_for_the_overlap(manager):
    desk = desk_of(manager)
    first = desk.post(ISSUE, FORM).context
    old = first["token"]
    page = desk.post(replace_url(old), {"days": 60})
    new = page.context["token"]
    assert (new.name, new.scopes, new.user) == (old.name, old.scopes, old.user)
    assert [bearing(one["secret"]).status_code for one in (first, page.context)] == [200, 200]
    old.refresh_from_db()
    assert abs(old.expires_at - new.created_at - timedelta(hours=24)) < timedelta(seconds=5)
    assert logged(old) == ["token_issued", "token_replaced"]

    listed = desk.get("/admin/access/tokens/").text
    assert (replace_url(new) in listed, replace_url(old) in listed) == (True, False)
    assert "replaced already" in desk.post(replace_url(old), {"days": 60}).text
    assert Token.objects.of_integrations().count() == 2


def test_replacing_neither_lengthens_a_life_nor_counts_against_the_limit(manager, monkeypatch):
    monkeypatch.setattr(integrations, "MAX_PER_ISSUER", 2)
    desk = desk_of(manager)
    old = desk.post(ISSUE, FORM | {"days": 1}).context["token"]
    desk.post(replace_url(old), {"days": 60})
    assert Token.objects.get(pk=old.pk).expires_at == old.expires_at
    other = desk.post(ISSUE, FORM | {"name": "Till"}).context["token"]
    assert desk.post(replace_url(other), {"days": 60}).context["secret"]


def test_only_its_issuer_replaces_a_token_and_only_while_it_is_live(manager, second_manager):
    desk = desk_of(manager)
    old = desk.post(ISSUE, FORM).context["token"]
    assert "Only manager" in desk_of(second_manager).post(replace_url(old), {"days": 1}).text
    integrations.revoke(token=old, by=manager.user, reason="Leaked")
    assert "no longer live" in desk.post(replace_url(old), {"days": 1}).text
    assert Token.objects.of_integrations().count() == 1
