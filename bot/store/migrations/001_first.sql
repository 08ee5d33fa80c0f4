CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE servers (guild INTEGER PRIMARY KEY, removed_at INTEGER);

-- Game 0, which is never live, holds what belongs to the server itself.
CREATE TABLE games (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game INTEGER NOT NULL,
    live INTEGER NOT NULL,
    PRIMARY KEY (guild, game)
) WITHOUT ROWID;

CREATE TABLE channels (
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game INTEGER NOT NULL,
    story INTEGER NOT NULL,
    PRIMARY KEY (guild, channel),
    FOREIGN KEY (guild, game) REFERENCES games ON DELETE CASCADE
) WITHOUT ROWID;

-- Sheets, waiting choices and the rest of a game, as JSON. `version` is the journal entry of the
-- last action to change the record, which is how undo finds what depends on what.
CREATE TABLE records (
    guild INTEGER NOT NULL,
    game INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (guild, game, kind, key),
    FOREIGN KEY (guild, game) REFERENCES games ON DELETE CASCADE
);

CREATE INDEX reminders ON records (json_extract(body, '$.remind_at')) WHERE kind = 'choice';

-- Append-only, but for erasure, which empties the columns that may be null.
CREATE TABLE journal (
    guild INTEGER NOT NULL,
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    action INTEGER NOT NULL,
    scene INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    at INTEGER NOT NULL,
    audience TEXT NOT NULL,
    seed INTEGER NOT NULL,
    undoes TEXT NOT NULL,
    digests TEXT NOT NULL,
    hash TEXT NOT NULL,
    member INTEGER,
    about TEXT,
    dice TEXT NOT NULL,
    body TEXT,
    detail TEXT,
    PRIMARY KEY (guild, game, number),
    FOREIGN KEY (guild, game) REFERENCES games ON DELETE CASCADE
);

CREATE TABLE marks (
    guild INTEGER NOT NULL,
    game INTEGER NOT NULL,
    action INTEGER NOT NULL,
    mark TEXT NOT NULL CHECK (mark IN ('undone', 'revealed')),
    PRIMARY KEY (guild, game, action, mark),
    FOREIGN KEY (guild, game) REFERENCES games ON DELETE CASCADE
) WITHOUT ROWID;

-- What each entry of a scene's last 50 actions overwrote.
CREATE TABLE images (
    guild INTEGER NOT NULL,
    game INTEGER NOT NULL,
    scene INTEGER NOT NULL,
    action INTEGER NOT NULL,
    number INTEGER NOT NULL,
    undone_by INTEGER,
    records TEXT NOT NULL,
    PRIMARY KEY (guild, game, scene, action, number),
    FOREIGN KEY (guild, game) REFERENCES games ON DELETE CASCADE
);

-- Interactions already acted on, kept for a day.
CREATE TABLE receipts (interaction INTEGER PRIMARY KEY);

-- One INSERT into this view is a whole action. Each awaited statement costs a trip to the
-- database's thread, and a single statement is a transaction that cannot be left open.
CREATE VIEW commits (
    guild, game, receipt, live, links, records, revealed, redone, images,
    number, action, scene, interaction, at, audience, seed, undoes, digests, hash, member, about,
    dice, body, detail
) AS SELECT
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL
WHERE 0;

CREATE TRIGGER commit_action INSTEAD OF INSERT ON commits BEGIN
    INSERT INTO receipts SELECT new.receipt WHERE new.receipt;
    INSERT OR IGNORE INTO servers (guild) VALUES (new.guild);
    INSERT OR IGNORE INTO games VALUES (new.guild, new.game, 0);
    UPDATE games SET live = new.live WHERE new.live IS NOT NULL AND guild = new.guild AND game = new.game;

    INSERT OR REPLACE INTO channels
    SELECT new.guild, key, new.game, value FROM json_each(new.links) WHERE value IS NOT NULL;
    DELETE FROM channels WHERE new.links IS NOT NULL AND guild = new.guild
        AND channel IN (SELECT CAST(key AS INTEGER) FROM json_each(new.links) WHERE value IS NULL);

    INSERT INTO records
    SELECT new.guild, new.game, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
        json_extract(value, '$[2]'), json_extract(value, '$[3]')
    FROM json_each(new.records, '$.put') WHERE true
    ON CONFLICT (guild, game, kind, key) DO UPDATE SET version = excluded.version, body = excluded.body;
    DELETE FROM records WHERE rowid IN (
        SELECT records.rowid FROM json_each(new.records, '$.drop') AS gone CROSS JOIN records
        ON guild = new.guild AND game = new.game AND kind = json_extract(gone.value, '$[0]')
            AND records.key = json_extract(gone.value, '$[1]')
    );

    INSERT INTO journal
    SELECT new.guild, new.game, new.number, new.action, new.scene, new.interaction, new.at, new.audience,
        new.seed, new.undoes, new.digests, new.hash, new.member, new.about, new.dice, new.body, new.detail
    WHERE new.number;

    INSERT OR IGNORE INTO marks SELECT new.guild, new.game, value, 'undone' FROM json_each(new.undoes);
    INSERT OR IGNORE INTO marks SELECT new.guild, new.game, new.revealed, 'revealed' WHERE new.revealed;

    UPDATE images SET undone_by = new.number, records = '[]'
    WHERE new.undoes != '[]' AND guild = new.guild AND game = new.game AND scene = new.scene
        AND action IN (SELECT value FROM json_each(new.undoes));
    DELETE FROM images
    WHERE guild = new.guild AND game = new.game AND scene = new.scene AND action = new.redone;
    INSERT INTO images
    SELECT new.guild, new.game, new.scene, new.action, new.number, NULL, new.images
    WHERE new.images IS NOT NULL;
    DELETE FROM images WHERE guild = new.guild AND game = new.game AND scene = new.scene AND action < (
        SELECT DISTINCT action FROM images WHERE guild = new.guild AND game = new.game AND scene = new.scene
        ORDER BY action DESC LIMIT 1 OFFSET 49
    );
END;
