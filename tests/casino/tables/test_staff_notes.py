from casino.staff.models import StaffLog
from casino.tables.models import Event
from games.core.commands import ChangeRules, Void
from tests.support.admin_forms import send

NOTE = "Seat two may be colluding"


def notes():
    noted = StaffLog.objects.filter(after__has_key="note")
    return {row.action: (row.reason, row.after["note"]) for row in noted}


def test_a_note_reaches_the_staff_log_and_nothing_that_players_read(baccarat, manager, asha):
    baccarat.wager(asha, banker=1000)
    actions = ("pause", "resume", "void", "rules", "close", "open")
    for action in actions:
        settings = {"tie_pays": 9} if action == "rules" else {}
        answer = baccarat.do(manager, action, reason="A break", note=NOTE, **settings)
        assert NOTE not in str(answer)
    assert notes() == {f"table_{action}": ("A break", NOTE) for action in actions}
    assert "A break" in str(baccarat.events(asha))
    assert NOTE not in str([list(Event.objects.values()), baccarat.row.snapshot])


def test_a_note_has_a_limit(baccarat, manager):
    assert baccarat.refusal(manager, "pause", note="x" * 501) == (400, "max_length")


def test_the_forms_say_who_reads_what(baccarat, manager, admin_as):
    baccarat.betting_deal()
    desk, typed = admin_as(manager), {"reason": "A break", "note": NOTE}
    for action in ("pause", "void"):
        url = f"/admin/tables/table/{action}/?table={baccarat.id}"
        page = desk.get(url).text
        assert "Players can read this" in page
        assert "Players never see it" in page
        send(desk, url, **typed)
    send(desk, f"/admin/tables/table/{baccarat.id}/settings/", tie_pays=9, **typed)
    assert notes() == {f"table_{one}": ("A break", NOTE) for one in ("pause", "void", "rules")}


def test_a_note_takes_no_older_arguments_place():
    assert (Void("Why", "deal").target, ChangeRules("Why", {"a": 1}).changes) == ("deal", {"a": 1})
