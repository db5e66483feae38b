"""The receipt checker as one HTML file, made of the client's own modules, unminified."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.template.loader import render_to_string

from casino.play.catalogues import ENGLISH, page_context
from games.core.money import DECIMALS

_CLIENT = Path(__file__).with_name("static") / "play"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


@cache
def checker_page(language: str = ENGLISH) -> str:
    modules: dict[str, str] = {}
    main = _linked(render_to_string("play/checker.js"), _CLIENT, modules)
    script = "\n".join(["\nconst modules = {};\n", *modules.values(), main])
    digest = b64encode(sha256(script.encode()).digest()).decode()
    context = {"script": script, "script_hash": digest, "decimals": DECIMALS}
    return render_to_string("play/checker.html", context | page_context(language))


def _linked(source: str, folder: Path, modules: dict[str, str]) -> str:
    """A page on disk may import nothing, so each module becomes a block, after those it needs."""

    def link(found: re.Match[str]) -> str:
        file = (folder / found[2]).resolve()
        name = file.relative_to(_CLIENT.resolve()).as_posix()
        if name not in modules:
            text = _linked(file.read_text(encoding="utf-8"), file.parent, modules)
            names = ", ".join(exported for _, exported in _EXPORT.findall(text))
            body = _EXPORT.sub(r"\1", text)
            modules[name] = f'{{\n{body}\nmodules["{name}"] = {{ {names} }};\n}}\n'
        return f'const {found[1]} = modules["{name}"];'

    return _IMPORT.sub(link, source)
