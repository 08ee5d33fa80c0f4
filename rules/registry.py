"""The games, one line each. A game's package is loaded on first use, and names its `SYSTEM`."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from rules.system import System

_PACKAGES = {
    "bridge-town": "rules.bridge_town",
    "arena": "rules.arena",
    "maga": "rules.maga",
    "runequest": "rules.runequest",
}


class _Systems(Mapping[str, System[Any]]):
    def __getitem__(self, key: str) -> System[Any]:
        system: System[Any] = import_module(_PACKAGES[key]).SYSTEM
        return system

    def __iter__(self) -> Iterator[str]:
        return iter(_PACKAGES)

    def __len__(self) -> int:
        return len(_PACKAGES)


SYSTEMS: Mapping[str, System[Any]] = _Systems()
