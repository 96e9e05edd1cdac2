-- The last few files that players sent as moves. The entry `n` holds each one's name and hash.
CREATE TABLE move_files (
    id      INTEGER PRIMARY KEY,
    ledger  TEXT NOT NULL REFERENCES ledgers,
    n       INTEGER NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (ledger, n)
) STRICT;
