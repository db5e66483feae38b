import pytest

from casino.staff.models import StaffLog
from casino.tables.rummy.models import Separation, Tier
from games.rummy.rules import RummyRules
from tests.support.admin_forms import filled_in


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"currency": "XYZ"},
        {"rules": {"seats": 7}},
        {"short_handed_seconds": 5},
        {"short_handed_seconds": 600, "rules": {"seats": 6}},
    ],
)
def test_a_tier_that_could_not_work_is_refused(wrong, manager):
    status, _ = manager.refusal("rummy/tiers", **{"name": "Low", "currency": "INR"} | wrong)
    assert (status, Tier.objects.count()) == (400, 0)


def test_a_tier_keeps_its_rules_and_logs_what_else_changes(tier, manager, asha):
    route = f"rummy/tiers/{tier.id}"
    assert manager.refusal(route, rules={"entry_fee": 1}) == (400, "unknown_field")
    manager.post(route, name="Penny")
    assert StaffLog.objects.get(action="tier_changed").after == {"name": "Penny"}
    assert [one["name"] for one in asha.all("rummy/tiers")] == ["Penny"]


def test_a_tiers_tables_clutter_no_list(tier, rummy, asha, ravi, manager, admin_as):
    table, staff = tier.seat(asha, ravi), admin_as(manager)
    assert [one["id"] for one in asha.all("tables")] == [rummy.id]
    assert [one["id"] for one in asha.all("tables", tier=tier.id)] == [table.id]
    for page in ("", "tables/table/", "reports/tables/", "staff/stafflog/"):
        text = staff.get(f"/admin/{page}").text
        assert (table.row.name in text, "Ticket for Low" in text) == (False, False), page
    assert "Ticket for Low" in staff.get("/admin/staff/stafflog/?about=ticket").text
    for page in (f"tables/table/{table.id}/change/", f"tables/deal/?table={table.id}"):
        assert table.row.name in staff.get(f"/admin/{page}").text


def test_reports_sum_a_tiers_tables(tier, asha, ravi, auditor, clock):
    tables = {tier.play(asha, ravi)[0].id for _ in range(2)}
    clock.advance(seconds=1)
    [by_tier], [by_table] = (auditor.all(f"reports/{slug}") for slug in ("tiers", "tables"))
    for row in (by_tier, by_table):
        assert (row["tier_id"], row["turnover"], row["rake"]) == (tier.id, 4000, 400)
        assert sum(one["amount"] for one in auditor.all(row["links"]["rake"])) == 400
    assert {row["table_id"] for row in auditor.all("reports/tables", tier=tier.id)} == tables


def test_staff_see_who_waits_and_plays(tier, asha, ravi, new_player, auditor, admin_as):
    tier.seat(asha, ravi)
    tier.queue(new_player("meera"))
    page = admin_as(auditor).get(f"/admin/rummy/tier/{tier.id}/change/").text
    waiting, playing = page.split("<h2>Playing</h2>")
    assert ("meera" in waiting, "asha" in playing, "ravi" in playing) == (True, True, True)


def test_a_manager_makes_and_closes_a_tier_in_the_admin(manager, admin_as):
    staff, options = admin_as(manager), {"name": "High", "min_seats": 2}
    rules = {name: getattr(RummyRules(), name) for name in RummyRules.__struct_fields__}
    staff.post("/admin/rummy/tier/add/INR/", rules | options | {"entry_fee": "50", "is_open": "on"})
    tier = Tier.objects.get()
    assert (tier.settings.entry_fee, tier.is_open) == (5000, True)
    staff.post(f"/admin/rummy/tier/{tier.id}/settings/", options)
    assert not Tier.objects.get().is_open


def test_a_manager_keeps_a_pair_apart_and_lets_them_meet(asha, ravi, manager, admin_as):
    staff, pair = admin_as(manager), {"player": "asha", "rival": "RAVI", "reason": "Kin"}
    unknown = staff.post("/admin/rummy/apart/add/", pair | {"rival": "nobody"})
    assert "No player has that username." in unknown.text
    assert "Named by staff" in staff.post("/admin/rummy/apart/add/", pair, follow=True).text
    staff.post(f"/admin/rummy/apart/{Separation.objects.get().id}/lift/", {"reason": "Cleared"})
    assert not Separation.objects.exists()
    assert StaffLog.objects.filter(action__endswith="kept_apart").count() == 2


def test_a_form_left_open_does_not_reopen_a_closed_tier(tier, manager, admin_as):
    staff, page = admin_as(manager), f"/admin/rummy/tier/{tier.id}/settings/"
    form = filled_in(staff.get(page), name="Penny")
    manager.post(f"rummy/tiers/{tier.id}", is_open=False)
    assert "This field is required" in staff.post(page, form | {"name": ""}).text
    staff.post(page, form)
    assert Tier.objects.values_list("name", "is_open").get() == ("Penny", False)


def test_a_program_keeps_a_pair_apart_lists_it_and_lifts_it(asha, ravi, manager):
    route, pair = "rummy/separations", {"player": asha.id, "rival": ravi.id, "reason": "Kin"}
    assert manager.refusal(route, **pair | {"rival": manager.id}) == (400, "unknown_player")
    made = manager.post(route, **pair)
    assert (manager.all(route), set(made["players"])) == ([made], {asha.id, ravi.id})
    manager.post(f"{route}/{made['id']}/lift", reason="Cleared")
    assert manager.all(route) == []


@pytest.mark.parametrize("name", [" LOW ", "L\u200bow", "Low\u3164", "Lo\ufe0fw", "Low\u2800"])
def test_no_two_tiers_have_a_name_that_reads_the_same(tier, manager, name):
    manager.post(f"rummy/tiers/{tier.id}", is_open=False)
    other = manager.post("rummy/tiers", name="High", currency="INR")["id"]
    assert manager.refusal("rummy/tiers", name=name, currency="INR") == (409, "name_taken")
    assert manager.refusal(f"rummy/tiers/{other}", name=name) == (409, "name_taken")
    assert manager.post(f"rummy/tiers/{tier.id}", name=name)["name"] == name.strip()
