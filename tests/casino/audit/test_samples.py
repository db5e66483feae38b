"""A sample: drawn as the manual says, and with verdicts that fail when history is wrong."""

import csv
import hashlib
import io
import json

import openpyxl
import pytest
from msgspec import convert
from msgspec.structs import replace

from casino import days
from casino.adminkit.references import page_url
from casino.audit.samples import tracing
from casino.audit.samples.drawing import Asked, draw
from casino.books.samples import workbook
from casino.evidence.tree import head
from casino.jobs import running
from casino.tables.models import Deal
from casino.tables.storage import keyframes
from games.baccarat.cards.payouts import pay_all
from games.baccarat.cards.shoe import shuffled_shoe
from games.baccarat.play import decider
from games.rummy.play import deck
from games.rummy.play.deck import lay_out
from tests.support.evidence import event_of, give_the_deal_to_player, rewrite
from tests.support.pages import Seen
from tests.support.people import problem
from tests.support.transparency import judged

SEED = "35142 66213 41526 33614"


def asking(**changes):
    today = str(days.today())
    checkpoint = changes.pop("checkpoint", None) or str(head.covering_everything())
    return {"first_day": today, "last_day": today, "checkpoint": checkpoint, "seed": SEED} | changes


def verdicts(auditor, asked):
    """For each deal, its verdict and the checks that it fails."""
    deals = auditor.get("evidence/sample", **asked)["deals"]
    return {one["id"]: (one["verdict"], {f["check"] for f in one["findings"]}) for one in deals}


def sheets_of(response):
    book = openpyxl.load_workbook(io.BytesIO(b"".join(response.streaming_content)))
    rows = {sheet.title: list(sheet.values) for sheet in book}
    named = {name: [dict(zip(r[0], one, strict=True)) for one in r[1:]] for name, r in rows.items()}
    return book, named | {"Summary": {one[0]: one[1] for one in rows["Summary"]}}


def drawn_by_the_manual(deals_csv, checkpoint, seed, count):
    """docs/samples.md, "Draw it again", with only the standard library."""
    _, size, root, *_ = checkpoint.split("\n")
    rows = csv.DictReader(io.StringIO(deals_csv.decode("utf-8-sig")))
    ids = [row["Deal"] for row in rows if row["Log place"] and int(row["Log place"]) <= int(size)]
    texts = {"\n".join(["casino-sample-1", root, seed, id]): id for id in ids}
    lots = sorted((hashlib.sha256(text.encode()).hexdigest(), id) for text, id in texts.items())
    return len(ids), lots[:count]


def test_anybody_can_draw_it_again_however_play_goes_on(played, manager, auditor):
    for _ in range(3):
        played.baccarat.deal("9S 9H KD QC")
    played.baccarat.betting_deal()
    head.covering_everything()
    checkpoint = auditor.request("GET", "evidence/checkpoint").content.decode()
    played.baccarat.clock.advance(seconds=1)
    played.baccarat.deal("8S 9H KD QC")
    give_the_deal_to_player(played, manager)
    head.covering_everything()

    deals_csv = b"".join(auditor.request("GET", "reports/deals/csv").streaming_content)
    as_saved = "\ufeff" + checkpoint.replace("\n", "\r\n")
    for seed, text in ((SEED, checkpoint), ("another", as_saved)):
        sample = auditor.get("evidence/sample", **asking(checkpoint=text, seed=seed, count=3))
        drawn = sample["population"], [(one["lot"], one["id"]) for one in sample["deals"]]
        assert drawn == drawn_by_the_manual(deals_csv, checkpoint, seed, 3)
        assert (sample["population"], sample["left_out"], Deal.objects.count()) == (7, 1, 8)


def test_each_row_ties_wager_cards_result_postings_and_proof(played, asha, auditor, manager):
    played.baccarat.wager(asha, tie=300)
    give_the_deal_to_player(played, manager)  # while another deal's stake is in play
    played.baccarat.deal("9S 9H KD QC")
    deals = auditor.get("evidence/sample", **asking())["deals"]

    assert [one["verdict"] for one in deals] == ["sound"] * 5
    for deal in deals:
        assert len(deal["cards"]) == 2
        assert deal["rows_proved"] > len(deal["transactions"]) > 0
        for one in deal["wagers"]:
            assert one["posted"] == one["wager"]["payout"] - one["wager"]["amount"]
        assert not judged(auditor.get(one["receipt"])).faults
        assert all(map(auditor.get, deal["links"].values()))
    [corrected] = (one for one in deals if one["id"] == played.deal)
    assert corrected["cards"] == {"Player": ["9S", "KC"], "Banker": ["2H", "3D"]}
    assert corrected["result"].startswith("Player wins")
    [wager] = corrected["wagers"]
    assert (wager["posted"], len(wager["transactions"])) == (-1000, 3)
    assert "asha" not in json.dumps(deals)


