import codecs
import csv
import io
from collections.abc import Iterator

from casino.sheets import limits
from casino.sheets.choices import Choices, how_to_settle
from casino.sheets.grids import Grid
from games.core.refusals import Malformed, quoted

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
_SAMPLE_CHARACTERS = 16_000
# What spreadsheets save in. With more to choose from, a few accents are taken for another script.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp949", "gb18030"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
)


def grid_of(content: bytes, choices: Choices) -> Grid:
    # Both are slow to import, and most processes read no file.
    import chardet
    import clevercsv

    encoding = (
        choices.encoding
        or chardet.detect(content, max_bytes=len(content), include_encodings=_ENCODINGS)["encoding"]
    )
    if not encoding:
        raise Malformed("unreadable_file", "This is not a CSV, XLSX or XLS file.", "file")
    text = _decoded(content, encoding)
    limits.check_extent(max(text.count("\n"), text.count("\r")), 0)
    if not (separator := _SEPARATORS.get(choices.separator)):
        sample = text[:_SAMPLE_CHARACTERS]
        dialect = clevercsv.Detector().detect(sample, delimiters=[*_SEPARATORS.values()])
        if dialect is None:
            detail = f"It is not clear what separates the cells. {how_to_settle('separator')}"
            raise Malformed("unclear_separator", detail, "separator")
        separator = dialect.delimiter or ","
    is_certain = choices.encoding or encoding.lower().startswith("utf")
    return Grid(_rows(text, separator), "", separator, "" if is_certain else encoding)


def _decoded(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding)
    except LookupError:
        problem = f"There is no encoding called {quoted(encoding)}."
    except ValueError:
        problem = f"The file is not in {codecs.lookup(encoding).name}."
    else:
        return text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}").replace("\0", "")
    raise Malformed("wrong_encoding", f"{problem} {how_to_settle('encoding')}", "encoding")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # Bytes, since a StringIO holds four for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
    del text
    number = 0
    try:
        # Unless strict, a quote that is never closed would swallow the rows after it.
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield row
    except csv.Error as error:
        detail = f"Row {number + 1} is not valid CSV ({error}). Look for a stray quotation mark."
        raise Malformed("unreadable_file", detail, "file") from None
