"""The catalogues have every word that the client needs, and no other."""

import ast
import json
import re

import pytest
from django.apps import apps

from casino.cases.models import CaseOutcome
from casino.payments.models import WithdrawalStatus
from casino.play import catalogues
from casino.play.catalogues import SHIPPED, placeholders, read
from casino.players.models import LimitKind, LimitPeriod
from casino.runtime.errors import CannotStart
from games.baccarat.cards.pay_table import PAY_TABLE
from games.core.books import EntryKind
from tests.support.servers import CHECKOUT

ENGLISH = read(SHIPPED / "en.json")
SOURCE = "\n".join(
    file.read_text()
    for file in [*SHIPPED.parent.rglob("*.js"), *(CHECKOUT / "templates" / "play").iterdir()]
)
# What a player's routes call.
REACHED = """
    games/baccarat/play games/rummy/play games/core/lifecycle.py casino/cases/complaints.py
    casino/evidence/receipts casino/operators/launching.py casino/payments/withdrawals.py
    casino/players/cash casino/players/locks.py casino/players/protection casino/players/records
    casino/runtime/rollbacks.py casino/tables/execution.py casino/tables/rummy/parties.py
    casino/tables/rummy/tickets.py casino/users/api.py casino/users/lockouts.py
    casino/users/sign_in.py casino/players/seamless/debits.py
"""
# Those in there that only staff, or another client, can meet.
NOT_FOR_THIS_CLIENT = """
    already_sent automatic_deal automatic_table betting_open blank costly_password_hash
    deal_not_settled deal_running fractional_commission fractional_win invalid_password_hash
    invalid_return_url invalid_length match_paused negative_edge no_shoe no_stake_fits nothing_paid
    nothing_to_void same_cards shoe_exhausted spot_cannot_win still_linked too_few_cards
    too_many_cards too_many_copies unknown_table version_conflict wrong_deal wrong_game
"""
# Those that any route can give, that the client makes itself, or whose code is put together.
ALSO_MET = """
    answer_lost body_too_large database_unavailable invalid_token max_length max_value min_length
    min_value not_authenticated null_characters_not_allowed otp_required overloaded request_timeout
    required server_error throttled token_expired too_long too_many_streams unknown_currency
    wrong_password download_failed unclear_amount unreachable wrong_currency table_closed
    table_closing table_paused deposit_limit_reached loss_limit_reached wager_limit_reached
    test_account operator_limit_reached operator_refused operator_session_ended seamless_wallet
    wallet_unavailable
"""
REJECTIONS = {"Refused", "Malformed", "Forbidden", "Missing", "Denied", "WrongGuess"}
STAFFS_WORDING = re.compile(r"[Tt]he player\b|minor unit|UTC|Idempotency|\btoken\b|database")


def family(name):
    return {key.removeprefix(f"{name}.") for key in ENGLISH if key.startswith(f"{name}.")}


def written_refusals():
    """Each one's code, and the figures that it is given."""
    places = [CHECKOUT / name for name in REACHED.split()]
    assert all(place.exists() for place in places)
    files = [file for one in places for file in (one.rglob("*.py") if one.is_dir() else [one])]
    return [
        (call.args[0].value, {one.arg: one.value for one in call.keywords})
        for file in files
        for call in ast.walk(ast.parse(file.read_text()))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).rpartition(".")[2] in REJECTIONS
        and isinstance(call.args[0], ast.Constant)
    ]


@pytest.mark.parametrize("language", ["hi", "zh-Hans"])
def test_a_language_has_every_word_with_its_placeholders(language):
    words = read(SHIPPED / f"{language}.json")
    assert words.keys() == ENGLISH.keys()
    for key, entry in words.items():
        assert type(entry) is type(ENGLISH[key]), key
        for text in [entry] if isinstance(entry, str) else [entry["other"], *entry.values()]:
            assert text
            assert placeholders(text) == placeholders(ENGLISH[key]), key


def test_every_word_is_used():
    whole = re.findall(r'"([\w.]+)"', SOURCE) + re.findall(r"{{ ([\w.]+) }}", SOURCE)
    families = re.findall(r'(?:named|options)\(\s*"([\w.]+)"', SOURCE)
    stems = re.findall(r"`(\w+\.[\w.]*)\$\{", SOURCE) + [f"{one}." for one in families]
    put_together = re.compile("|".join(rf"{re.escape(stem)}\w+" for stem in stems))
    keys = {re.sub(r"\.(you|other)$", "", key) for key in ENGLISH if key[:8] != "refusal."}
    used = set(whole)
    assert {key for key in keys - used if not put_together.fullmatch(key)} == set()


def test_every_word_that_is_used_is_there():
    asked = set(re.findall(r'\b(?:t|rich)\(\s*"([\w.]+)"', SOURCE))
    asked |= set(re.findall(r"{{ ((?:page|checker)\.\w+) }}", SOURCE))
    assert len(asked) > 400
    assert asked - ENGLISH.keys() == set()


