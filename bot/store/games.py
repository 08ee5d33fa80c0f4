"""Loading a game in one query, and committing an action in one statement."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.store.database import Database
from bot.store.journal import Entry


class Row(NamedTuple):
    version: int
    body: str


class Image(NamedTuple):
    """A record as it was before an entry changed it."""

    kind: str
    key: str
    version: int | None
    body: str | None
    deleted: bool


@dataclass(frozen=True)
class Loaded:
    game: int
    """0 where the channel has none."""
    live: bool
    linked: bool
    story: bool
    seen: bool
    """Whether the interaction has been acted on already."""
    last_number: int
    last_hash: str
    last_scene: int
    rows: Mapping[str, Mapping[str, Row]]
    """By kind, then key."""


@dataclass
class Commit:
    guild: int
    game: int
    receipt: int = 0
    live: bool | None = None
    links: dict[int, bool | None] = field(default_factory=dict)
    """Whether each channel is now story; None unlinks it."""
    put: list[tuple[str, str, int, str]] = field(default_factory=list)
    drop: list[tuple[str, str]] = field(default_factory=list)
    entry: Entry | None = None
    images: Sequence[Image] | None = None
    revealed: int | None = None
    redone: int | None = None


_LOAD = """
WITH link AS (
    SELECT game, story FROM channels WHERE guild = :guild AND channel IN (:channel, :parent)
    ORDER BY channel = :channel DESC LIMIT 1
), here AS (
    SELECT coalesce(
        :game,
        (SELECT game FROM link),
        (SELECT CASE count(*) WHEN 1 THEN max(game) END FROM games WHERE guild = :guild AND live),
        0
    ) AS id
)
SELECT NULL, id, (SELECT story FROM link), json_array(
    (SELECT live FROM games WHERE guild = :guild AND game = id),
    EXISTS (SELECT 1 FROM receipts WHERE interaction = :interaction),
    json((SELECT json_array(number, hash, scene) FROM journal
          WHERE guild = :guild AND game = id ORDER BY number DESC LIMIT 1))
) FROM here
UNION ALL
SELECT kind, key, version, body FROM records WHERE guild = :guild AND game = (SELECT id FROM here)
"""

_COLUMNS = ("guild", "game", "receipt", "live", "links", "records", "revealed", "redone", "images")
_COMMIT = "INSERT INTO commits ({}) VALUES (:{})".format(
    ", ".join(_COLUMNS + Entry._fields), ", :".join(_COLUMNS + Entry._fields)
)
_NO_ENTRY = dict.fromkeys(Entry._fields)


async def load(
    database: Database, guild: int, channel: int, parent: int, interaction: int, game: int | None
) -> Loaded:
    """The game named, else that of the channel or its parent, else the server's only one."""
    where = {"guild": guild, "channel": channel, "parent": parent, "interaction": interaction, "game": game}
    (_, found, story, summary), *records = await database.read(_LOAD, where)
    live, seen, last = json.loads(summary)
    number, head, scene = last or (0, "", 0)
    rows: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    for kind, key, version, body in records:
        rows[kind][key] = Row(version, body)
    return Loaded(found, bool(live), story is not None, bool(story), bool(seen), number, head, scene, rows)


async def save(database: Database, commit: Commit) -> None:
    values = {
        **vars(commit),
        **(commit.entry._asdict() if commit.entry else _NO_ENTRY),
        "links": json.dumps(commit.links) if commit.links else None,
        "records": json.dumps({"put": commit.put, "drop": commit.drop}),
        "images": None if commit.images is None else json.dumps(commit.images),
    }
    await database.write(_COMMIT, values)


async def games_of(database: Database, guild: int) -> list[tuple[int, bool, str]]:
    """Each game's id, whether it is live, and its `game` record, newest first."""
    return await database.read(
        "SELECT game, live, body FROM games CROSS JOIN records USING (guild, game)"
        " WHERE guild = :guild AND kind = 'game' ORDER BY game DESC",
        {"guild": guild},
    )


async def channels_of(database: Database, guild: int, game: int) -> dict[int, bool]:
    query = "SELECT channel, story FROM channels WHERE guild = :guild AND game = :game"
    return {
        channel: bool(story) for channel, story in await database.read(query, {"guild": guild, "game": game})
    }


async def scenes_of(database: Database, guild: int) -> list[tuple[int, int]]:
    """Each scene of the server's live games, with the last message seen there."""
    return await database.read(
        "SELECT CAST(key AS INTEGER), json_extract(body, '$.last_message')"
        " FROM games CROSS JOIN records USING (guild, game) WHERE guild = :guild AND live AND kind = 'posts'",
        {"guild": guild},
    )


async def server_record(database: Database, guild: int, kind: str, key: str = "") -> str | None:
    query = "SELECT body FROM records WHERE guild = :guild AND game = 0 AND kind = :kind AND key = :key"
    rows = await database.read(query, {"guild": guild, "kind": kind, "key": key})
    return str(rows[0][0]) if rows else None
