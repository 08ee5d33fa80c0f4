import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store import schema
from bot.store.database import Database
from rules import Refusal
from tests.support.hosted import rows

RELEASED = schema.migrations()


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "new folder #1?" / "arbiter.db"
    schema.migrate(path)
    rows(path, "INSERT INTO meta VALUES ('mark', 'old')")
    return path


@pytest.fixture
def release(monkeypatch):
    return lambda *scripts: monkeypatch.setattr(schema, "migrations", lambda: [*RELEASED, *scripts])


def files(path):
    """The index of the write-ahead log is scratch space, which any reader writes to."""
    return {file.name: file.read_bytes() for file in path.parent.iterdir() if not file.name.endswith("-shm")}


async def test_a_new_database_is_durable_and_private(path):
    database = await Database.open(path)
    names = ("journal_mode", "synchronous", "foreign_keys", "user_version")
    found = [(await database.writer.execute_fetchall(f"PRAGMA {name}"))[0][0] for name in names]
    await database.close()
    assert found == ["wal", 2, 1, len(RELEASED)]
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(files(path)) == ["arbiter.db"]


def test_an_upgrade_is_backed_up_first(path, release):
    release("UPDATE meta SET value = 'new';", "CREATE TABLE later (x);")
    schema.migrate(path)
    backup = path.with_name(f"arbiter.db.schema-{len(RELEASED)}.bak")
    state = "SELECT value, user_version FROM meta, pragma_user_version"
    assert rows(path, state) == [("new", len(RELEASED) + 2)]
    assert rows(backup, state) == [("old", len(RELEASED))]
    assert backup.stat().st_mode & 0o777 == 0o600


async def test_a_failing_script_leaves_the_file_as_it_was(path, release):
    before = path.read_bytes()
    release("UPDATE meta SET value = 'new';", "CREATE TABLE later (x); INSERT INTO missing VALUES (1);")
    with pytest.raises(Refusal, match="no such table"):
        await Database.open(path)
    assert path.read_bytes() == before
    assert rows(path, "SELECT value FROM meta") == [("old",)]


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_database_is_refused_untouched(path, crashed):
    with closing(sqlite3.connect(path, isolation_level=None)) as newer:
        newer.execute(f"PRAGMA user_version = {len(RELEASED) + 1}")
        if crashed:  # The new version is then only in the log.
            path = shutil.copytree(path.parent, path.parent.with_name("crashed")) / path.name
    before = files(path)
    with pytest.raises(Refusal, match="newer Arbiter"):
        schema.migrate(path)
    assert files(path) == before
    assert len(before) == 1 + crashed


@pytest.mark.parametrize(
    "made", ["CREATE TABLE t (x)", "PRAGMA application_id = 7", "PRAGMA user_version = 1"]
)
def test_another_programs_database_is_refused_untouched(tmp_path, made):
    path = tmp_path / "theirs.db"
    rows(path, made)
    before = files(path)
    with pytest.raises(Refusal, match="another program's"):
        schema.migrate(path)
    assert files(path) == before


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Dear diary")
    with pytest.raises(Refusal, match="not a database"):
        await Database.open(path)
    assert files(path) == {"notes.txt": b"Dear diary"}
