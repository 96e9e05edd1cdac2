-- Those who play by mail. Nothing else in the database holds an address.
CREATE TABLE members (
    user    TEXT PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    member  BLOB NOT NULL            -- members.py's `Member`, as JSON
) STRICT;

-- The mails that a member may answer. No backup has these rows.
CREATE TABLE mail_sent (
    id     INTEGER PRIMARY KEY,
    token  TEXT NOT NULL UNIQUE,
    user   TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    ledger TEXT REFERENCES ledgers ON DELETE CASCADE,   -- NULL if it is about no game
    sent   BLOB NOT NULL             -- `Sent`, as JSON
) STRICT;

CREATE INDEX mail_sent_by_thread ON mail_sent (user, ledger);
CREATE INDEX mail_sent_by_ledger ON mail_sent (ledger);

-- The mails that have been answered, so that each runs once and answers can be capped.
CREATE TABLE mail_received (
    id   TEXT PRIMARY KEY,           -- a hash of its sender and Message-ID
    user TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    at   INTEGER NOT NULL,
    kind TEXT NOT NULL,              -- the cap that it counts towards
    plan BLOB                        -- its commands, until the last of them has run
) STRICT;

CREATE INDEX mail_received_by_user ON mail_received (user, at);

-- The last mail that has been dealt with, in each folder.
CREATE TABLE mail_cursors (
    folder   TEXT PRIMARY KEY,
    validity INTEGER NOT NULL,
    uid      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
