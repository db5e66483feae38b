from itertools import chain

import pytest

from casino.home.menu import MENU
from tests.support.pages import Seen

ROLES = ["manager", "dealer", "cashier", "auditor", "administrator"]
PAGES = [page for entry in chain.from_iterable(MENU.values()) for page in entry.pages]


def menu_of(seen):
    groups = seen.response.context["sidebar_navigation"]
    return [item for group in groups for item in group["items"]]


@pytest.mark.parametrize("role", ROLES)
def test_every_page_that_a_role_may_open_is_in_its_menu_or_one_tab_away(
    admin_as, request, role, hub
):
    client = admin_as(request.getfixturevalue(role))
    pages = {page.link for page in PAGES}
    entries = {item["link"] for item in menu_of(Seen(client, "/admin/"))}
    offered = entries.union(*(Seen(client, link).links & pages for link in entries - {"/admin/"}))
    assert offered == {link for link in pages if client.get(link).status_code == 200}


def test_a_tab_keeps_its_entry_lit_and_leads_back(admin_as, cashier):
    seen = Seen(admin_as(cashier), "/admin/payments/provider/")
    assert [item["title"] for item in menu_of(seen) if item["active"]] == ["Payments"]
    assert "/admin/payments/payment/" in seen.links


def test_an_entry_is_named_for_the_one_page_that_a_role_may_open(admin_as, manager):
    titles = {item["title"] for item in menu_of(Seen(admin_as(manager), "/admin/"))}
    assert titles & {"Staff", "Lock-outs"} == {"Lock-outs"}


@pytest.mark.browser
def test_the_fullest_menu_fits_a_laptop_without_scrolling(page_as, administrator):
    page = page_as(administrator, viewport={"width": 1280, "height": 800})
    page.goto("/admin/")
    lines = page.locator("#nav-sidebar-apps li")
    lines.last.wait_for()
    assert lines.count() == sum(map(len, MENU.values()))  # so every other role's is shorter
    last, room = lines.last.bounding_box(), page.locator("#nav-sidebar-apps").bounding_box()
    assert last["y"] + last["height"] <= room["y"] + room["height"] <= 800
