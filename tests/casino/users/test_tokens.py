from datetime import timedelta

import pytest
from django.test import Client

from casino.tables.actors import actor_for
from casino.users import tasks, tokens
from casino.users.models import Token, User
from games.core.actors import Power
from ledger import sql
from tests.support.access import api_login, bearing
from tests.support.people import accepted, problem

AGO = timedelta(seconds=-1)


def test_a_token_expires(asha):
    assert problem(bearing(tokens.issue_token(asha.user, AGO))) == (401, "token_expired")


def test_signing_out_ends_that_token_and_no_other(asha):
    other = accepted(api_login("asha"))["token"]
    assert asha.request("POST", "auth/logout").status_code == 204
    assert problem(bearing(asha.token)) == (401, "invalid_token")
    assert bearing(other).status_code == 200


def test_an_eleventh_sign_in_ends_the_one_nearest_its_expiry(asha, ravi):
    lasting = tokens.issue_token(asha.user, timedelta(days=365))
    later = [accepted(api_login("asha"))["token"] for _ in range(9)]
    assert bearing(asha.token).status_code == 401
    assert {bearing(token).status_code for token in [lasting, *later, ravi.token]} == {200}


def test_the_database_holds_nothing_that_signs_in(asha):
    row = Token.objects.filter(user=asha.user).values().get()
    assert asha.token.removeprefix(tokens.PREFIX) not in str(row)
    assert bearing(row["digest"]).status_code == 401


@pytest.mark.parametrize(
    "header",
    ["Bearer", "Bearer ", "Token {}", "{}", "Bearer {} x", "Bearer é", "Bearer \0", "x" * 9000],
    ids=lambda header: ascii(header[:12]),
)
def test_a_malformed_header_is_a_401(asha, header):
    response = Client().get("/api/v1/me", headers={"Authorization": header.format(asha.token)})
    assert problem(response) == (401, "invalid_token")
    assert response["WWW-Authenticate"] == "Bearer"


def test_one_statement_says_who_is_playing(asha, monkeypatch, django_assert_num_queries):
    statements, run = [], sql.run
    monkeypatch.setattr(sql, "run", lambda *args: statements.append(args[0]) or run(*args))
    with django_assert_num_queries(0):
        user = tokens.live_user(tokens.digest_of(asha.token))
        assert actor_for(user).powers == {Power.PLAY}
        assert (str(user.player), user.has_perm("tables.view_deal")) == ("asha", False)
    assert [statement.split()[0] for statement in statements] == ["SELECT"]


def test_streams_learn_which_tokens_are_live(asha, ravi, manager):
    secrets = [asha.token, ravi.token, manager.token, tokens.issue_token(asha.user, AGO), "unknown"]
    digests = [tokens.digest_of(secret) for secret in secrets]
    ravi.request("POST", "auth/logout")
    User.objects.filter(username="manager").update(is_active=False)
    assert tokens.still_live(digests) == {digests[0]}
    assert [tokens.live_user(digest) for digest in digests] == [asha.user, None, None, None, None]


def test_an_expired_token_is_forgotten_after_a_week(asha):
    old, recent = (tokens.issue_token(asha.user, timedelta(days=-days)) for days in (8, 6))
    tasks.forget_expired()
    assert problem(bearing(old)) == (401, "invalid_token")
    assert problem(bearing(recent)) == (401, "token_expired")
    assert bearing(asha.token).status_code == 200
