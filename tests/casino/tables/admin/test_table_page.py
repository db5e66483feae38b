import re

import pytest
from playwright.sync_api import expect

from casino.tables.models import Table, Wager
from casino.tables.registry import game_named


def page_url(table_id):
    return f"/admin/tables/table/{table_id}/change/"


def test_a_live_hand_is_on_no_table_page_even_for_a_superuser(
    admin_as, administrator, rummy, asha, ravi
):
    rummy.seat(asha, ravi)
    desk = admin_as(administrator)
    page = desk.get(page_url(rummy.id))
    assert page.context["board"].hand == ()
    face_up = re.findall(r'class="playing-card (?!back)', page.text)
    assert len(face_up) == 2  # the open card and the cut card
    assert "snapshot" not in page.text.lower()
    for spelling in (rummy.id.upper(), rummy.id.replace("-", "")):
        assert desk.get(page_url(spelling), follow=True).status_code == 404


def test_the_live_part_is_sent_again_only_when_the_table_has_changed(
    admin_as, manager, baccarat, asha
):
    client, url = admin_as(manager), page_url(baccarat.id)
    seen = {"X-Revision": re.search(r'data-revision="(.*?)"', client.get(url).text)[1]}
    assert client.get(url, headers=seen).status_code == 204
    baccarat.wager(asha, tie=12_300)
    assert "Tie<b>123.00</b>" in client.get(url, headers=seen).text


def test_a_table_offers_only_what_this_person_can_do_now(admin_as, manager, auditor, baccarat):
    def offered(person):
        page = admin_as(person).get(page_url(baccarat.id))
        return [control.label for control, _ in page.context["controls"]]

    assert offered(manager) == ["Pause", "Close"]
    baccarat.betting_deal()
    assert offered(manager) == ["Pause", "Close", "Void"]
    assert offered(auditor) == []


def test_a_game_with_no_board_of_its_own_gets_a_plain_one(admin_as, manager, rummy, monkeypatch):
    monkeypatch.setattr(game_named("rummy"), "name", "third")
    assert "<dt>Phase</dt><dd>waiting</dd>" in admin_as(manager).get(page_url(rummy.id)).text


@pytest.mark.browser
def test_a_manager_creates_opens_pauses_and_voids_a_table(page_as, manager, asha):
    page = page_as(manager)

    def confirm(action, reason):
        page.get_by_role("link", name=action, exact=True).click()
        expect(page.get_by_label("Reason")).to_be_focused()
        page.keyboard.type(reason)
        page.get_by_role("button", name=action, exact=True).dblclick()

    page.goto("/admin/")
    page.get_by_role("link", name="New table").click()
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Name").fill("Salon <b>1</b>")
    page.locator("#id_max_stake").fill("1.250")
    page.get_by_role("button", name="Create table").click()
    expect(page.get_by_text("is not a clear amount")).to_be_visible()
    page.locator("#id_max_stake").fill("1,250")
    page.get_by_label("Tie pays").fill("9")
    expect(page.locator("#edges")).to_contain_text("4.8440%")
    page.get_by_label("Either pair").check()
    expect(page.locator("#edges")).to_contain_text("13.7099%")
    page.get_by_role("button", name="Create table").dblclick()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Salon <b>1</b>")

    confirm("Open", "Evening shift")
    expect(page.get_by_text("betting is open")).to_be_visible()
    route = f"tables/{Table.objects.get().id}"
    slip = [{"spot": "banker", "amount": 2500}]
    asha.post(f"{route}/wagers", deal_id=asha.get(route)["deal_id"], wagers=slip)
    expect(page.locator(".spots")).to_contain_text("25.00")
    expect(page.locator(".exposure")).to_contain_text("Exposure25.00 INR")

    confirm("Pause", "A dispute")
    expect(page.get_by_text("Clock stopped")).to_be_visible()
    confirm("Void", "Upheld")
    expect(page.get_by_text("Voided play at Salon").first).to_be_visible()
    assert (Wager.objects.get().status, asha.net) == ("void", 0)


def test_a_tables_links_list_its_own_deals_wagers_and_events(
    admin_as, manager, baccarat, new_baccarat, asha
):
    for table in (baccarat, new_baccarat()):
        table.wager(asha, banker=1000)
    client = admin_as(manager)
    page = client.get(page_url(baccarat.id)).text
    for kind in ("deal", "wager", "event"):
        link = f"/admin/tables/{kind}/?table={baccarat.id}"
        assert link in page
        rows = client.get(link).context["cl"].result_list
        assert {str(row.table_id) for row in rows} == {str(baccarat.id)}
