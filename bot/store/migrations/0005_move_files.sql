-- The last few files that players sent as moves. The entry `n` holds each one's name and hash.
CREATE TABLE move_files (
    id     INTEGER PRIMARY KEY,
    ledger TEXT NOT NULL REFERENCES ledgers,
    n      INTEGER,              -- NULL until its entry is committed
    size   INTEGER NOT NULL,
    UNIQUE (ledger, n)
) STRICT;

-- Each part is written and read by itself, so that a large file keeps no other command waiting.
CREATE TABLE move_parts (
    file    INTEGER NOT NULL REFERENCES move_files ON DELETE CASCADE,
    start   INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (file, start)
) STRICT;
