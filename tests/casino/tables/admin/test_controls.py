from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.messages import get_messages
from django.db import connection

from casino.staff.models import StaffLog
from casino.tables.models import Deal
from tests.support.admin_forms import filled_in, said, send


def control(action, *tables):
    return f"/admin/tables/table/{action}/?" + "&".join(f"table={table.id}" for table in tables)


def test_a_bulk_action_does_what_it_can_and_names_the_rest(
    admin_as, manager, baccarat, rummy, new_rummy
):
    client, closed = admin_as(manager), new_rummy(name="Dark", opened=False)
    ticked = {"action": "pause", "_selected_action": [baccarat.id, rummy.id, closed.id]}
    url = client.post("/admin/tables/table/", ticked).url
    answer = said(send(client, url, reason="Fire drill"))
    assert answer.startswith("Paused Baccarat, Rummy. Dark was left as it is. The table is closed.")
    assert [table.row.status for table in (baccarat, rummy)] == ["paused", "paused"]
    assert StaffLog.objects.filter(action="table_pause", reason="Fire drill").count() == 2


def test_a_repeated_pause_does_not_undo_a_later_resume(admin_as, manager, rummy):
    client, url = admin_as(manager), control("pause", rummy)
    form = filled_in(client.get(url), reason="Spill")
    client.post(url, form)
    send(client, control("resume", rummy))
    client.post(url, form)
    assert rummy.row.status == "open"


def test_a_void_needs_a_reason_and_returns_the_stakes(admin_as, manager, baccarat, asha):
    baccarat.wager(asha, banker=1000)
    client, url = admin_as(manager), control("void", baccarat)
    assert client.get(url).context["rows"][0]["in_play"] == {"INR": 1000}
    assert "reason" in send(client, url, reason=" ").context["form"].errors
    assert asha.net == -1000
    send(client, url, reason="Card fell")
    assert asha.net == 0


def test_a_void_never_takes_a_deal_that_began_after_its_page_was_opened(
    admin_as, manager, baccarat
):
    client, url = admin_as(manager), control("void", baccarat)
    while_idle = filled_in(client.get(url), reason="Misdeal")
    baccarat.betting_deal()
    during_the_first = filled_in(client.get(url), reason="Misdeal")
    baccarat.deal("9S 9H KD QC")
    later = baccarat.betting_deal()
    for form in (while_idle, during_the_first):
        assert "left as it is" in said(client.post(url, form, follow=True))
    assert Deal.objects.get(id=later).status == "running"


def test_the_switch_stops_new_play_at_every_table(admin_as, manager, baccarat, rummy, asha):
    client, slip = admin_as(manager), baccarat.slip(banker=100)
    home = send(client, "/admin/floor/stop/", reason="Regulator's order")
    assert "Allow new play" in home.text
    assert baccarat.refusal(asha, "wagers", **slip) == (409, "floor_stopped")
    assert rummy.refusal(asha, "join") == (409, "floor_stopped")
    send(client, "/admin/floor/restart/", reason="Order lifted")
    baccarat.do(asha, "wagers", **slip)
    assert asha.net == -100


def test_only_a_manager_controls_tables(admin_as, dealer, auditor, cashier, rummy):
    for person in (dealer, auditor, cashier):
        for url in (control("pause", rummy), "/admin/floor/stop/"):
            assert admin_as(person).post(url, {"reason": "Because"}).status_code == 403
    assert rummy.row.status == "open"


def test_two_clicks_that_arrive_together_act_once_and_get_one_answer(
    transactional_db, admin_as, manager, rummy
):
    clients, url = [admin_as(manager), admin_as(manager)], control("pause", rummy)
    form, together = filled_in(clients[0].get(url), reason="Spill"), Barrier(2)

    def click(client):
        together.wait()
        try:
            return [str(message) for message in get_messages(client.post(url, form).wsgi_request)]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(click, clients)) == [["Paused Rummy."]] * 2
    assert StaffLog.objects.filter(action="table_pause").count() == 1


@pytest.fixture
def paused_match(rummy, manager, asha, ravi):
    match_id = rummy.seat(asha, ravi)
    rummy.do(manager, "pause", reason="Power cut")
    return match_id


def test_closing_a_paused_table_says_that_its_clock_restarts_and_needs_a_choice(
    admin_as, manager, rummy, paused_match
):
    client, url = admin_as(manager), control("close", rummy)
    assert "Closing starts the clock again" in client.get(url).text
    assert "Choose what becomes of this match." in send(client, url, reason="Done").text
    assert rummy.row.deadline is None
    send(client, url, reason="Done", **{f"target_{rummy.id}": "play_on"})
    assert rummy.row.status == "closing"
    assert rummy.row.deadline


def test_a_paused_table_can_be_voided_and_closed_at_once(
    admin_as, manager, rummy, paused_match, asha, ravi
):
    client, url = admin_as(manager), control("close", rummy)
    form = filled_in(client.get(url), reason="Done", **{f"target_{rummy.id}": paused_match})
    for _ in range(2):
        assert said(client.post(url, form, follow=True)) == "Closing Rummy."
    assert (rummy.row.status, asha.net, ravi.net) == ("closed", 0, 0)


def test_a_table_paused_after_the_page_was_opened_is_not_closed_unawares(
    admin_as, manager, baccarat
):
    client, url = admin_as(manager), control("close", baccarat)
    baccarat.betting_deal()
    form = filled_in(client.get(url), reason="Done")
    baccarat.do(manager, "pause", reason="Spill")
    assert "Closing starts the clock again" in client.post(url, form).text
    assert baccarat.row.status == "paused"


def test_a_paused_table_with_only_waiting_seats_closes_without_a_choice(
    admin_as, manager, rummy, asha
):
    rummy.seat(asha)
    rummy.do(manager, "pause", reason="Spill")
    send(admin_as(manager), control("close", rummy), reason="Done")
    assert (rummy.row.status, asha.net) == ("closed", 0)


def test_a_program_stops_and_restarts_the_floor(manager, rummy, asha):
    assert manager.post("floor/stop", reason="Order") == {"is_stopped": True, "changed": True}
    assert manager.post("floor/stop", reason="Order") == {"is_stopped": True, "changed": False}
    assert manager.refusal("floor/restart", reason=" ")[0] == 400
    assert rummy.refusal(asha, "join") == (409, "floor_stopped")
    assert manager.post("floor/restart", reason="Lifted") == {"is_stopped": False, "changed": True}
