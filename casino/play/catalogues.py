"""The client's words in each language: those that ship, under the operator's own."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from babel.core import get_global
from django.conf import settings
from django.core import checks
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from games.core.fields import LANGUAGE_TAG

Entry = str | dict[Literal["zero", "one", "two", "few", "many", "other"], str]
Words = dict[str, Entry]

ENGLISH = "en"
SHIPPED = Path(__file__).with_name("static") / "play" / "words"


def read(file: Path) -> Words:
    return msgspec.json.decode(file.read_text(encoding="utf-8-sig"), type=Words)


def placeholders(entry: Entry) -> set[str]:
    texts = [entry] if isinstance(entry, str) else entry.values()
    return {name for text in texts for name in re.findall(r"\{(\w+)\}", text)}


def catalogues() -> dict[str, Words]:
    """By language. English stands in for any word that a language lacks."""
    if settings.CASINO_SERVES_EDITS:
        _merged.cache_clear()
    return _merged(settings.CASINO_WORDS_DIR)


def language_of(request: HttpRequest) -> str:
    """The address's `lang` if it is offered, or else the first of the browser's that is."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return nearest([request.GET.get("lang", ""), *(tag for tag, weight in accepted if weight)])


def nearest(wanted: Iterable[str]) -> str:
    offered = {language.lower(): language for language in catalogues()}
    for tag in wanted:
        spoken, *rest = tag.lower().replace("_", "-").split("-")
        likely = get_global("likely_subtags").get("_".join([spoken, *map(str.upper, rest)]), "")
        scripts = [*rest[:1], *likely.lower().split("_")[1:2]]  # zh-TW is written in zh-Hant
        kin = [one for one in offered if one.startswith(f"{spoken}-")]
        for one in ["-".join([spoken, *rest]), *(f"{spoken}-{s}" for s in scripts), spoken, *kin]:
            if one in offered:
                return offered[one]
    return ENGLISH


def page_context(language: str) -> dict[str, Any]:
    """The `catalogue` for a page's script, and the words that its template shows, by their keys."""
    words = catalogues()[language]
    context: dict[str, Any] = {
        "catalogue": {"language": language, "languages": sorted(catalogues()), "words": words}
    }
    for family in ("page", "checker"):
        prefix = f"{family}."
        context[family] = {
            key.removeprefix(prefix): text for key, text in words.items() if key.startswith(prefix)
        }
    return context


def check_operators_words(**_: Any) -> list[checks.CheckMessage]:
    folder = settings.CASINO_WORDS_DIR
    if folder and not _files(folder):
        return [checks.Error(f"CASINO_WORDS_DIR, {folder}, has no catalogue such as en.json.")]
    return [message for file in _files(folder) for message in _faults(file)]


def _faults(file: Path) -> Iterator[checks.CheckMessage]:
    if not re.fullmatch(LANGUAGE_TAG, file.stem):
        yield checks.Error(f"{file} must be named for its language, as ta.json or pt-BR.json is.")
    try:
        words = read(file)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        yield checks.Error(f"{file} must be a JSON object of texts, in UTF-8: {error}")
        return
    english = read(SHIPPED / f"{ENGLISH}.json")
    for key, entry in words.items():
        if key not in english:
            yield checks.Warning(f"{file} has {key}, which the client does not use.")
        elif strange := placeholders(entry) - (known := placeholders(english[key])):
            choices = ", ".join(f"{{{name}}}" for name in sorted(known)) or "none"
            yield checks.Error(f"{file}: {key} has {{{min(strange)}}}. It can have: {choices}.")
        elif not isinstance(entry, str) and "other" not in entry:
            yield checks.Error(f'{file}: {key} has plural forms, so it needs "other".')
        elif not isinstance(entry, str) and isinstance(english[key], str):
            yield checks.Error(f"{file}: {key} counts nothing, so it takes one text.")
    is_new = not any(one.stem.lower() in _lineage(file.stem) for one in _files(SHIPPED))
    if is_new and (lacking := english.keys() - words.keys()):
        yield checks.Warning(
            f"{file} lacks {len(lacking)} of the words, such as {min(lacking)}. "
            "Players see those in English."
        )


@cache
def _merged(operators: Path | None) -> dict[str, Words]:
    files = [(file.stem, read(file)) for folder in (SHIPPED, operators) for file in _files(folder)]
    merged: dict[str, Words] = {}
    for language in {name.lower(): name for name, _ in reversed(files)}.values():
        merged[language] = {}
        for source in (ENGLISH, *_lineage(language)):
            for name, words in files:
                if name.lower() == source:
                    merged[language] |= words
    return dict(sorted(merged.items()))


def _lineage(language: str) -> list[str]:
    """en-GB is en, reworded."""
    parts = language.lower().split("-")
    return ["-".join(parts[: length + 1]) for length in range(len(parts))]


def _files(folder: Path | None) -> list[Path]:
    return sorted(folder.glob("*.json")) if folder else []
