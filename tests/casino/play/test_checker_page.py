"""The stand-alone page, opened from disk, must say of every receipt what `casino verify` does."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import call_command

from casino.evidence.seals import store
from casino.evidence.tree import cosigning, head, identity, key_changes
from casino.evidence.tree.asking import post_all
from tests.support import receipts
from tests.support.card_room import PHONE, fits_its_width
from tests.support.firefox import firefox
from tests.support.transparency import RunningWitness, judged, receipt

pytestmark = pytest.mark.browser


@pytest.fixture
def check(new_page, tmp_path):
    call_command("receipt_checker", file := tmp_path / "checker.html", stdout=StringIO())
    page, requests = new_page(**PHONE, offline=True), []
    page.on("request", lambda request: requests.append(request.url))

    def verdict_on(*contents, **fields):
        page.goto(file.as_uri())
        page.get_by_text("More keys").click()
        for name, text in ({"key": store.public_key()} | fields).items():
            page.fill(f"[name={name}]", text)
        files = [
            {"name": f"{n}.json", "mimeType": "text/plain", "buffer": json.dumps(one).encode()}
            for n, one in enumerate(contents)
        ]
        page.set_input_files("[name=files]", files)
        page.locator("#verdict h3, #verdict p.bad").first.wait_for()
        return page.inner_text("#verdict")

    verdict_on.page = page
    yield verdict_on
    assert set(requests) == {file.as_uri()}


@pytest.fixture
def play(baccarat, asha):
    def one_deal(stake=1000):
        baccarat.wager(asha, banker=stake)
        return receipt(asha, baccarat.deal("2S 9H 3D KC"))

    return one_deal


def in_letters(text):
    """As the command writes cards and money."""
    assert " INR" not in text
    text = re.sub(r"₹([\d,]+\.\d\d)", r"\1 INR", text)
    text = re.sub(r"\$([\d,]+\.\d\d)", r"\1 USD", text)
    text = re.sub(r"10(?=[♠♥♦♣]| wild)", "T", text).translate(str.maketrans("♠♥♦♣", "SHDC"))
    return re.sub(r"(?<!wild )joker", "JK", text)


def test_good_and_edited_receipts_of_every_kind(
    check, new_baccarat, new_rummy, manager, asha, ravi
):
    made = receipts.every_kind(new_baccarat, new_rummy, manager, asha, ravi)
    for kind, content in made.items():
        assert "The receipt checks out\n" in check(content), kind
        proved = check.page.locator("li.good").all_inner_texts()[:-1]
        expected = judged(content).proved.partition(" All of this")[0]
        assert in_letters(" ".join(proved)) == expected
    assert fits_its_width(check.page)
    for forged, words in receipts.forgeries(made):
        verdict = check(forged)
        assert ("does not check out" in verdict, words in verdict) == (True, True), verdict
        assert not check.page.locator("li.good").count()
    for junk in (None, [], {"format": "casino-receipt-1"}, made["dealer"] | {"items": []}):
        assert "does not check out" in check(junk)
    assert "signature does not match" in check(made["dealer"], key="ab" * 32)
    assert "anybody can make a key" in check(made["dealer"], key="")
    assert "64 hexadecimal digits" in check(made["dealer"], key="<b>")


def test_firefox_says_the_same(new_baccarat, new_rummy, manager, asha, ravi, tmp_path):
    made = receipts.every_kind(new_baccarat, new_rummy, manager, asha, ravi)
    call_command("receipt_checker", page := tmp_path / "checker.html", stdout=StringIO())
    (profile := tmp_path / "profile").mkdir()
    with firefox(profile) as tab:
        tab.visit(page.as_uri())  # once, so that the same file is chosen again each time

        def verdict_on(content, key=None):
            (file := tmp_path / "receipt.json").write_text(json.dumps(content))
            tab.evaluate("document.getElementById('verdict').replaceChildren()")
            tab.evaluate(f"document.forms[0].key.value = '{key or store.public_key()}'")
            chooser = {"sharedId": tab.find("[name=files]")}
            tab.send("input.setFiles", context=tab.context, element=chooser, files=[str(file)])
            tab.find("#verdict h3")
            return in_letters(tab.evaluate("found.parentNode.innerText")["value"])

        for kind, content in made.items():
            verdict, due = " ".join(verdict_on(content).split()), judged(content)
            assert f"checks out {due.proved.partition(' All of this')[0]}" in verdict, kind
            assert due.unproved.partition("with --witness. ")[2] in verdict, kind
        edited = receipts.edited(made["dealer"], "deal_settled", ":1950", ":9950")
        assert "it has been changed" in verdict_on(edited)
        assert "signature does not match" in verdict_on(made["dealer"], key="ab" * 32)


def test_a_file_that_is_edited_and_chosen_again_is_checked_again(check, play, tmp_path):
    content, page, file = play(), check.page, tmp_path / "receipt.json"
    check(content)
    edited = receipts.edited(content, "deal_settled", ":1950", ":9950")
    for saved, encoding, verdict in [
        (content, "utf-8-sig", "The receipt checks out"),
        (edited, "utf-8", "does not check out"),
        (content, "utf-16", "The receipt checks out"),
    ]:
        file.write_text(json.dumps(saved), encoding)
        page.set_input_files("[name=files]", file)
        page.locator("section", has_text="receipt.json").get_by_text(verdict).wait_for()


def test_two_receipts_from_a_fork_give_it_away(check, play, undone):
    before = play()
    with undone():
        one = play(500)
    other, later = play(700), play()
    assert "two different" not in check(before, other, later)
    assert "two different" not in check(before, one)
    for fork in (other, later):
        assert "The house has signed two different histories" in check(one, fork)


def test_witnesses_keys_and_restores(check, play, settings, clock, tmp_path, asha, monkeypatch):
    first_key, unwitnessed = identity.log_keys().keys[0].key, play()
    witness = RunningWitness(tmp_path / "witness", first_key)
    settings.CASINO_WITNESSES = [f"{witness.key} {witness.url}"]
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        monkeypatch.setattr(
            cosigning, "post_all", lambda sent: pool.submit(post_all, sent).result()
        )
        cosigning.gather()
    witness.stop()
    witnessed, settings.CASINO_WITNESSES = receipt(asha, unwitnessed["deal"]), []
    assert "saw the same history" in check(witnessed, witnesses=str(witness.key))
    assert "has not cosigned" in check(unwitnessed, witnesses=str(witness.key))

    key_changes.record_rotation(b"2" * 32)
    settings.CASINO_SEAL_KEY = b"2" * 32
    assert "checks out\n" in check(play(), key=first_key)
    settings.CASINO_SEAL_KEY = b"3" * 32
    key_changes.record_lost_key()
    assert "says that it lost its key" in check(broken := play(), key=first_key)
    assert "with a warning" in check(broken, key=first_key, accepted=store.public_key())
    head.fork(backup_at=clock.time)
    assert "restored its records from a backup" in check(play())
