from typing import Annotated, Literal

from django import forms
from msgspec import Meta, Struct

from casino.adminkit.rule_fields import settings_of
from casino.staff.models import StaffLog
from casino.tables.models import Table
from games.baccarat.rules import BaccaratRules
from games.core.fields import Amount
from games.rummy.rules import RummyRules
from tests.support.admin_forms import filled_in, said, send

NEW_BACCARAT = "/admin/tables/table/add/baccarat/INR/"


def settings_url(table):
    return f"/admin/tables/table/{table.id}/settings/"


def test_an_untouched_form_gives_the_games_defaults_and_the_proposed_cap(admin_as, manager):
    for game, currency, rules in (
        ("baccarat", "KWD", BaccaratRules(max_exposure=9_600_000)),
        ("rummy", "JPY", RummyRules()),
    ):
        send(admin_as(manager), f"/admin/tables/table/add/{game}/{currency}/", name=game)
        table = Table.objects.get(name=game)
        assert (table.state.rules, table.currency, table.status) == (rules, currency, "closed")


def test_a_double_click_makes_one_table(admin_as, manager):
    client = admin_as(manager)
    form = filled_in(client.get(NEW_BACCARAT), name="Salon", max_stake="1,25,000")
    first, second = client.post(NEW_BACCARAT, form), client.post(NEW_BACCARAT, form)
    assert first.url == second.url
    assert Table.objects.get().state.rules.max_stake == 12_500_000
    assert "already sent" in client.post(NEW_BACCARAT, form | {"name": "Other"}).text
    assert Table.objects.count() == 1


def test_a_refused_form_can_be_put_right_and_sent_again(admin_as, manager):
    client = admin_as(manager)
    form = filled_in(client.get(NEW_BACCARAT), name="Generous", tie_pays=10)
    errors = client.post(NEW_BACCARAT, form).context["form"].errors
    assert "Set “Allow a negative house edge”" in errors["allow_negative_edge"][0]
    assert not Table.objects.exists()
    client.post(NEW_BACCARAT, form | {"allow_negative_edge": "on"})
    assert Table.objects.get().state.rules.tie_pays == 10


def test_the_house_edge_is_shown_before_anything_is_saved(admin_as, manager):
    client = admin_as(manager)
    page = client.get(NEW_BACCARAT)
    assert all(edge in page.text for edge in ("1.0579%", "1.2351%", "14.3596%", "10.3614%"))
    edited = client.post(NEW_BACCARAT, filled_in(page, tie_pays=9), headers={"HX-Request": "true"})
    assert "4.8440%" in edited.text
    assert not Table.objects.exists()


def test_a_change_of_settings_is_logged_with_who_why_before_and_after(admin_as, manager, baccarat):
    page = send(admin_as(manager), settings_url(baccarat), min_stake="5", reason="Busy night")
    entry = StaffLog.objects.get(action="table_rules")
    assert (entry.actor, entry.reason) == (manager.user, "Busy night")
    assert (entry.before, entry.after) == ({"min_stake": 100}, {"min_stake": 500})
    assert ("Minimum stake", "1.00 INR", "5.00 INR") in page.context["settings"]


def test_a_stale_form_does_not_undo_somebody_elses_change(admin_as, manager, rummy):
    client = admin_as(manager)
    stale = filled_in(client.get(settings_url(rummy)), deals=3, reason="Longer")
    assert "Saved" in said(send(client, settings_url(rummy), seats=6, reason="Wider"))
    assert "Somebody changed these settings" in client.post(settings_url(rummy), stale).text
    assert (rummy.row.state.rules.seats, rummy.row.state.rules.deals) == (6, 2)


def test_a_third_games_rules_become_a_form_with_no_admin_code():
    class WheelRules(Struct):
        zeros: Literal[1, 2] = 1
        cap: Annotated[Amount, Meta(title="Table cap")] | None = None
        wheel_name: str = "Main"

    fields = {setting.name: setting.field("USD") for setting in settings_of(WheelRules)}
    form = type("WheelForm", (forms.Form,), fields)({"zeros": "2", "cap": "1,000"})
    assert [field.label for field in form] == ["Zeros", "Table cap", "Wheel name"]
    assert form.is_valid()
    assert form.cleaned_data == {"zeros": 2, "cap": 100_000, "wheel_name": ""}


def test_settings_that_do_not_fit_are_explained_in_the_forms_words_and_money(admin_as, manager):
    client = admin_as(manager)
    form = filled_in(client.get(NEW_BACCARAT), name="Salon", min_stake="₹1,50,000")
    [error] = client.post(NEW_BACCARAT, form).context["form"].errors["max_stake"]
    assert error.startswith("“Maximum stake” is 10,000.00 INR, below 1,50,000.00 INR")
