from casino.tables.models import Table
from ledger.short_ids import short_id
from tests.support.admin_forms import filled_in, said, send
from tests.support.pages import Seen


def rename_url(table):
    return f"/admin/tables/table/{table.id}/rename/"


def test_the_admin_gives_no_table_another_ones_name(admin_as, manager, rummy, new_rummy):
    client = admin_as(manager)
    new_rummy(name="High Stakes", opened=False)
    for url in (rename_url(rummy), "/admin/tables/table/add/rummy/INR/"):
        [error] = send(client, url, name="high  STAKES").context["form"].errors["name"]
        assert error.startswith("A table that is closed is called High Stakes.")
    assert sorted(Table.objects.values_list("name", flat=True)) == ["High Stakes", "Rummy"]
    assert said(send(client, rename_url(rummy), name="RUMMY")) == "Renamed Rummy to RUMMY."


def test_an_old_form_does_not_undo_a_later_rename(admin_as, manager, rummy):
    client = admin_as(manager)
    form = filled_in(client.get(rename_url(rummy)), name="Mine")
    rummy.do(manager, "rename", name="Theirs")
    assert "Somebody renamed this table Theirs" in client.post(rename_url(rummy), form).text
    assert rummy.row.name == "Theirs"


def test_staff_can_tell_tables_of_one_name_apart(admin_as, administrator, new_baccarat, asha):
    table, twin = new_baccarat(name="Salon"), new_baccarat(name="salon")
    table.wager(asha, banker=1000)
    client, label = admin_as(administrator), f"Salon ({short_id(table.id)})"
    urls = [
        *(f"/admin/tables/{kind}/" for kind in ("table", "deal", "wager", "event")),
        "/admin/",
        "/admin/dealer/",
        f"/admin/dealer/{table.id}/",
        f"/admin/tables/table/void/?table={table.id}",
        f"/admin/tables/deal/{table.betting_deal()}/change/",
        f"/admin/players/player/{asha.id}/change/",
        "/admin/staff/stafflog/",
    ]
    assert [url for url in urls if label not in Seen(client, url).whole] == []
    twin.do(twin.manager, "rename", name="Terrace")
    assert [url for url in urls if label in Seen(client, url).whole] == []


def test_an_invisible_character_does_not_make_a_name_another(new_baccarat, manager, admin_as):
    new_baccarat(name="Salon")
    page = send(
        admin_as(manager), "/admin/tables/table/add/baccarat/INR/", name="Sa\u200blon\u3164"
    )
    assert "is called Salon" in page.text
    twin = new_baccarat(name="Salon\u2060")
    assert f"({twin.id[-8:]})" in admin_as(manager).get("/admin/tables/table/").text