def test_the_apis_names_have_words():
    lines = [line for terms in PAY_TABLE.values() for line in terms.lines]
    said = {words for line in lines for words in (line.words, line.on_cloth) if words}
    assert family("pay_line") == {re.sub(r"\W+", "_", words.lower()) for words in said}
    assert family("spot") == {*PAY_TABLE, "entry_fee"}
    in_wallets = {kind for kind in EntryKind if not re.match("chips_|provider_|fee$", kind)}
    assert family("entry") >= in_wallets - {EntryKind.ADJUSTMENT}
    assert family("complaint") == {"open", CaseOutcome.UPHELD, CaseOutcome.DECLINED}
    assert family("withdrawal") >= set(WithdrawalStatus)
    assert (family("limit"), family("period")) == (set(LimitKind), set(LimitPeriod))


def test_every_refusal_that_a_player_can_meet_has_words_and_no_other_has():
    met = {code for code, _ in written_refusals()} - set(NOT_FOR_THIS_CLIENT.split())
    assert {key.split(".")[0] for key in family("refusal")} == met | set(ALSO_MET.split())
    assert not STAFFS_WORDING.search(str([ENGLISH[f"refusal.{key}"] for key in family("refusal")]))


def test_a_refusal_has_the_figures_that_its_words_need():
    checked = 0
    for code, figures in written_refusals():
        reason = getattr(figures.get("reason"), "value", None)
        entry = ENGLISH.get(f"refusal.{code}.{reason}") or ENGLISH.get(f"refusal.{code}", "")
        needed = placeholders(entry) - {"count"}
        assert needed <= figures.keys(), code
        checked += bool(needed)
    assert checked > 12


@pytest.mark.django_db
def test_a_refusal_brings_its_figures(client, settings):
    settings.CASINO_SELF_REGISTRATION = True
    body = {"username": "asha", "password": "x", "date_of_birth": "1990-01-01"}
    answer = client.post("/api/v1/auth/register", body, "application/json")
    assert answer.json()["errors"][0]["figures"] == {"reason": "password_too_short", "least": 8}


@pytest.mark.parametrize(
    ("query", "accepted", "language"),
    [
        ("", "", "en"),
        ("", "hi-IN,en;q=0.9", "hi"),
        ("", "ta,zh-CN;q=0.8,en;q=0.5", "zh-Hans"),
        ("", "hi;q=0,de", "en"),
        ("?lang=ZH", "hi", "zh-Hans"),
        ("?lang=<b>", "hi", "hi"),
    ],
)
@pytest.mark.parametrize("page", ["/play", "/play/checker"])
def test_the_address_chooses_and_then_the_browser(client, db, page, query, accepted, language):
    answer = client.get(page + query, headers={"Accept-Language": accepted})
    assert f'<html lang="{language}">' in answer.text
    assert "Accept-Language" in answer["Vary"]


def operator_writes(settings, folder, files):
    for name, words in files.items():
        text = words if isinstance(words, str) else json.dumps(words)
        (folder / f"{name}.json").write_text(text, encoding="utf-8-sig")
    settings.CASINO_WORDS_DIR = folder


def test_an_operator_rewords_and_adds_languages(client, db, settings, tmp_path):
    files = {
        "en": {"nav.lobby": "</script>Games"},
        "en-GB": {"nav.wallet": "Purse", "nav.lobbby": "Hall"},
        "zh-Hant": {"nav.wallet": "錢包"},
    }
    operator_writes(settings, tmp_path, files)

    def words(accepted):
        page = client.get("/play", headers={"Accept-Language": accepted}).text
        found = json.loads(re.search(r'id="catalogue"[^>]*>(.*?)</script>', page)[1])["words"]
        return found["nav.lobby"], found["nav.wallet"]

    assert words("en-US") == ("</script>Games", "Wallet")
    assert words("en-GB") == ("</script>Games", "Purse")
    assert words("zh-TW") == ("</script>Games", "錢包")
    assert words("zh-CN") == ("大厅", "钱包")
    unused, lacking = catalogues.check_operators_words()
    assert "nav.lobbby, which the client does not use" in unused.msg
    assert f"zh-Hant.json lacks {len(ENGLISH) - 1} of the words" in lacking.msg


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({}, "has no catalogue"),
        ({"en": '{"nav.lobby": "Games",}'}, "en.json must be a JSON object"),
        ({"tamil": {}}, "must be named for its language"),
        ({"hi": {"wallet.owed": "{amonut}"}}, r"wallet.owed has \{amonut\}. It can have: \{amount"),
        ({"en": {"count.points": {"one": "A point"}}}, 'needs "other"'),
        ({"en": {"nav.lobby": {"other": "Halls"}}}, "takes one text"),
    ],
)
def test_a_broken_catalogue_stops_the_start(settings, tmp_path, files, told):
    operator_writes(settings, tmp_path, files)
    with pytest.raises(CannotStart, match=told):
        apps.get_app_config("play").ready()
