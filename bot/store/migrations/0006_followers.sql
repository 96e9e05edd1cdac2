-- Users who read no channel, and are each sent a copy of their games' public messages.
CREATE TABLE followers (
    user TEXT PRIMARY KEY,
    name TEXT NOT NULL           -- what a mention of him reads as, where his id means nothing
) STRICT, WITHOUT ROWID;

ALTER TABLE outbox ADD COLUMN is_copy INTEGER NOT NULL DEFAULT 0;

-- The seconds for which its clock has stood still while the referee ran, because a player's front
-- end was down. `due` includes them.
ALTER TABLE ledgers ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;

-- A code itself is never stored, and no backup has these rows.
CREATE TABLE invitations (
    id      TEXT PRIMARY KEY,
    expires INTEGER NOT NULL,    -- in Unix time
    inviter TEXT,                -- NULL if the host made it, and then so are the next three
    ledger  TEXT REFERENCES ledgers ON DELETE CASCADE,
    side    TEXT,
    holder  TEXT,                -- who had the seat then, if anyone
    digest  TEXT UNIQUE,         -- the code's SHA-256; NULL until its message is sent
    guest   TEXT                 -- who has spent it
) STRICT;
