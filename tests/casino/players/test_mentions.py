from datetime import date

import pytest

from casino.cases import casework
from casino.cases.models import CaseKind
from casino.players.adjustments import request_adjustment
from casino.players.mentioning import cut_out
from casino.players.models import Note, Player
from casino.players.protection import floor_switch
from casino.players.records.notes import add_note
from casino.staff import approvals
from casino.staff.models import StaffLog
from casino.tables.baccarat.corrections import request_correction
from casino.tables.models import Deal
from casino.tables.rummy.separations import keep_apart
from casino.users.models import User
from ledger import cursors
from tests.support.evidence import faults
from tests.support.people import accepted

DETAILS = {"username": "meera", "external_id": "CRM-0417", "email": "zq@example.com"}


@pytest.fixture
def meera(cashier, manager, settings):
    settings.CASINO_RETAIN_DAYS = 0
    return Player.objects.get(pk=cashier.post("players", **DETAILS)["id"])


def erase(player, manager, how="post"):
    manager.post(f"players/{player.pk}/close", reason="Asked")
    return getattr(manager, how)(f"players/{player.pk}/erase", reason="Asked")


def holds(text, *tables):
    return any(cursors.fetch(f"SELECT FROM {t} t WHERE t::text ~* '{text}'") for t in tables)


def test_what_is_sealed_as_typed_names_nobody(baccarat, asha, meera, manager, second_manager):
    hers, theirs = f"Player {asha.id[-8:]}", f"Player {str(meera.pk)[-8:]}"
    baccarat.wager(asha, player=1000)
    deal = Deal.objects.get(id=baccarat.deal("2H 9S 3C KD"))
    cards = ["9S", "2H", "KD", "3C"]
    asked = request_correction(deal=deal, cards=cards, reason="Asha saw it", by=manager.user)
    approvals.approve(asked.id, by=second_manager.user, comment="ASHA is right")
    baccarat.do(manager, "rename", name="For crm-0417")
    baccarat.do(manager, "pause", reason="Asha's call, not meera's", note="(ZQ@example.com).")
    floor_switch.stop(reason="Ask zq@example.com", by=manager.user)

    paused = StaffLog.objects.get(action="table_pause")
    assert (paused.reason, paused.after["note"]) == (f"{hers}'s call, not meera's", f"({theirs}).")
    assert baccarat.row.name == f"For {theirs}"
    assert not holds("asha|crm-0417|zq@", "tables_event", "staff_stafflog", "staff_approval")
    assert faults() == []


def test_a_name_is_found_inside_a_joined_word(baccarat, asha, meera, manager, cashier):
    longer = cashier.post("players", username="crm-0417-b", external_id="b")["id"]
    hers, theirs, other = (f"Player {str(id)[-8:]}" for id in (asha.id, meera.pk, longer))
    baccarat.wager(asha, player=1000)
    for typed, sealed in {
        "VIP-asha": f"VIP-{hers}",
        "asha_table.asha": f"{hers}_table.{hers}",
        "Salon-CRM-0417_2": f"Salon-{theirs}_2",
        "Salon-crm-0417-b": f"Salon-{other}",
        "to-zq@example.com": f"to-{theirs}",
        "+1-natasha-crm-04170": "+1-natasha-crm-04170",
    }.items():
        baccarat.do(manager, "rename", name=typed)
        assert baccarat.row.name == sealed


def test_erasure_takes_what_is_filed_under_others_and_no_more(meera, asha, ravi, manager, as_owner):
    met, stranger, by = Player.objects.get(pk=asha.id), Player.objects.get(pk=ravi.id), manager.user
    keep_apart(player=met, rival=meera, reason="Twins", by=by)
    case = casework.open_case(CaseKind.COLLUSION, met, rival=meera)
    casework.close(case.id, outcome="cleared", reason="Quokka won fairly", by=by)
    add_note(player=met, text="Twins", by=by)
    add_note(player=met, text="Sister of Meera, in Quokka", by=by)
    for text in "Quokka: pays for ZQ@example.com.", "Some other meera", "See crm-04170":
        add_note(player=stranger, text=text, by=by)
    erase(meera, manager)
    assert not holds("Quokka", "ledger_privatetext")
    left = {note.text for note in Note.objects.all()}
    assert StaffLog.objects.get(action="kept_apart").reason == "(erased)"
    assert (left, faults()) == ({"(erased)", "Twins", "Some other meera", "See crm-04170"}, [])

    as_owner("DELETE FROM ledger_privatetext WHERE text = 'Some other meera'")
    assert ["no erasure accounts" in one.detail for one in faults()] == [True, True]


def test_a_retry_about_somebody_else_loses_the_text_and_still_acts_once(meera, asha, manager):
    def send(text):
        key = text.split()[0]
        return accepted(manager.request("POST", f"players/{asha.id}/notes", {"text": text}, key))

    naming, other = send('Pays for "zq@example.com"'), send("Likes tea")
    erase(meera, manager)
    assert send('Pays for "zq@example.com"') == naming | {"text": "(erased)"}
    assert (send("Likes tea"), Note.objects.count()) == (other, 2)


def test_a_text_that_is_still_needed_holds_erasure_up(meera, asha, manager, second_manager):
    terms = {"amount": 5, "currency": "INR", "reason": "Meant for crm-0417", "by": manager.user}
    asked = request_adjustment(player=Player.objects.get(pk=asha.id), **terms)
    case = asha.post("me/complaints", text="zq@example.com cheats")["id"]
    assert erase(meera, manager, "refusal") == (409, "request_pending")
    approvals.approve(asked.id, by=second_manager.user)
    assert erase(meera, manager, "refusal") == (409, "case_open")
    manager.post(f"cases/{case}/close", outcome="declined", reason="No", answer="No")
    erase(meera, manager)
    assert not holds("crm-0417|zq@", "ledger_privatetext", "ledger_transaction")
    assert faults() == []


@pytest.mark.parametrize(
    "spelling",
    ["\uff2deera", "me\u200bera", "Zoe", "NAIR", "crm 0417", "zq", "27/3/1988", "March 27th, 1988"],
)
def test_an_erasures_reason_loses_every_spelling(spelling):
    details = {"display_name": "Zoë Nair", "external_id": "CRM-0417", "email": "zq@example.com"}
    player = Player(user=User(username="meera"), date_of_birth=date(1988, 3, 27), **details)
    assert cut_out(f"Letter 27 from {spelling}.", player) == "Letter 27 from …."
