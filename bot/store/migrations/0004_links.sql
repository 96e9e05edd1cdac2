-- Links to the board. A link itself is never stored, and no backup has these rows.
CREATE TABLE links (
    id       INTEGER PRIMARY KEY,
    digest   TEXT NOT NULL UNIQUE,   -- its SHA-256
    ledger   TEXT NOT NULL REFERENCES ledgers,
    user     TEXT NOT NULL,          -- the player who asked for it
    onlooker INTEGER NOT NULL        -- whether it only looks, or plays his seat
) STRICT;

CREATE INDEX links_by_player ON links (ledger, user);
