from io import StringIO

import pytest
from django.core.management import call_command

from casino.audit.checks.runs import run_audit
from casino.evidence.seals import store
from casino.evidence.tlog.ed25519 import public_key_of
from casino.evidence.tree import head
from casino.operations import seal_key
from casino.operations.key_prints import accept_keys, require_known_keys
from casino.runtime.errors import CannotStart
from casino.runtime.folder import DataFolder
from casino.runtime.keys.site_keys import write_key
from games.core.refusals import Refused
from tests.support.evidence import bundle, faults, judged, note

NEW = b"2" * 32


@pytest.fixture
def key_file(db, settings, tmp_path):
    settings.CASINO_DATA_DIR = tmp_path
    settings.CASINO_SEAL_KEY = settings.CASINO_SEAL_KEY  # to be put back afterwards
    write_key(DataFolder(tmp_path), seal_key.NAME, settings.CASINO_SEAL_KEY.hex())
    require_known_keys()
    return tmp_path / "keys" / "seal.key"


def record():
    note()
    store.seal_waiting_rows()
    return head.grow()


def test_a_running_process_takes_up_the_new_key_and_none_starts_with_the_old(key_file, settings):
    old, first = settings.CASINO_SEAL_KEY, store.public_key()
    before = record()
    new = seal_key.rotate().new_key
    settings.CASINO_SEAL_KEY = old
    after = record()
    assert public_key_of(bytes.fromhex(key_file.read_text())) == new != first
    assert (after.origin, after.is_signed_by(new)) == (before.origin, True)
    assert faults(public_key=first) == judged(bundle(), public_key=first).findings == []
    with pytest.raises(CannotStart, match="CASINO_SEAL_KEY"):
        require_known_keys()


@pytest.mark.parametrize(("killed_at", "rotated"), [("take_key", False), ("finish_rotation", True)])
def test_a_rotation_that_is_killed_is_whole_or_undone_at_the_next_start(
    key_file, monkeypatch, killed_at, rotated
):
    record()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(seal_key, killed_at, lambda *_: 1 / 0)
        seal_key.rotate(NEW)
    seal_key.finish_rotation()
    require_known_keys()
    assert record().is_signed_by(public_key_of(NEW)) == rotated
    assert [one.name for one in key_file.parent.iterdir()] == ["seal.key"]
    assert faults() == []


def test_a_key_in_the_environment_is_the_operators_to_replace(key_file, settings, monkeypatch):
    monkeypatch.setenv(seal_key.NAME, settings.CASINO_SEAL_KEY.hex())
    with pytest.raises(CannotStart, match="--new-key"):
        seal_key.rotate()
    seal_key.rotate(NEW)
    with pytest.raises(Refused, match="retired"):
        head.covering_everything()
    settings.CASINO_SEAL_KEY = NEW
    require_known_keys()
    assert record().is_signed_by(public_key_of(NEW))


@pytest.mark.parametrize("has_a_tree", [True, False], ids=["known", "lost under 0.1.0"])
def test_a_lost_key_is_a_break_that_a_verifier_reports_until_told_to_accept(
    key_file, settings, has_a_tree
):
    first, new = store.public_key(), public_key_of(NEW)
    note()
    store.seal_waiting_rows()
    if has_a_tree:
        head.grow()
    settings.CASINO_SEAL_KEY = NEW
    key_file.write_text(NEW.hex())
    assert accept_keys() == [seal_key.NAME]
    assert record().is_signed_by(new)

    own = run_audit()
    assert (own.sound, "There is a break" in str(own.notes)) == (True, True)
    for findings in (faults(public_key=first), judged(bundle(), public_key=first).findings):
        assert f"--accept-break {new}" in str(findings[0])
    assert not judged(bundle(), public_key=first, accepted=[public_key_of(b"x" * 32)]).sound
    accepted = judged(bundle(), public_key=first, accepted=[new])
    assert (accepted.sound, "There is a break" in str(accepted.notes)) == (True, True)
    call_command("audit", "--public-key", first, "--accept-break", new, stdout=StringIO())
