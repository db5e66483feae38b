"""A seal gains a version, and its key a successor."""

import json
from importlib import import_module

import msgspec
import pytest
from django.db import models
from django.test.utils import isolate_apps
from msgspec.structs import asdict

from casino.evidence.models import KeySuccession, PlacedRow, Seal
from casino.evidence.seals import store
from casino.evidence.seals.keys import Succession
from casino.evidence.tlog.ed25519 import public_key_of
from games.core.refusals import Refused
from tests.support.growth import (
    FIRST,
    FIRST_KEY,
    OLD_BUNDLE,
    SECOND,
    STRANGER,
    THIRD,
    add_field,
    assert_all_is_sound,
    audit,
    export,
    lines_of,
    seal_something,
    verify,
)

pytestmark = pytest.mark.slow


def test_the_rows_that_a_release_sealed_have_their_places_in_the_order_of_their_seals():
    listed = [row for line in lines_of(OLD_BUNDLE, "seal") for row in line["rows"]]
    placed = PlacedRow.objects.order_by("place")[: len(listed)]
    assert [(one.place, str(one.row_id), one.digest.hex()) for one in placed] == [
        (place, row["id"], row["digest"]) for place, row in enumerate(listed, 1)
    ]
    read = store.read(1, len(lines_of(OLD_BUNDLE, "seal")))
    assert [row for _, rows in read for row in msgspec.to_builtins(rows)] == listed


@pytest.fixture
def second_seal_version(forget, as_owner):
    forget("casino.evidence.seals", "casino.audit.checks", "casino.audit.bundle")
    add_field("casino.evidence.seals.chain", "SignedSeal", "tree", str | None, None)
    import_module("casino.evidence.seals.chain").SEAL_VERSION = 2
    as_owner("ALTER TABLE audit_seal ADD tree text")
    sealer = import_module("casino.evidence.seals.store")
    with isolate_apps("casino.audit"):
        fields = {field.name: field.clone() for field in Seal._meta.fields}
        fields |= {"tree": models.CharField(null=True), "__module__": Seal.__module__}
        fields["Meta"] = type("Meta", (), {"app_label": Seal._meta.app_label})
        sealer.Seal = type("Seal", (models.Model,), fields)
    sealer.replace = lambda seal, **more: msgspec.structs.replace(seal, tree="ab", **more)
    return sealer


def test_a_seal_gains_a_version_and_old_seals_keep_every_byte(second_seal_version):
    seal_something()
    assert_all_is_sound()
    *old, new = (line["seal"] for line in lines_of(export(), "seal")[:3])
    assert json.dumps(old) == json.dumps([line["seal"] for line in lines_of(OLD_BUNDLE, "seal")])
    assert (new["version"], new["tree"]) == (2, "ab")


@pytest.mark.parametrize(
    ("edit", "number"), [("tree = 'cd'", 2), ("tree = 'cd'", 3), ("version = 1", 3)]
)
def test_a_new_field_of_a_seal_is_signed(second_seal_version, as_owner, edit, number):
    seal_something()
    as_owner(f"UPDATE audit_seal SET {edit} WHERE number = {number}")
    assert f"seals: seal {number}: Its signature does not match" in str(audit()[0])


def test_a_seal_from_a_later_release_is_named_as_one(as_owner):
    as_owner("UPDATE audit_seal SET version = 99 WHERE number = 2")
    assert "It is of version 99" in str(audit())


def rotate(settings, key):
    store.record_succession(key)
    settings.CASINO_SEAL_KEY = key


def test_whoever_kept_any_key_can_follow_its_successions(settings):
    assert lines_of(export(), "header")[0]["format"] == 1
    kept = [store.latest()]
    for key in (SECOND, THIRD):
        rotate(settings, key)
        seal_something()
        kept.append(store.latest())
        assert kept[-1].is_signed_by(public_key_of(key))
    assert_all_is_sound()
    bundle = export()
    assert lines_of(bundle, "header")[0]["format"] == 2
    for key in map(public_key_of, (FIRST, SECOND, THIRD)):
        assert audit(public_key=key, kept=kept) == verify(bundle, key, kept=kept) == []
    assert "signature does not match" in str(verify(bundle, public_key_of(STRANGER)))


def test_a_retired_key_seals_nothing_and_never_comes_back(settings):
    store.record_succession(SECOND)
    for act in (seal_something, lambda: store.record_succession(THIRD)):
        with pytest.raises(Refused, match="retired"):
            act()
    settings.CASINO_SEAL_KEY = SECOND
    for key in (FIRST, SECOND):
        with pytest.raises(Refused, match="already"):
            store.record_succession(key)
    assert_all_is_sound()


@pytest.mark.parametrize(("key", "number"), [(FIRST, 3), (SECOND, 2)], ids=["late", "early"])
def test_a_key_counts_only_for_the_seals_of_its_own_time(settings, as_owner, key, number):
    rotate(settings, SECOND)
    seal_something()
    signature = store.numbered(number).signed(key).signature
    as_owner("UPDATE audit_seal SET signature = %s WHERE number = %s", signature, number)
    for findings in (audit(), audit(public_key=FIRST_KEY), verify(export())):
        assert [one.place.seal for one in findings] == [number]


def test_the_databases_owner_cannot_add_a_later_key(settings):
    forged = Succession(3, FIRST_KEY, public_key_of(STRANGER)).signed(STRANGER, STRANGER)
    KeySuccession.objects.create(**asdict(forged))
    seal_something()  # the true key seals on
    settings.CASINO_SEAL_KEY = STRANGER
    seal_something()
    for findings in (audit(public_key=FIRST_KEY), verify(export())):
        assert "does not follow from the public key" in str(findings[0])
        assert str(findings[1]) == "seals: seal 4: Its signature does not match the public key."


def test_the_databases_owner_cannot_add_an_earlier_key(as_owner):
    forged = Succession(2, public_key_of(STRANGER), FIRST_KEY).signed(STRANGER, STRANGER)
    KeySuccession.objects.create(**asdict(forged))
    signature = store.numbered(1).signed(STRANGER).signature
    as_owner("UPDATE audit_seal SET signature = %s WHERE number = 1", signature)
    assert [one.place.seal for one in audit()] == [2, 1]
