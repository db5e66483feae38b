"""Serves the names in `moved`: an old module is the very same object as its successor."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from casino_compat.moved import MOVED


def install() -> None:
    # First, or a moved package's own path would give a second copy of each of its modules.
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def _today(module: str, moved: dict[str, str]) -> str:
    if module in moved:
        return moved[module]
    package, _, leaf = module.rpartition(".")
    return f"{_today(package, moved)}.{leaf}" if package else module


def _also_under_moved_packages(moved: dict[str, str]) -> dict[str, str]:
    """`from games.tables import path` asks for `casino.tables.path`, by the package's own name."""
    parts = ((old.rpartition("."), new) for old, new in moved.items())
    return moved | {f"{_today(package, moved)}.{leaf}": new for (package, _, leaf), new in parts}


_MODULES = _also_under_moved_packages({old: new for old, new in MOVED.items() if ":" not in old})
_NAMES: dict[str, dict[str, str]] = {}
for _old, _new in MOVED.items():
    _module, _, _name = _old.partition(":")
    if _name:
        _NAMES.setdefault(_today(_module, _MODULES), {})[_name] = _new


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if (successor := _today(name, _MODULES)) != name:
            return ModuleSpec(name, _Alias(successor)) if find_spec(successor) else None
        if name not in _NAMES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Emptied())
        spec.loader = _WithFormerNames(name, spec.origin)
        return spec


class _Alias(Loader):
    def __init__(self, successor: str) -> None:
        self._successor = successor

    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever it then finds in sys.modules.
        sys.modules[module.__name__] = import_module(self._successor)


class _Emptied(Loader):
    """For a module that is gone, and whose names went different ways."""

    def exec_module(self, module: ModuleType) -> None:
        _offer_former_names(module)


class _WithFormerNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _offer_former_names(module)


def _offer_former_names(module: ModuleType) -> None:
    def former(name: str) -> Any:
        if name not in _NAMES[module.__name__]:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(_NAMES[module.__name__][name])

    vars(module)["__getattr__"] = former
