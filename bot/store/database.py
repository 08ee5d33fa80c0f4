"""The connections: one that writes, and one that reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store.schema import explained, migrate

Parameters = Mapping[str, object]

_BUSY_SECONDS = 5
_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST;"


class Database:
    def __init__(self, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        self.reader, self.writer = reader, writer
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        with explained(path):
            await asyncio.to_thread(migrate, path)
        return cls(await _connect(path), await _connect(path))

    async def close(self) -> None:
        await self.reader.close()
        await self.writer.close()

    async def read(self, query: str, parameters: Parameters | None = None) -> list[Any]:
        return list(await self.reader.execute_fetchall(query, parameters))

    async def write(self, statement: str, parameters: Parameters) -> None:
        """One statement, durable when this returns."""
        async with self._writing:
            await self.writer.execute_fetchall(statement, parameters)

    async def erase(self, statements: Sequence[str], parameters: Parameters) -> None:
        """Several statements as one transaction, overwriting on disk what they delete."""
        async with self._writing:
            try:
                await self.writer.executescript("PRAGMA secure_delete = ON; BEGIN IMMEDIATE;")
                for statement in statements:
                    await self.writer.execute_fetchall(statement, parameters)
                await self.writer.commit()
            finally:
                await self.writer.rollback()
                await self.writer.executescript(_PRAGMAS)
            with suppress(sqlite3.OperationalError):  # The erasure stands; a later checkpoint finishes it.
                await self.writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
    await connection.executescript(_PRAGMAS)
    return connection
