"""Mentions of players in what staff type."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from casino.adminkit.names import as_uuid
from casino.usernames import fold
from games.core.actors import anonymous_name
from ledger import cursors

# All but spaces and punctuation, since \w leaves out the vowel signs of many scripts.
_LETTER = r"[^\s!-/:-@\[-`{-~¡«»¿।\u2010-\u2027\u3001-\u3011\uff08\uff09\uff0c\uff1a]"
_WORD = re.compile(rf"Player [0-9a-f]{{8}}\b|\+?{_LETTER}+(?:[@.+_-]+{_LETTER}+)*")
_JOINT = re.compile(r"([@.+_-]+)")
# Of a name within a longer word, as in `VIP-ravi_k`. It keeps the search linear.
_MOST_PARTS = 6
_NAMED = """
    SELECT folded_name, id FROM users_user JOIN players_player ON user_id = id
    WHERE folded_name = ANY(%(distinctive)s) OR folded_name = ANY(%(plain)s) AND EXISTS (
        SELECT FROM tables_wager WHERE player_id = user_id AND table_id = coalesce(
            (SELECT table_id FROM tables_deal WHERE id = %(place)s), %(place)s
        )
    )
    UNION ALL SELECT email, user_id FROM players_player WHERE lower(email) = ANY(%(distinctive)s)
    UNION ALL SELECT external_id, user_id FROM players_player
    WHERE external_id <> '' AND external_id = ANY(%(ids)s)
    ORDER BY 2
"""


def is_distinctive(name: str) -> bool:
    """Whether it cannot be an ordinary word, a sum or a date, as `ravi_k` or a phone number."""
    if any(map(str.isalpha, name)):
        return len(name) >= 5 and bool(re.search(r"[\d@._]", name))
    return sum(map(str.isdigit, name)) >= 9


def anonymized(text: str, *, at: object = None) -> str:
    """With each player's username, email address or outside id replaced by their anonymous name.

    A name that is not distinctive counts only as the username of one who has played `at` that
    table, or at that deal's.
    """
    words, place = set(_WORD.findall(text)), as_uuid(str(at))
    for pieces in [_JOINT.split(word) for word in words]:
        words.update(run for start in range(0, len(pieces), 2) for run, _ in _runs(pieces, start))
    distinctive = {word for word in words if is_distinctive(word) and " " not in word}
    plain = [fold(word) for word in words - distinctive if place and not word.isdigit()]
    if not (distinctive or plain):
        return text
    values: dict[str, Any] = {
        "distinctive": [one for word in distinctive for one in (fold(word), word.lower())],
        "ids": [one for word in distinctive for one in (word, fold(word), word.upper())],
        "plain": plain,
        "place": place,
    }
    named = {fold(name): anonymous_name(str(id)) for name, id in cursors.fetch(_NAMED, values)}
    return _WORD.sub(lambda word: named.get(fold(word[0])) or _within(word[0], named), text)


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether it has one of them as whole words, in any spelling that signing in would take."""
    said = _spaced(text)
    return any(wanted in said for wanted in map(_spaced, names) if wanted.strip())


def _runs(pieces: list[str], start: int) -> Iterator[tuple[str, int]]:
    """Each text from that part to the end of a part, the longest first, and where it ends.

    A word's `pieces` are its parts, with the joints between them.
    """
    ends = range(start + 1, len(pieces) + 1, 2)[:_MOST_PARTS]
    for end in reversed(ends):
        if run := "".join(pieces[start:end]):
            yield run, end


def _within(word: str, named: dict[str, str]) -> str:
    pieces, start, written = _JOINT.split(word), 0, []
    while start < len(pieces):
        names = ((named[fold(run)], end) for run, end in _runs(pieces, start) if fold(run) in named)
        text, start = next(names, (pieces[start], start + 1))
        written += [text, *pieces[start : start + 1]]
        start += 1
    return "".join(written)


def _spaced(text: str) -> str:
    return f" {' '.join(map(fold, _WORD.findall(text)))} "
