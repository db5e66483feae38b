from casino.players.models import Player
from casino.players.registration import change_details
from tests.support.admin_forms import filled_in, said, send


def test_a_form_left_open_changes_only_what_was_typed(admin_as, cashier, asha):
    desk, url = admin_as(cashier), f"/admin/players/player/{asha.id}/details/"
    page = desk.get(url)
    shown = {f"initial-{name}": value for name, value in filled_in(page).items()}
    change_details(player=asha.user.player, by=cashier.user, verification="verified")
    desk.post(url, shown | filled_in(page, email="asha@example.com"))
    player = Player.objects.get(pk=asha.id)
    assert (player.email, player.verification) == ("asha@example.com", "verified")


def test_a_manager_closes_and_erases_and_no_page_names_the_player(
    admin_as, manager, new_player, settings
):
    settings.CASINO_RETAIN_DAYS = 0
    desk, url = admin_as(manager), f"/admin/players/player/{new_player('meera', 0).id}/"
    assert "must be closed first" in desk.get(f"{url}erase/").text
    send(desk, f"{url}close/", reason="meera asked")
    erased = send(desk, f"{url}erase/", reason="meera asked")
    assert said(erased) == "The player is erased."
    assert "Deposit</a>" not in erased.text
    for page in erased, desk.get("/admin/players/player/"), desk.get("/admin/staff/stafflog/"):
        assert page.status_code == 200 and "meera" not in page.text


def test_an_outside_id_finds_its_player(admin_as, cashier):
    id = cashier.post("players", external_id="crm-417")["id"]
    for url in "/admin/players/player/", "/admin/find/":
        assert id in admin_as(cashier).get(url, {"q": "crm-417"}, follow=True).text
