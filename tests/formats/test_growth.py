"""Each stored format grows as docs/formats.md says, and what 0.1.0 stored stays sound."""

import gzip
import json
import sys
from datetime import UTC, date, datetime
from importlib import import_module
from io import BufferedReader, BytesIO
from pathlib import Path

import msgspec
import pytest
from django.core.management import call_command
from django.db import connection, models
from django.test.utils import isolate_apps
from msgspec.structs import asdict

from casino.audit.checks.declared import DECLARED, Declaration, Due
from casino.audit.history.records import Cause
from casino.audit.models import KeySuccession, PlacedRow, Seal
from casino.audit.seals import store
from casino.audit.seals.keys import Succession
from casino.audit.seals.signing import public_key_of
from casino.runtime.database import disconnect
from casino.staff import log
from casino.tables import execution, registry
from casino.tables.models import Deal, Event, Match
from casino.users.models import User
from games.core import books, chain, codec
from games.core.commands import ChangeRules
from games.core.events import TableCreated
from games.core.refusals import Refused
from games.rummy import commands as rummy_commands
from ledger import journal
from ledger.identifiers import new_id
from ledger.postings import AccountName, Leg, Posting
from tests.support.database import restored_database
from tests.support.people import Person, staff
from tests.support.tables import RummyTable

RELEASE = Path(__file__).with_name("0.1.0")
FACTS = json.loads((RELEASE / "facts.json").read_text())
OLD_BUNDLE = (RELEASE / "bundle.jsonl.gz").read_bytes()
FIRST_KEY = FACTS["public_key"]
FIRST, SECOND = bytes.fromhex(FACTS["keys"]["CASINO_SEAL_KEY"]), b"2" * 32
THIRD, STRANGER = b"3" * 32, b"x" * 32
DAY = date(2026, 12, 1)


@pytest.fixture(scope="module")
def migrated(django_db_setup, django_db_blocker):
    with (
        restored_database("grown", RELEASE / "dump.sql.gz"),
        django_db_blocker.unblock(),
        pytest.MonkeyPatch.context() as patch,
    ):
        disconnect()
        patch.setitem(connection.settings_dict, "NAME", "grown")
        call_command("migrate", verbosity=0, skip_checks=True)
        yield
        disconnect()


@pytest.fixture(autouse=True)
def old_database(migrated, db, clock):
    clock.time = datetime(2026, 12, 1, 12, 1, 36, tzinfo=UTC)


@pytest.fixture
def forget(monkeypatch):
    """Has packages imported afresh for one test, so that a class can grow before its users load."""
    import_module("casino.urls")  # or it would load meanwhile, and keep the grown classes
    before, forgotten = dict(sys.modules), []

    def names_in(package):
        return [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]

    def forget_packages(*packages):
        for package in packages:
            parent, _, child = package.rpartition(".")
            monkeypatch.setattr(sys.modules[parent], child, import_module(package))
            forgotten.append(package)
            for name in names_in(package):
                del sys.modules[name]

    yield forget_packages
    for package in forgotten:
        for name in names_in(package):
            del sys.modules[name]
    sys.modules.update(before)


@pytest.fixture
def new_games(forget, monkeypatch):
    forget("games.baccarat", "games.rummy")
    sys.modules[rummy_commands.__name__] = rummy_commands  # the routes hold these classes
    monkeypatch.setattr(registry, "_load", registry._load.__wrapped__)


def add_field(module_name, class_name, *field):
    module = import_module(module_name)
    grown = msgspec.defstruct(class_name, [field], bases=(getattr(module, class_name),))
    setattr(module, class_name, grown)


def audit(**options):
    runs = import_module("casino.audit.checks.runs")
    return runs.verdict_of(runs.run_audit(**options)).findings


def export():
    return b"".join(import_module("casino.audit.bundle.export").export(first_day=DAY, last_day=DAY))


def verify(bundle, public_key=FIRST_KEY, **options):
    judge = import_module("casino.audit.bundle.verify").verify
    file = BufferedReader(BytesIO(bundle))
    return judge(file, public_key=public_key, games=registry.all_games(), **options)[1].findings


def lines_of(bundle, kind):
    lines = map(json.loads, gzip.decompress(bundle).splitlines())
    return [line for line in lines if line["line"] == kind]


def assert_all_is_sound():
    assert audit(public_key=FIRST_KEY) == []
    assert audit(only_new=True) == []
    assert verify(OLD_BUNDLE) == []
    assert verify(export()) == []


def player(name):
    return Person(User.objects.get(username=name))


def finish_the_match():
    asha, ravi = player("asha"), player("ravi")
    RummyTable.at(FACTS["rummy_table"], asha, ravi).lose_deal(ravi)


