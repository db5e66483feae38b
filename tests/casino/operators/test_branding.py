"""Each operator's own name, logo, colours, help links and frame origins."""

import pytest

from casino.brand import Brand, Colours, HelpLink
from casino.staff.models import StaffLog
from tests.support.admin_forms import filled_in, send
from tests.support.evidence import faults
from tests.support.operators import Site
from tests.support.people import problem

ROUTE = "operators/acme/branding"
OWN = {
    "name": "Acme Cards",
    "logo": "https://acme.example/logo.svg",
    "colours": {"accent": "#ff9ecb"},
    "help_links": [{"label": "Call", "url": "tel:+15550100"}],
    "frame_origins": ["https://acme.example"],
}


@pytest.fixture
def acme(manager, settings):
    settings.CASINO_FRAME_ORIGINS = ["https://first.example"]
    settings.CASINO_BRAND = Brand(
        name="The House",
        colours=Colours(background="#140d1f"),
        help_links=(HelpLink("Help", "https://help.example/"),),
    )
    return Site(manager, "acme")


def framers(client, query=""):
    policy = client.get(f"/play{query}")["Content-Security-Policy"]
    return dict(one.split(" ", 1) for one in policy.split("; "))["frame-ancestors"]


def test_what_an_operator_has_not_set_is_the_sites(acme, manager, client):
    page = client.get("/play?operator=acme").text
    assert "<title>The House</title>" in page
    assert "https://help.example/" in page

    answer = manager.post(ROUTE, **OWN)
    assert answer == manager.get(ROUTE)
    page = client.get("/play?operator=ACME")
    for part in ("<title>Acme Cards</title>", "--gold:#ff9ecb;--room:#140d1f;", "tel:+15550100"):
        assert part in page.text
        assert part not in client.get("/play").text
    assert "img-src 'self' https://acme.example;" in page["Content-Security-Policy"]

    assert manager.post(ROUTE, name=None) == answer | {"name": None}
    assert "<title>The House</title>" in client.get("/play?operator=acme").text
    row = StaffLog.objects.filter(action="operator_branded").latest("id")
    assert (row.before, row.after) == ({"name": "Acme Cards"}, {"name": None})
    assert faults() == []


def test_no_operators_origins_may_frame_anothers_page(acme, manager, client):
    assert framers(client, "?operator=acme") == "'none'"
    manager.post(ROUTE, frame_origins=["https://acme.example"])
    assert framers(client, "?operator=acme") == "https://acme.example"
    assert framers(client) == framers(client, "?operator=operator") == "https://first.example"
    for code in ("bolt", "%00"):
        assert client.get(f"/play?operator={code}").status_code == 404
    assert acme.player("1001").get("me")["operator"] == "acme"
    assert acme.refusal(ROUTE, name="Mine")[0] == 403


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("name", "x" * 41, "1 to 40 characters"),
        ("logo", "javascript:alert(1)", "A logo is an address"),
        ("colours", {"accent": "red;}"}, "like #1a2b3c"),
        ("colours", {"background": "#ffffff"}, "hard to read"),
        ("help_links", [{"label": "Help", "url": "javascript:alert(1)"}], "starts with https://"),
        ("help_links", OWN["help_links"] * 9, "8 help links at most"),
        ("frame_origins", ["https://a.example; img-src *"], "An origin is like"),
    ],
)
def test_it_meets_the_checks_that_the_settings_do(acme, manager, field, value, told):
    answer = manager.request("POST", ROUTE, OWN | {field: value})
    assert problem(answer) == (400, "invalid")
    assert told in answer.text
    assert not any(manager.get(ROUTE).values())


def test_the_form_sets_it_shows_it_and_clears_it(acme, manager, admin_as):
    client, url = admin_as(manager), f"/admin/players/operator/{acme.record['id']}/branding/"
    assert "Write LABEL=ADDRESS" in send(client, url, help_links="https://a.example").text
    assert "starts with https://" in send(client, url, help_links="Help=a.example").text
    assert "hard to read" in send(client, url, panel="#ffffff").text
    stale = filled_in(client.get(url), name="Late")

    links, origins = "Call = tel:+15550100\r\n\r\n", " https://acme.example\r\n"
    typed = {"accent": "#ff9ecb", "help_links": links, "frame_origins": origins}
    send(client, url, name=OWN["name"], logo=OWN["logo"], **typed)
    saved = manager.get(ROUTE)
    assert saved == manager.post(ROUTE, **OWN)
    assert "has changed since you opened" in client.post(url, stale).text
    send(client, url)
    assert StaffLog.objects.filter(action="operator_branded").count() == 1

    send(client, url, **dict.fromkeys(client.get(url).context["form"].fields, ""))
    assert not any(manager.get(ROUTE).values())
