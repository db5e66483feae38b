from pkgutil import resolve_name

import pytest
from django.contrib import admin
from django.contrib.admin.exceptions import DisallowedModelAdminLookup
from django.contrib.auth import get_user_model

from casino.players.models import Player
from casino.staff.models import StaffLog
from casino.tables.models import Table
from games.baccarat.events import Shortfall


@pytest.fixture
def reader(auditor):
    return get_user_model().objects.get(pk=auditor.id)


def test_the_old_links_lead_to_the_same_pages(reader, asha, baccarat):
    links, url = resolve_name("games.staff.admin.links"), f"/admin/players/player/{asha.id}/change/"
    page = resolve_name("games.tables.admin.records:RecordPage")()
    page.request = type("Request", (), {"user": reader})
    assert links.record_url(reader, "players.player", asha.id) == url
    assert links.record_link(reader, "players.player", None, "a<") == "a<"
    linked = f'<a class="link" href="{url}">a</a>'
    assert links.record_link(reader, "players.player", asha.id, "a") == linked
    assert page.refer.player(asha.id, "a") == linked
    assert f"{baccarat.id}/change/" in page.refer.table(Table.objects.get())
    assert [label for label, _ in page.refer.play(None, asha.id)] == ["Match"]


def test_the_old_renderers_show_subjects_and_money(reader, asha, baccarat):
    entry = StaffLog.objects.get(action="table_create")
    [subject] = resolve_name("games.staff.admin.subjects:subjects_of")([entry], reader)
    assert (subject.table, ">Baccarat<" in subject.link) == (Table.objects.get(), True)
    changes = resolve_name("games.staff.admin.changes:changes_in")(entry, subject.table, reader)
    assert ("Minimum stake", "", "1.00 INR", False) in changes
    refer = resolve_name("games.tables.admin.references:References")(reader)
    labelled = resolve_name("games.tables.admin.values:LabelledValues")
    assert "2.50 INR" in labelled(Shortfall(player=asha.id, amount=250), subject.table, refer).html


def test_an_old_list_still_filters_by_djangos_means(rf, reader, asha, ravi, baccarat):
    def rows(model, list_filter, **parameters):
        base = resolve_name("games.staff.kit.lists:ReadOnlyAdmin")
        old = type("Old", (base,), {"list_filter": [list_filter]})(model, admin.site)
        request = rf.get("/", parameters)
        request.user = reader
        return list(old.get_changelist_instance(request).result_list)

    Player.objects.filter(pk=ravi.id).update(suspended=True)
    standing = resolve_name("games.players.admin.listing:StandingFilter")
    assert [str(player) for player in rows(Player, standing, status="suspended")] == ["ravi"]
    about = resolve_name("games.staff.admin.log:SubjectFilter")
    assert {entry.subject_type for entry in rows(StaffLog, about, about="table")} == {"table"}
    assert rows(Table, "game", game="rummy") == []
    with pytest.raises(DisallowedModelAdminLookup):
        rows(Table, "game", snapshot__contains="AS")
