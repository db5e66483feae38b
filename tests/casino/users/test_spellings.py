"""Names and passwords, however a keyboard sends them."""

import unicodedata
from unittest import mock

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher, make_password
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from casino.adminkit.references import list_url, page_url
from casino.players.models import Player
from casino.staff.models import StaffLog
from casino.usernames import fold
from casino.users.models import User
from tests.support.access import admin_login, api_login
from tests.support.pages import Seen
from tests.support.people import PASSWORD, accepted, problem, staff

COMPOSED = "mañana-grün-77"
DECOMPOSED = unicodedata.normalize("NFD", COMPOSED)
SAME_NAME = [
    ("kiran7", "kiran7 "),
    ("kiran7", "\N{LEFT-TO-RIGHT MARK}KIRAN7\N{NO-BREAK SPACE}"),
    ("İnş", "inş"),
    ("ışık", "IŞIK"),  # noqa: RUF001
    ("André", "andre\N{COMBINING ACUTE ACCENT}"),
    ("Straße", "STRASSE"),
    ("Σοφός", "ΣΟΦΌΣ"),
]


def register(cashier, username, password=PASSWORD):
    return cashier.request("POST", "players", {"username": username, "password": password})


@pytest.mark.parametrize("name", ["नवीन", "Иван", "முருகன்", "علي7", "小明", "a.b+c@d-e_f"])
def test_a_name_may_be_in_any_script(cashier, name):
    assert accepted(register(cashier, f" {name} "))["username"] == name
    assert accepted(api_login(name))["username"] == name


@pytest.mark.parametrize("name", ["a b", "a/b", "a😀", "a\N{ZERO WIDTH SPACE}b", "aعلي", " "])
def test_a_name_has_no_spaces_symbols_or_hidden_marks_and_one_direction(cashier, name):
    assert problem(register(cashier, name)) == (400, "invalid_username")


@pytest.mark.parametrize(("name", "typed"), SAME_NAME)
def test_one_folding_serves_sign_in_uniqueness_and_every_search(
    cashier, manager, admin_as, name, typed
):
    id = accepted(register(cashier, name))["id"]
    assert accepted(api_login(typed))["id"] == id
    assert problem(register(cashier, fold(typed))) == (409, "username_taken")
    assert [one["id"] for one in cashier.all("players", username=typed)] == [id]
    assert manager.get("reports/player-days", player=typed)["results"] == []
    for url in (reverse("admin:search_everything"), list_url(Player), list_url(StaffLog)):
        assert page_url(Player, id) in Seen(admin_as(manager), url, q=typed).links


def test_staff_sign_in_to_the_admin_by_any_spelling(db):
    staff("dealer", "İnş")
    assert admin_login("inş ")[1].wsgi_request.user.username == "İnş"


def test_accents_tell_names_apart(cashier):
    assert [register(cashier, name).status_code for name in ("andre", "andré")] == [201, 201]


@pytest.mark.parametrize("exists", [True, False])
def test_all_spellings_share_one_lock_out(cashier, exists):
    if exists:
        register(cashier, "İnş")
    for typed in ("İnş", "inş", "INŞ", "inş ", " İNŞ"):
        api_login(typed, "a wrong guess")
    assert problem(api_login("inş")) == (401, "locked_out")


@given(st.text(st.characters(categories=["L", "N"]), max_size=8))
def test_a_name_folds_as_its_stored_and_decomposed_forms_do(name):
    assert {fold(unicodedata.normalize(form, name)) for form in ("NFD", "NFKC")} == {fold(name)}


def test_a_new_name_is_folded_when_it_is_saved(asha):
    asha.user.username = "Aşa"
    asha.user.save(update_fields=["username"])
    assert User.objects.named("AŞA").get() == asha.user


@pytest.mark.parametrize(
    ("chosen", "sent"),
    [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED), ("two\N{NO-BREAK SPACE}words", "two words")],
)
def test_a_password_matches_however_it_is_composed(cashier, chosen, sent):
    register(cashier, "meera", chosen)
    assert api_login("meera", sent).status_code == 200
    for wrong in ("manana-grun-77", sent.upper(), f"{sent} "):
        assert problem(api_login("meera", wrong)) == (401, "invalid_credentials")


@pytest.mark.parametrize(
    ("hashed", "sent"),
    [
        (DECOMPOSED, DECOMPOSED),
        (DECOMPOSED, COMPOSED),
        (COMPOSED, DECOMPOSED),
        (f"{COMPOSED}\N{NO-BREAK SPACE}\t{DECOMPOSED}",) * 2,
    ],
)
def test_a_password_that_was_hashed_as_typed_still_works(asha, hashed, sent):
    User.objects.filter(pk=asha.id).update(password=make_password(hashed))
    assert api_login("asha", sent).status_code == 200


def test_an_unknown_name_costs_as_many_hashes_as_a_wrong_password(asha):
    def hashes(name):
        encode = MD5PasswordHasher.encode
        with mock.patch.object(MD5PasswordHasher, "encode", autospec=True) as counted:
            counted.side_effect = encode
            api_login(name, COMPOSED)
        return counted.call_count

    assert hashes("asha") == hashes("nobody") == 2


def test_upgrading_keeps_names_that_fold_alike_and_names_that_are_refused_today(cashier):
    old_names = ["Straße", "strasse", "sıla", "Sila", "7علي", "aعلي"]  # noqa: RUF001
    loader = MigrationLoader(connection)
    [key] = (key for key in loader.graph.nodes if key[1].endswith("_folded_names"))
    migration, before = loader.graph.nodes[key], loader.project_state(key, at_end=False)
    ids = [accepted(register(cashier, f"old{n}"))["id"] for n in range(len(old_names))]
    connection.check_constraints()
    with connection.schema_editor() as editor:
        migration.unapply(before.clone(), editor)
    for id, name in zip(ids, old_names, strict=True):
        before.apps.get_model("users.User").objects.filter(pk=id).update(username=name)
    with connection.schema_editor() as editor:
        migration.apply(before, editor)

    for id, name in zip(ids, old_names, strict=True):
        for typed in (name, f"{name.lower()} "):
            assert accepted(api_login(typed))["id"] == id
    assert {one["id"] for one in cashier.all("players", username="STRASSE")} == set(ids[:2])
    assert problem(register(cashier, "STRAẞE")) == (409, "username_taken")
    for _ in range(5):
        api_login("strasse", "a wrong guess")
    assert problem(api_login("strasse")) == (401, "locked_out")
    assert api_login("Straße").status_code == 200
