"""A game's records as plain dictionaries, and what has changed in them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from bot.store.games import Commit, Image, Row
from rules.base import Frozen

M = TypeVar("M", bound=Frozen)

UNDOABLE = ("sheet", "seat", "stage", "time", "choice")


@lru_cache(maxsize=512)
def _parse(model: type[Frozen], body: str) -> Frozen:
    # Keyed by the stored text and frozen, so an entry can be neither stale nor changed.
    return model.model_validate_json(body)


class Ledger:
    def __init__(self, rows: Mapping[str, Mapping[str, Row]]) -> None:
        self.rows = rows
        self.versions: dict[tuple[str, str], int] = {}
        """Those that undo puts back."""
        self._stored: dict[str, dict[str, Frozen]] = {}
        self._shelves: dict[str, dict[str, Any]] = {}

    def shelf(self, kind: str, model: type[M]) -> dict[str, M]:
        """The records of one kind by key. Change the dictionary to change the game."""
        if kind not in self._shelves:
            self._stored[kind] = {
                key: _parse(model, row.body) for key, row in self.rows.get(kind, {}).items()
            }
            self._shelves[kind] = dict(self._stored[kind])
        return cast("dict[str, M]", self._shelves[kind])

    def row(self, kind: str, key: str) -> Row | None:
        return self.rows.get(kind, {}).get(key)

    def write_into(self, commit: Commit, undoable_as: int | None) -> None:
        """Add the changes. Those of an action get its entry's number as their version, and an image."""
        images = []
        for kind, key, record in self._changes():
            before = self.row(kind, key)
            version = self.versions.get((kind, key), before.version if before else 0)
            if undoable_as and kind in UNDOABLE:
                version = undoable_as
                was, body = before or (None, None)
                images.append(Image(kind, key, was, body, deleted=record is None))
            if record is None:
                commit.drop.append((kind, key))
            else:
                stored = record.model_dump_json()
                _parse(type(record), stored)  # A record that could not be read back must not be written.
                commit.put.append((kind, key, version, stored))
        commit.images = images if undoable_as else None

    def _changes(self) -> Iterator[tuple[str, str, Frozen | None]]:
        for kind, shelf in self._shelves.items():
            stored = self._stored[kind]
            for key, record in shelf.items():
                before = stored.get(key)
                if (record is not before and record != before) or (kind, key) in self.versions:
                    yield kind, key, record
            yield from ((kind, key, None) for key in stored if key not in shelf)