def test_what_is_still_hidden_is_unproved_and_stays_hidden(
    new_baccarat, new_rummy, asha, ravi, manager, auditor
):
    table = new_baccarat(dealing="automatic", pause_seconds=0)
    for _ in range(3):
        table.wager(asha, banker=100)
        table.expire()
    match = new_rummy(deals=2, pause_seconds=0)
    match.seat(asha, ravi)
    match.lose_deal(asha)
    deals = auditor.get("evidence/sample", **(asked := asking()))["deals"]
    assert [one["verdict"] for one in deals] == ["unproved"] * 4
    assert [one["proof"]["secret"] for one in deals if one["game"] == "baccarat"] == [None] * 3
    assert match.seen_by()["deal_id"] not in json.dumps(deals)

    for one in table, match:
        one.do(manager, "void", reason="The end")
    head.covering_everything()
    assert verdicts(auditor, asked) == {one["id"]: ("sound", set()) for one in deals}


def test_tampering_fails_the_deal_that_it_touches(played, auditor, as_owner, undone):
    asked, dealt = asking(), {played.deal}
    shuffled = {str(Deal.objects.get(table=played.shoe.id).id)}
    rummy = {str(one.id) for one in Deal.objects.filter(table=played.rummy.id)}
    sound = dict.fromkeys(dealt | shuffled | rummy, ("sound", set()))
    settled = event_of(played.baccarat, "deal_settled")
    of_settlement = "transaction_id IN (SELECT id FROM ledger_transaction WHERE cause = %s)"
    prize = event_of(played.rummy, "match_finished").id
    for touched, checks, statement, *values in [
        (dealt, {"projections"}, "UPDATE tables_wager SET payout = 9 WHERE deal_id = %s", *dealt),
        (dealt, {"projections"}, "DELETE FROM tables_wager WHERE deal_id = %s", *dealt),
        (
            shuffled,
            {"projections"},
            "UPDATE tables_shuffle SET secret = 'ab' WHERE table_id = %s",
            played.shoe.id,
        ),
        (
            dealt,
            {"postings", "log"},
            f"UPDATE ledger_entry SET amount = amount * 2 WHERE {of_settlement}",
            settled.id,
        ),
        (rummy, {"postings"}, "DELETE FROM ledger_transaction WHERE cause = %s", prize),
        (
            dealt,
            {"chain", "rules", "projections"},
            "UPDATE tables_event SET payload = '{}' WHERE id = %s",
            settled.id,
        ),
        (
            rummy,
            {"chain"},
            "DELETE FROM tables_event WHERE id = %s",
            event_of(played.rummy, "card_drawn").id,
        ),
    ]:
        with undone():
            as_owner(statement, *values)
            found = verdicts(auditor, asked)
            assert {id for id in sound if found[id] != sound[id]} == touched, statement
            assert all(found[id][0] == "faulty" and found[id][1] <= checks for id in touched)

    closed = event_of(played.baccarat, "betting_opened")
    rewrite(as_owner, closed, closed.payload | {"number": 1, "unread": True})
    assert verdicts(auditor, asked) == sound | {played.deal: ("faulty", {"log"})}
    as_owner(
        "UPDATE audit_placedrow p SET digest = decode(hash, 'hex') FROM tables_event e"
        " WHERE e.id = p.row_id"
    )
    assert verdicts(auditor, asked)[played.deal] == ("faulty", {"log"})


def test_a_house_that_cheats_and_seals_it_fails_the_rules(
    baccarat, new_baccarat, new_rummy, asha, ravi, manager, auditor, monkeypatch
):
    baccarat.wager(asha, banker=1000)
    honest = baccarat.deal("2S 9H 3D KC")
    with monkeypatch.context() as patch:
        patch.setattr(
            decider, "pay_all", lambda *given: (replace(*pay_all(*given), commission=100),)
        )
        baccarat.wager(asha, banker=1000)
        baccarat.deal("2S 9H 3D KC")
    with monkeypatch.context() as patch:

        def stacked(*given):
            burnt, *rest = shuffled_shoe(*given)
            return [burnt, *reversed(rest)]

        patch.setattr(decider, "shuffled_shoe", stacked)
        shoe = new_baccarat(dealing="automatic")
        shoe.do(manager, "close")
        shoe.expire()
        patch.setattr(deck, "lay_out", lambda secret, *rest: lay_out("ab" * 32, *rest))
        match = new_rummy(deals=1)
        match.seat(asha, ravi)
        match.lose_deal(asha)
    found = verdicts(auditor, asking())
    assert found.pop(honest) == ("sound", set())
    assert list(found.values()) == [("faulty", {"rules"})] * 3