def seal_something():
    log.record(actor_id=None, action="note", subject_type="evidence", subject_id="test")
    import_module("casino.audit.seals.store").seal_waiting_rows()


# Events


def give_card_drawn_two_more_versions(upcast):
    events = import_module("games.rummy.events")
    old = events.CardDrawn
    namespace = {"schema_version": 3, "upcast": staticmethod(upcast)}
    events.CardDrawn = msgspec.defstruct(
        "CardDrawn", [("pace", str, "brisk")], bases=(old,), namespace=namespace
    )
    events.EVENTS = tuple(events.CardDrawn if one is old else one for one in events.EVENTS)


def by_way_of_speed(payload, version):
    if version == 1:
        return payload | {"speed": "unknown"}
    return payload | {"pace": payload["speed"]}


def events_seen_by_an_auditor(table, event_type):
    events = staff("auditor").all(f"tables/{table}/events")
    return [event for event in events if event["type"] == event_type]


def test_an_event_gains_versions_and_its_digest_covers_what_was_stored(new_games):
    give_card_drawn_two_more_versions(by_way_of_speed)
    assert_all_is_sound()
    finish_the_match()
    assert_all_is_sound()

    draws = events_seen_by_an_auditor(FACTS["rummy_table"], "card_drawn")
    shapes = {(one["schema_version"], one["data"]["pace"], "payload" in one) for one in draws}
    assert shapes == {(1, "unknown", True), (3, "brisk", False)}
    for one in draws:
        text = one["payload"].encode() if "payload" in one else codec.canonical(one["data"])
        assert chain.payload_digest(one["salt"], text) == one["digest"]


def test_an_upcaster_that_fails_is_a_fault(new_games):
    give_card_drawn_two_more_versions(lambda payload, version: payload["speed"])
    for findings in (audit(), verify(OLD_BUNDLE)):
        assert "cannot be read as an event of its type" in str(findings)


def test_a_live_card_that_an_upcaster_drops_stays_hidden(new_games):
    give_card_drawn_two_more_versions(lambda payload, version: payload | {"card": None})
    draws = events_seen_by_an_auditor(FACTS["rummy_table"], "card_drawn")
    assert {(one["salt"], one.get("payload")) for one in draws} == {(None, None)}
    live = {one["id"] for one in draws}
    events = [line["event"] for line in lines_of(export(), "event")]
    assert {one["payload"] for one in events if one["link"]["id"] in live} == {None}


def test_the_first_event_of_a_log_is_upcast_too(monkeypatch, as_owner):
    def upcast(payload, version):
        payload.setdefault("game", payload.get("kind"))
        return payload

    monkeypatch.setattr(TableCreated, "schema_version", 2)
    monkeypatch.setattr(TableCreated, "upcast", upcast)
    assert_all_is_sound()
    as_owner(
        "UPDATE tables_event SET payload = payload - 'game'"
        " || jsonb_build_object('kind', payload->'game') WHERE version = 1"
    )
    for findings in (audit(), verify(export())):
        assert {one.check for one in findings} == {"chain"}  # edited, but still replayed


@pytest.mark.parametrize("version", [0, 2])
def test_a_version_that_never_was_is_not_read(version):
    with pytest.raises(ValueError, match=f"no version {version}"):
        codec.decode_event(registry.game_named("rummy"), "table_closed", version, "{}")


# Settings and results


@pytest.fixture
def new_fields(new_games):
    add_field("games.baccarat.rules", "BaccaratRules", "squeeze", bool, False)
    add_field("games.rummy.rules", "RummyRules", "grace_seconds", int, 7)
    add_field("games.baccarat.records", "BaccaratDealResult", "dragon", bool, False)
    add_field("games.rummy.results", "RummyDealCards", "backs", str, "red")
    add_field("games.rummy.results", "RummyMatchSummary", "rematch", bool, False)
    add_field("games.rummy.results", "Standing", "bonus", int, 0)
    standings = tuple[import_module("games.rummy.results").Standing, ...]
    add_field("games.rummy.results", "RummyMatchSummary", "standings", standings)


def test_settings_and_results_gain_fields(new_fields):
    assert_all_is_sound()
    asha, manager = player("asha"), staff("manager")
    match = asha.get(f"matches/{FACTS['rummy_match']}")
    assert (match["rules"]["grace_seconds"], match["rematch"]) == (7, False)
    assert match["standings"][0]["bonus"] == 0
    ended = Deal.objects.filter(status="finished")
    coup = manager.get(f"deals/{ended.filter(match=None).earliest('id').id}")
    assert (coup["rules"]["squeeze"], coup["result"]["dragon"]) == (False, False)
    hand = manager.get(f"deals/{ended.exclude(match=None).earliest('id').id}")
    assert hand["cards"]["backs"] == "red"

    change = ChangeRules(changes={"grace_seconds": 9})
    execution.execute(FACTS["rummy_table"], change, actor=manager.actor)
    finish_the_match()
    assert_all_is_sound()


