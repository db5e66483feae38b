import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from django.core.management import CommandError, call_command

from casino.fairness import generator
from casino.tables.path import vault
from games.baccarat.cards import shoe
from games.core.cards import DECK, JOKER
from games.core.shuffle import FairDice
from games.rummy.play import deck
from tests.games.core.test_shuffle_fairness import SwapsWithAnyCard, chi_square, limit
from tests.support.servers import CHECKOUT


@pytest.fixture
def secrets(monkeypatch):
    """Seeded, in the one place from which play takes its own."""
    dice, made = Random(1), []
    monkeypatch.setattr(vault, "new_secret", lambda: made.append(dice.randbytes(32)) or made[-1])
    return made


def test_the_output_is_what_play_would_make_of_the_same_secrets(secrets):
    raw = b"".join(generator.raw_bytes(4 * generator.WORDS_PER_SECRET + 3))
    assert (len(raw), len(secrets)) == (4 * generator.WORDS_PER_SECRET + 3, 2)
    assert int.from_bytes(raw[:4]) == FairDice(secrets[0].hex(), (), "cards").below(2**32)
    assert generator.shoe(6) == shoe.shuffled_shoe(secrets[-1].hex(), (), 6)
    for decks, players in ((1, 2), (2, 6)):
        order = generator.rummy_pack(decks)
        dealt = deck.lay_out(secrets[-1].hex(), (), players)
        assert (tuple(order[1 : 13 * players : players]), order[-1]) == (
            dealt.hands[1],
            dealt.closed[-1],
        )


def is_even(shuffle, count, parts=None):
    """Where each card began, against where it ended: singly, or in equal parts of the pack."""
    orders = [shuffle(1) for _ in range(count)]
    size = len(orders[0])
    parts = parts or size
    counts = Counter(
        (place * parts // size, (size - 1 if card == JOKER else card) * parts // size)
        for order in orders
        for place, card in enumerate(order)
    )
    # A shuffle fills each row and column exactly, which widens the statistic by this much.
    return chi_square(counts, parts**2) * (size - 1) / size < limit((parts - 1) ** 2)


@pytest.mark.slow
@pytest.mark.parametrize(("shuffle", "parts"), [(generator.shoe, 8), (generator.rummy_pack, 2)])
def test_full_shoes_and_packs_are_even_and_a_planted_bias_is_not(
    secrets, monkeypatch, shuffle, parts
):
    """The cards are numbered, since a card's copies would hide most of any bias."""
    monkeypatch.setattr(shoe, "DECK", tuple(range(8 * 52)))
    monkeypatch.setattr(deck, "DECK", tuple(range(2 * 53 - 1)))
    assert is_even(shuffle, 2500)
    assert is_even(shuffle, 500, parts)
    for game in (shoe, deck):
        monkeypatch.setattr(game, "FairDice", SwapsWithAnyCard)
    assert not is_even(shuffle, 500, parts)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("bytes 0", "1 or more"),
        ("bytes 5 --decks 2", "no decks"),
        ("shoes 5 --decks 9", "from 1 to 8"),
        ("rummy 5 --decks 0", "from 1 to 2"),
    ],
)
def test_what_cannot_be_is_refused(arguments, words):
    with pytest.raises(CommandError, match=words):
        call_command("rng_sample", *arguments.split())


@pytest.mark.slow
def test_the_command_needs_no_database_and_stops_with_its_reader(tmp_path):
    environment = os.environ | {"CASINO_DATA_DIR": str(tmp_path / "none")}
    del environment["DJANGO_SETTINGS_MODULE"]
    command = [sys.executable, "-m", "casino", "rng_sample"]
    options = {"cwd": CHECKOUT, "env": environment}
    lines = subprocess.check_output([*command, "rummy", "3"], text=True, **options).splitlines()
    assert [Counter(line.split(" ")) for line in lines] == [Counter((*DECK, JOKER) * 2)] * 3
    assert len(set(lines)) == 3
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "bytes", str(10**15)], **pipes, **options) as endless:
        assert len(set(endless.stdout.read(100_000))) == 256
        endless.stdout.close()
        assert endless.stderr.read() == b""
    assert list(tmp_path.iterdir()) == []
