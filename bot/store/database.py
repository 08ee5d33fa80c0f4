"""The connections: one that writes, and one that reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store.schema import explained, migrate

Parameters = Mapping[str, object] | Sequence[object]

_BUSY_SECONDS = 5
_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST;"
_CACHE = "PRAGMA cache_size = -512;"  # In KiB; the system caches the file as well.


class Database:
    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        self.reader, self.writer = reader, writer
        self._path = path

    @classmethod
    async def open(cls, path: Path) -> Self:
        with explained(path):
            await asyncio.to_thread(migrate, path)
        return cls(path, await _connect(path), await _connect(path))

    async def close(self) -> None:
        await self.reader.close()
        await self.writer.close()

    async def read(self, query: str, parameters: Parameters | None = None) -> list[Any]:
        return list(await self.reader.execute_fetchall(query, parameters))

    async def write(self, statement: str, parameters: Parameters) -> None:
        """One statement, durable when this returns. Those of other servers queue on the writer's thread."""
        await self.writer.execute_fetchall(statement, parameters)

    async def erase(self, statements: Sequence[str], parameters: Parameters) -> None:
        """Several statements as one transaction, overwriting on disk what they delete."""
        # On a connection of its own, so that no other server's write can land inside the transaction.
        async with _connection(self._path) as connection:
            await connection.executescript(f"{_PRAGMAS} PRAGMA secure_delete = ON; BEGIN IMMEDIATE;")
            for statement in statements:
                await connection.execute_fetchall(statement, parameters)
            await connection.commit()
            with suppress(sqlite3.OperationalError):  # The erasure stands; a later checkpoint finishes it.
                await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")


def _connection(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await _connection(path)
    await connection.executescript(_PRAGMAS + _CACHE)
    return connection