@pytest.mark.parametrize(
    ("table", "column", "edit"),
    [
        ("deal", "rules", """|| '{"squeeze": true}' WHERE match_id IS NULL"""),
        ("deal", "rules", """|| '{"tie_pays": 9}' WHERE match_id IS NULL"""),
        ("deal", "rules", "- 'dealing' WHERE rules->>'dealing' = 'dealer'"),
        ("deal", "result", "- 'winner' WHERE match_id IS NULL"),
        ("deal", "result", """|| '{"jackpot": 1}'"""),
        ("match", "summary", "#- '{standings,0}'"),
    ],
)
def test_only_a_missing_default_is_forgiven(new_fields, as_owner, table, column, edit):
    as_owner(f"UPDATE tables_{table} SET {column} = {column} {edit}")
    faults = {(one.check, one.detail.rpartition(" in ")[2]) for one in audit()}
    assert faults == {("projections", f"{column}.")}


# Seals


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
    forget("casino.audit.seals", "casino.audit.checks", "casino.audit.bundle")
    add_field("casino.audit.seals.chain", "SignedSeal", "tree", str | None, None)
    import_module("casino.audit.seals.chain").SEAL_VERSION = 2
    as_owner("ALTER TABLE audit_seal ADD tree text")
    sealer = import_module("casino.audit.seals.store")
    with isolate_apps("casino.audit"):
        fields = {field.name: field.clone() for field in Seal._meta.fields}
        fields |= {"tree": models.CharField(null=True), "__module__": Seal.__module__}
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


# Transactions

HELD = AccountName("held", "lobby", "INR", may_overdraw=True)
FEES = AccountName("fees", "lobby", "INR")


def release_entries(row):
    for owner, amount in row.after["amounts"].items():
        yield Due(books.wallet(owner, "INR"), amount, "release")
    yield Due(FEES, row.after["fee"], "fee", row.after.get("fees_after"))
    yield Due(HELD, -sum(row.after["amounts"].values()) - row.after["fee"], "release")


@pytest.fixture
def release(monkeypatch, clock):
    """A worker pays two players and a fee out of a hold, and logs that, or something else."""
    monkeypatch.setitem(DECLARED, "release", Declaration(release_entries, (Cause.SYSTEM,)))
    amounts = {player("asha").id: 300, player("ravi").id: 200}

    def post(kind="release", by=None, subject=None, **logged):
        ticket, by = new_id(), by and player(by).id
        legs = [Leg(books.wallet(who, "INR"), amount, "release") for who, amount in amounts.items()]
        posting = Posting("once", kind, (Leg(HELD, -510, "release"), Leg(FEES, 10, "fee"), *legs))
        cause = journal.Cause(Cause.PERSON if by else Cause.SYSTEM, by or ticket)
        [posted] = journal.post([(cause, posting)], at=clock.time)
        after = {"transaction": posted, "amounts": amounts, "fee": 10, "fees_after": 10} | logged
        log.record(
            actor_id=by,
            action=kind,
            subject_type="ticket",
            subject_id=subject or ticket,
            after=after,
        )

    return post


def test_a_declared_kind_of_transaction_is_sound(release):
    release()
    assert_all_is_sound()


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [
        ({"kind": "gift"}, "No gift may be posted"),
        ({"by": "asha"}, "with a person as its cause"),
        ({"subject": "another"}, "not caused by the system in the staff log"),
        ({"fee": 11}, "+0.10 INR fee to fees:lobby:INR where the staff log calls for +0.11 INR"),
        ({"fees_after": 0}, "It leaves 0.10 INR in fees:lobby:INR, but the staff log says 0.00"),
        ({"amounts": None}, "does not say what a release must post"),
        ({"transaction": None}, "No row of the staff log accounts for it"),
    ],
)
def test_a_transaction_that_is_not_as_declared_is_a_fault(release, wrong, fault):
    release(**wrong)
    for [finding] in (audit(), verify(export())):
        assert (finding.check, fault in finding.detail) == ("staff_log", True)


# Columns


def test_a_new_column_gets_its_default_in_every_table(as_owner):
    for table in connection.introspection.table_names():
        as_owner(f"ALTER TABLE {table} ADD added int NOT NULL DEFAULT 7")
    before = Event.objects.count()
    finish_the_match()
    assert Event.objects.count() > before
    assert Match.objects.get(id=FACTS["rummy_match"]).status == "finished"
    assert_all_is_sound()