def test_the_workbook_has_it_all(played, auditor, as_owner, monkeypatch):
    asked = asking(seed="=1+1")
    as_owner("UPDATE tables_wager SET payout = 9 WHERE deal_id = %s", played.deal)
    book, sheets = sheets_of(auditor.request("GET", "evidence/sample/xlsx", asked))

    summary = sheets["Summary"]
    assert (summary["Seed"], summary["Sound"], summary["Faulty"]) == ("=1+1", 3, 1)
    assert summary["Checkpoint's root"] == asked["checkpoint"].split("\n")[2]
    [row] = (one for one in sheets["Deals"] if one["Deal id"] == played.deal)
    assert (row["Verdict"], row["Cards"]) == ("faulty", "Player: 2S 3D; Banker: 9H KC")
    assert (row["Staked"], row["Paid"], row["Posted to players"]) == (10, 0.09, 9.5)
    assert [one["Deal id"] for one in sheets["Findings"]] == [played.deal]
    assert len(sheets["Wagers"]) == 6
    assert sum(one["Amount"] for one in sheets["Postings"]) == pytest.approx(0)
    assert "/receipt/" in book["Wagers"]["K2"].hyperlink.target

    monkeypatch.setattr(workbook, "SHORT_WAGERS", 1)
    assert problem(auditor.request("GET", "evidence/sample", asked)) == (409, "sample_too_long")
    job = auditor.post("evidence/sample/xlsx", **asked)
    running.run_queued_jobs()
    assert sheets_of(auditor.request("GET", f"jobs/{job['id']}/file"))[1] == sheets


def test_a_long_replay_is_work_for_a_job(played, auditor, monkeypatch):
    monkeypatch.setattr(keyframes, "EVERY_EVENTS", 4)
    monkeypatch.setattr(workbook, "SHORT_REPLAY_EVENTS", 12)
    asked = asking()
    assert problem(auditor.request("GET", "evidence/sample", asked)) == (409, "sample_too_long")
    while keyframes.catch_up():
        pass
    assert len(verdicts(auditor, asked)) == 4


def test_a_deal_that_is_corrected_while_it_is_traced_is_traced_again(played, manager, monkeypatch):
    asked, spans_of, corrections = asking(), tracing.spans_of, [give_the_deal_to_player]

    def corrected_meanwhile(deal):
        spans = spans_of(deal)
        if str(deal.id) == played.deal and corrections:
            corrections.pop()(played, manager)
        return spans

    monkeypatch.setattr(tracing, "spans_of", corrected_meanwhile)
    traced = {str(one.deal.id): one for one in tracing.traces(draw(convert(asked, Asked)))}[
        played.deal
    ]
    assert (traced.findings, traced.deal.result["winner"], corrections) == ([], "player", [])


def test_a_draw_that_could_not_be_repeated_is_refused(baccarat, auditor, admin_as):
    origin, size, root, *_ = asking()["checkpoint"].split("\n")
    for changes, answer in [
        ({"checkpoint": "the latest"}, (400, "invalid")),
        ({"checkpoint": f"{origin}\n{int(size) - 1}\n{root}"}, (409, "unknown_checkpoint")),
        ({"checkpoint": f"{origin}\n{10**18}\n{root}"}, (409, "unknown_checkpoint")),
        ({"seed": "naïve"}, (400, "invalid")),
        ({"first_day": "2999-01-01"}, (400, "invalid_period")),
        ({"last_day": "9999-12-31"}, (400, "invalid")),
    ]:
        asked = asking(**changes)
        assert problem(auditor.request("GET", "evidence/sample", asked)) == answer
        assert auditor.refusal("evidence/sample/xlsx", **asked) == answer
        page = Seen(admin_as(auditor), "/admin/evidence/sample/", answer=400, count=5, **asked)
        assert 'class="field-error"' in page.html


def test_the_page_leads_to_each_deal_and_its_receipts(played, asha, auditor, dealer, admin_as):
    client, asked = admin_as(auditor), asking(count=25)
    assert asked["checkpoint"].split("\n")[2] in Seen(client, "/admin/evidence/sample/").text
    page = Seen(client, "/admin/evidence/sample/", **asked)
    assert "4 of the 4 deals" in page.text
    assert "Sound 4 Unproved 0 Faulty 0" in page.text
    assert len(sheets_of(client.post("/admin/evidence/sample/", asked))[1]["Deals"]) == 4

    for deal in Deal.objects.exclude(table=played.shoe.id):
        address = page_url(Deal, deal.id)
        assert address in page.links
        [link] = (one for one in Seen(client, address).links if f"receipt/{asha.id}" in one)
        assert client.get(link).json() == asha.get(f"deals/{deal.id}/receipt")
        assert "/receipt/" not in Seen(admin_as(dealer), address).html


def test_staff_get_the_very_receipt_that_a_player_does(played, asha, ravi, auditor, manager):
    route = f"deals/{played.deal}/receipt"
    head.covering_everything()
    for reader in auditor, manager, asha:
        assert reader.get(route, player=asha.id) == asha.get(route)
    assert problem(auditor.request("GET", route, {"player": ravi.id})) == (404, "not_in_deal")
    assert problem(ravi.request("GET", route, {"player": asha.id})) == (403, "permission_denied")
