"""Numbered migrations, and copies of the database."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from rules.base import Refusal

APPLICATION_ID = 0x41524254  # "ARBT"


def migrations() -> list[str]:
    """The scripts in order; the schema's version is how many have run."""
    folder = files("bot.store") / "migrations"
    return [script.read_text("utf-8") for script in sorted(folder.iterdir(), key=lambda script: script.name)]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The schema version, refusing a file that is not ours to open."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Refusal(f"{path} is another program's database. Set `database` to a new file.")
    if version > len(migrations()):
        raise Refusal(
            f"{path} was written by a newer Arbiter (schema {version}; this one knows "
            f"{len(migrations())}) and is untouched. Upgrade Arbiter, or restore a backup."
        )
    return version


def migrate(path: Path) -> None:
    """Bring the file up to date in one transaction, after copying it if it holds anything."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds live seeds and secret rolls.
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version, scripts = version_of(connection, path), migrations()
        connection.execute("PRAGMA journal_mode = WAL")
        if version == len(scripts):
            return
        if version:
            copy(connection, path.with_name(f"{path.name}.schema-{version}.bak"))
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
        connection.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:], stamp, "COMMIT;"]))


def copy(source: sqlite3.Connection, target: Path) -> None:
    """A consistent copy in one file, even while the bot writes."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(target)) as duplicate:
        source.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")
