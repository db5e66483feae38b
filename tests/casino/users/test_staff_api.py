import copy
from datetime import timedelta

import pytest

from casino.api.kept_answers import opened
from casino.api.models import IdempotencyKey
from casino.staff.models import StaffLog
from casino.users import tokens
from casino.users.models import Token, User
from casino.users.scopes import SCOPES
from tests.support.access import Phone, admin_login, bearing, is_in, logged
from tests.support.people import PASSWORD, problem

NEW_PASSWORD = "purple staple engine"


def mint(person, *scopes, name="Till", days=1):
    terms = {"scopes": [*scopes], "operator_id": "operator" if "operator_site" in scopes else None}
    return tokens.mint(person.user, timedelta(days=days), name=name, **terms)


def program(person, *scopes):
    system = copy.copy(person)
    system.token = mint(person, *scopes)[1]
    return system


def keyed(client, person, route, **body):
    headers = {"Authorization": f"Bearer {person.token}", "Idempotency-Key": route}
    return client.post(f"/api/v1/{route}", body, "application/json", headers=headers)


def stored_for_retries():
    rows = IdempotencyKey.objects.all()
    return " ".join(f"{row.key} {opened(row.user_id, bytes(row.packed))}" for row in rows)


def test_a_member_is_added_moved_deactivated_and_brought_back(administrator, auditor):
    new = {"username": "dev", "full_name": "Dev Rao", "password": PASSWORD, "roles": ["dealer"]}
    added = administrator.post("staff", **new)
    route = f"staff/{added['id']}"
    assert (added["full_name"], added["roles"], added["enrolled"]) == ("Dev Rao", ["dealer"], False)
    assert auditor.get(route) == auditor.get("staff")["results"][0] == added
    moved = administrator.post(f"{route}/roles", roles=["cashier"], reason="Moved")
    assert moved["roles"] == ["cashier"]
    assert not administrator.post(f"{route}/deactivate", reason="Left")["active"]
    assert not is_in(admin_login("dev")[0])
    assert administrator.post(f"{route}/reactivate", reason="Back")["active"]
    assert is_in(admin_login("dev")[0])


def test_the_routes_keep_the_rules_of_the_pages(administrator, dealer, asha):
    own, theirs = f"staff/{administrator.id}", f"staff/{dealer.id}"
    for action, more in [
        ("roles", {"roles": ["cashier"]}),
        ("deactivate", {}),
        ("password", {"new_password": NEW_PASSWORD}),
        ("reset-authenticator", {}),
    ]:
        refuse = administrator.refusal
        assert refuse(f"{own}/{action}", reason="Why", **more) == (409, "own_account")
        assert refuse(f"{theirs}/{action}", reason=" ", **more) == (400, "reason_required")
        assert refuse(f"staff/{asha.id}/{action}", reason="Why", **more)[0] == 404
    assert refuse(f"{theirs}/roles", roles=["king"], reason="Why") == (400, "invalid_role")


def test_a_cashier_cannot_reach_a_member_by_the_route_for_players(cashier, manager):
    reset = {"new_password": NEW_PASSWORD, "reason": "Forgot"}
    assert cashier.refusal(f"players/{manager.id}/password", **reset)[0] == 404


def test_a_lost_authenticator_is_reset(administrator, manager):
    Phone.enrolled(manager)
    assert administrator.get(f"staff/{manager.id}")["enrolled"]
    reset = administrator.post(f"staff/{manager.id}/reset-authenticator", reason="Lost")
    assert (reset["enrolled"], bearing(manager.token).status_code) == (False, 401)


def test_no_stored_answer_holds_a_password(client, administrator, dealer, asha):
    reset = {"new_password": NEW_PASSWORD, "reason": "Forgot"}
    for route, body in [
        ("staff", {"username": "dev", "password": NEW_PASSWORD, "roles": ["dealer"]}),
        (f"staff/{dealer.id}/password", reset),
        (f"players/{asha.id}/password", reset),
    ]:
        first, again = (keyed(client, administrator, route, **body) for _ in range(2))
        assert (first.status_code < 300, again.json()) == (True, first.json())
    for user in User.objects.filter(username__in=["dev", "dealer", "asha"]):
        assert user.check_password(NEW_PASSWORD)
        assert user.password not in stored_for_retries()
    assert IdempotencyKey.objects.filter(user=administrator.user).count() == 3
    assert NEW_PASSWORD not in f"{stored_for_retries()} {list(StaffLog.objects.values())}"


def test_a_lock_out_is_listed_and_lifted(manager, dealer, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        admin_login("dealer", password="a wrong guess")
    [locked] = manager.get("lock-outs")["results"]
    assert (locked["id"], bool(locked["locked_until"])) == (dealer.id, True)
    lifted = manager.post(f"lock-outs/{dealer.id}/lift", reason="It was them")
    assert (lifted["locked_until"], manager.get("lock-outs")["results"]) == (None, [])
    assert is_in(admin_login("dealer")[0])


def test_tokens_are_listed_by_state_and_revoked(manager):
    mint(manager, "watch", name="Old", days=-1)
    mint(manager, "watch")
    mint(manager, "watch")
    leaked, secret = mint(manager, "watch", name="Screen")
    assert manager.post(f"tokens/{leaked.pk}/revoke", reason="Leaked")["state"] == "revoked"
    assert (bearing(secret).status_code, logged(leaked)) == (401, ["token_revoked"])
    states = [one["state"] for one in manager.get("tokens")["results"]]
    assert states == ["revoked", "live", "replaced", "expired"]
    sign_in = Token.objects.of_sign_ins().get(user=manager.user)
    assert manager.refusal(f"tokens/{sign_in.pk}/revoke", reason="Why")[0] == 404


def test_no_scope_touches_anybodys_access(administrator, dealer, asha):
    system, token = program(administrator, *SCOPES), mint(administrator, name="Screen")[0]
    for route in (
        "staff",
        f"staff/{dealer.id}/deactivate",
        f"players/{asha.id}/password",
        f"lock-outs/{asha.id}/lift",
        f"tokens/{token.pk}/revoke",
    ):
        assert system.refusal(route, reason="Why") == (403, "permission_denied")
    for route in ("staff", "lock-outs", "tokens"):
        assert problem(system.request("GET", route)) == (403, "permission_denied")


@pytest.mark.parametrize(
    ("scope", "body"),
    [
        ("notes", {"text": "Rang twice"}),
        ("adjustments", {"amount": 5, "currency": "INR", "reason": "Goodwill"}),
    ],
)
def test_a_new_route_takes_its_own_scope_and_no_other(administrator, asha, scope, body):
    route, others = f"players/{asha.id}/{scope}", SCOPES.keys() - {scope}
    assert program(administrator, *others).refusal(route, **body)[0] == 403
    assert program(administrator, scope).post(route, **body)["id"]
